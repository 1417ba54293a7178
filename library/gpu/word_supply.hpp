// Where a sampler's words come from: staging memory, or Philox in the same thread.
#pragma once

#include "../backend/batch.hpp"
#include "output.hpp"

namespace crossrand::gpu {

using four = array<uint32, 4>;

/// The sources of words that a loop is compiled for.
enum class origins { ten_rounds, others, any };

template <class Sampler>
struct word_supply {
    /// Null for Philox.
    const chunk<16>* staged;
    philox_place philox;
    bool needs_mixing;

    /// The values of the first chunk that lie before the position.
    __host__ __device__ uint32 lead() const { return philox.phase / Sampler::words; }

    /// Whether `nearby` can reach this many chunks.
    __device__ bool are_near(uint64 first, uint32 count) const {
        return math::low_word(philox.counter.block + first) <= 0U - count;
    }

    /// Chunk `first + own`, and those that follow it at steps of `Stride`.
    template <origins From, int Count, int Stride>
    __device__ __forceinline__ array<four, Count> nearby(const Sampler& sampler, uint64 first,
                                                         uint32 own) const {
        if (From != origins::ten_rounds && is_staged()) return loaded<Count, Stride>(first + own);
        // As in counter_kernel, only the lowest word of the counter differs.
        array<four, Count> numbers;
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i) {
            numbers[i] = (philox.counter + first).words();
            numbers[i][0] += own + i * Stride;
        }
        return drawn<From>(sampler, numbers);
    }

    __device__ __forceinline__ four at(const Sampler& sampler, uint64 number) const {
        if (is_staged()) return loaded<1, 0>(number)[0];
        return drawn<origins::any, 1>(sampler, {{(philox.counter + number).words()}})[0];
    }

private:
    __device__ bool is_staged() const { return !can_draw_directly<Sampler> || staged != nullptr; }

    template <int Count, int Stride>
    __device__ __forceinline__ array<four, Count> loaded(uint64 first) const {
        array<four, Count> words;
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i)
            words[i] = leading_bytes<four>(chunk<16>(staged[first + i * Stride]));
        if (Sampler::takes_random_bits && needs_mixing) {
            CROSSRAND_UNROLL
            for (int i = 0; i < 4 * Count; ++i)
                words[i / 4][i % 4] = mixed_word(words[i / 4][i % 4]);
        }
        return words;
    }

    template <origins From, int Count>
    __device__ __forceinline__ array<four, Count> drawn(const Sampler& sampler,
                                                        array<four, Count> words) const {
        philox.encipher(
            words, From == origins::any ? philox.has_ten_rounds() : From == origins::ten_rounds);
        if constexpr (!Sampler::takes_random_bits && can_draw_directly<Sampler>) {
            CROSSRAND_UNROLL
            for (int i = 0; i < Count; ++i)
                words[i] = leading_bytes<four>(make_chunk(sampler.stage, words[i].elements));
        }
        return words;
    }
};

}  // namespace crossrand::gpu
