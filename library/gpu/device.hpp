// Errors, memory and launches on one GPU.
#pragma once

#include <crossrand/runtime.h>

#include <algorithm>

#include "../layout/source.hpp"

namespace crossrand::gpu {

/// Throws a `failure` that names what was being done.
void check(hipError_t status, const char* doing);

struct release_device_memory {
    void operator()(void* memory) const { (void)hipFree(memory); }
};

/// The part of a source that every GPU engine shares. It stays on the device where it was made.
class device_source : public source {
public:
    device_source();
    ~device_source() override;

    void check_output(const void* output) override;
    const uint32* share(const std::vector<uint32>& table, const execution& how) override;

protected:
    /// Words of device memory. They only grow, so reseeding allocates nothing.
    class device_words {
    public:
        uint32* get() const { return memory_.get(); }
        size_t size() const { return size_; }

    private:
        friend device_source;
        std::unique_ptr<uint32, release_device_memory> memory_;
        size_t size_ = 0;
    };

    /// The contents are lost if it has to grow.
    void allocate(device_words& memory, size_t words);
    void upload(device_words& memory, const uint32* from, size_t words, const execution& how);

    /// Kernels loop over `blocks` pieces of work, so any smaller grid gives the same result.
    template <class... Parameters>
    void launch(void (*kernel)(uint64, Parameters...), uint64 blocks, uint32 threads,
                const execution& how, math::same<Parameters>... arguments) {
        void* addresses[] = {&blocks, &arguments...};
        launch(reinterpret_cast<const void*>(kernel), blocks, threads, addresses, how);
    }

    uint32 multiprocessors() const { return multiprocessors_; }

private:
    void launch(const void* kernel, uint64 blocks, uint32 threads, void** arguments,
                const execution& how);
    template <class Enqueue>
    void in_order(const execution& how, Enqueue enqueue);

    int device_ = 0;
    int multiprocessors_ = 0;
    int reaches_pageable_memory_ = 0;
    device_words table_;
    /// Marks the latest use of this source's memory; null until it has some.
    hipEvent_t last_use_ = nullptr;
    void* last_stream_ = nullptr;
};

/// Each engine has a file under engines/, so that they compile side by side.
template <class Layout>
std::unique_ptr<source> make_source();

}  // namespace crossrand::gpu
