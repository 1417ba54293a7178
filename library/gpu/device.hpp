// Memory, launches and graph captures on one GPU.
#pragma once

#include <algorithm>
#include <functional>

#include "../backend/sobol_tables.hpp"
#include "../backend/source.hpp"
#include "stream_order.hpp"

namespace crossrand::gpu {

struct block_shape {
    uint32 threads;
    /// Of `extern __shared__` memory.
    uint32 shared_bytes;

    block_shape(uint32 count, uint32 bytes = 0) : threads(count), shared_bytes(bytes) {}
};

/// The part of a source that every GPU engine shares. It stays on the device where it was made.
///
/// From its first capture on it is *resident*: its position lives on the device, where each replay
/// can move it.
class device_source : public source {
public:
    device_source();

    void restart(const engine_facts& engine, const origin& start, const cursor& at) final;
    void make_ready(const execution& how) final;
    void check_reach(const void* memory, const char* name) final;
    const uint32* share(const std::vector<uint32>& table, const execution& how) final;
    void move(const any_fused* distribution, const call& wanted, const execution& how) final;
    uint32* staging(size_t words) final;
    void transform(const batch& work, const execution& how) final;
    void gather(const gathering& work, const execution& how) final;
    void reorder(const reordering& work, const execution& how) final;
    void draw_rows(const row_batch& work, const execution& how) final;
    bool draw_whole_paths(const path_batch& work, const execution& how) final;
    uint64 prepare_paths(const path_batch& work, const execution& how) final;
    void build_paths(const path_batch& work, const execution& how) final;
    void draw_categorical(const categorical_batch& work, const execution& how) final;
    uint64 race_bytes(const race_batch& work) const final;
    void race(const race_batch& work, const execution& how) final;
    void permute(const slice_batch& work, const execution& how) final;
    bool is_replayable() const final { return is_resident_; }
    void synchronize(const execution& how) final;

protected:
    /// Memory that lasts as long as the source. Freeing would wait for the device, and a graph may
    /// still point at it.
    struct device_words {
        uint32* words = nullptr;
        size_t size = 0;
    };

    /// The contents are lost if it has to grow. It never shrinks, so reseeding allocates nothing.
    void allocate(device_words& memory, size_t words);
    /// Runs `work` now, on a stream of our own if the program's is being captured.
    void uncaptured(const execution& how, const std::function<void(const execution&)>& work);
    /// Never captured.
    void upload(void* to, const void* from, size_t bytes, const execution& how);
    void copy_on_device(void* to, const void* from, size_t bytes, const execution& how);
    void download(void* to, const void* from, size_t bytes, const execution& how);

    /// Kernels loop over `blocks` pieces of work, so any smaller grid gives the same result.
    template <class... Parameters>
    void launch(void (*kernel)(uint64, Parameters...), uint64 blocks, block_shape block,
                const execution& how, math::same<Parameters>... arguments) {
        void* addresses[] = {&blocks, &arguments...};
        launch(reinterpret_cast<const void*>(kernel), blocks, block, addresses, how);
    }

    uint32 multiprocessors() const { return multiprocessors_; }

    /// As `direct_engine`, for 32-bit Sobol.
    virtual std::optional<sobol_tables<uint32>> direct_points() const { return std::nullopt; }

    /// Does all lazy seeding, and puts the position on the device.
    virtual void send_position(const execution& how) = 0;
    virtual void fetch_position(const execution& how) = 0;

private:
    void launch(const void* kernel, uint64 blocks, block_shape block, void** arguments,
                const execution& how);
    /// A graph keeps pointing at the shared table, so the next one needs other memory.
    void note_use_of_table(const execution& how);
    template <class Motion, class Real, class Supply>
    void launch_short_paths(const Motion& motion, Real* output, uint64 paths, uint32 lead,
                            const Supply& supply, const execution& how);
    uint32 multiprocessor_shared_bytes() const;
    template <class Enqueue>
    void in_order(const execution& how, Enqueue enqueue);

    int device_ = current_device();
    int multiprocessors_ = 0;
    int reaches_pageable_memory_ = 0;
    std::vector<std::unique_ptr<void, release_device_memory>> allocations_;
    device_words staging_;
    device_words table_;
    bool table_is_captured_ = false;
    bool is_resident_ = false;
    bool position_is_sent_ = false;
    stream_order order_;
};

/// sources.cmake defines it for each stream.
template <class Layout>
std::unique_ptr<source> make_source();
std::unique_ptr<source> make_keyed_source();

}  // namespace crossrand::gpu
