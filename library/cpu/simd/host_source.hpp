#pragma once

#include "../../backend/source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// The part of a source that every CPU engine shares.
class host_source : public source {
public:
    uint32* staging(size_t words) final;
    void transform(const batch& work, const execution& how) final;
    void gather(const gathering& work, const execution& how) final;
    void draw_rows(const row_batch& work, const execution& how) final;
    uint64 prepare_paths(const path_batch& work, const execution& how) final;
    void build_paths(const path_batch& work, const execution& how) final;
    void reorder(const reordering& work, const execution& how) final;
    uint64 spare_bytes(const reordering& work, uint64 all_bytes) const final;
    uint64 first_bad_row(const categorical_batch& work, const execution& how) final;
    void draw_categorical(const categorical_batch& work, const execution& how) final;
    uint64 race_bytes(const race_batch& work) const final;
    void race(const race_batch& work, const execution& how) final;
    void permute(const slice_batch& work, const execution& how) final;

    /// A sampler's values are made this many at a time: so few that their words are still in the
    /// cache, and enough that their rejected ones fill much of a vector. They are whole
    /// batches of every engine.
    static constexpr size_t tile_values = 1536;

protected:
    /// Of a sampler's value beside a word of an engine, for sharing out work.
    static constexpr uint64 sample_cost = 4;

    /// Makes the staged values from `begin` to `end`, whose words start at `words`.
    static void transform_words(const batch& work, uint32* words, uint64 begin, uint64 end);

private:
    /// Vectors are quicker to read where they do not straddle two of these.
    struct alignas(64) cache_line {
        uint32 words[16];
    };
    std::unique_ptr<cache_line[]> staging_;
    size_t staging_words_ = 0;
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
