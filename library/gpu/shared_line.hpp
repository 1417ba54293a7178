#pragma once

#include "device.hpp"

namespace crossrand::gpu {

/// The whole block sets `to[i] = word_at(i)` for i below `Count`. It may read what it overwrites.
template <int Count, int Threads, class WordAt>
__device__ __forceinline__ void rewrite(uint32* to, WordAt word_at) {
    constexpr int turns = (Count + Threads - 1) / Threads;
    const auto has_word = [](int turn) {
        return turn + 1 < turns || threadIdx.x + turn * Threads < Count;
    };
    uint32 words[turns];
    CROSSRAND_UNROLL
    for (int i = 0; i < turns; ++i) words[i] = has_word(i) ? word_at(threadIdx.x + i * Threads) : 0;
    __syncthreads();
    CROSSRAND_UNROLL
    for (int i = 0; i < turns; ++i) {
        if (has_word(i)) to[threadIdx.x + i * Threads] = words[i];
    }
    __syncthreads();
}

template <int Count, int Threads>
__device__ __forceinline__ void copy_words(const uint32* from, uint32* to) {
    rewrite<Count, Threads>(to, [from](uint32 i) { return from[i]; });
}

}  // namespace crossrand::gpu
