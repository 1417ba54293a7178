// Jumps of mt19937. Word i of a jumped state is the sum of x[i + j] over the polynomial's terms j,
// so all the jumps from one state read the same 20,000 words.
#pragma once

#include "../tables/twister_jumps.hpp"
#include "output.hpp"
#include "shared_line.hpp"

namespace crossrand::gpu {

inline constexpr int twister_threads = 256;
inline constexpr int twister_tile = 8192;
inline constexpr int twister_step = mt19937::state_words - 1;
inline constexpr int twister_line = mt19937::state_words + twister_tile + twister_step + 1;

/// The whole block writes at least `count` words after the state at the start of `line`. A word is
/// tapped 227 places on, so a thread can make three in a row from its own results.
__device__ __forceinline__ void extend_twister(uint32* line, uint32 count) {
    constexpr uint32 stride = mt19937::state_words - mt19937::tap;
    const bool has_three = threadIdx.x + 2 * stride < twister_step;
    const uint32 own_count = threadIdx.x < stride && threadIdx.x < count ? count - threadIdx.x : 0;
    uint32* const own = line + threadIdx.x;
    CROSSRAND_UNROLL
    for (uint32 done = 0; done < twister_tile; done += twister_step) {
        if (done >= count) break;
        if (done < own_count) {
            uint32* const x = own + done;
            const uint32 first = mt19937::twist(x[0], x[1], x[mt19937::tap]);
            const uint32 second = mt19937::twist(x[stride], x[stride + 1], first);
            if (has_three) {
                x[mt19937::state_words + 2 * stride] =
                    mt19937::twist(x[2 * stride], x[2 * stride + 1], second);
            }
            x[mt19937::state_words] = first;
            x[mt19937::state_words + stride] = second;
        }
        __syncthreads();
    }
}

inline constexpr int twister_sequence_words = 3 * twister_tile;

__global__ __launch_bounds__(twister_threads) void unroll_twister(uint64 /*blocks*/,
                                                                  const uint32* state,
                                                                  uint32* sequence) {
    __shared__ uint32 line[twister_line];
    copy_words<mt19937::state_words, twister_threads>(state, line);
    CROSSRAND_NO_UNROLL
    for (int done = 0; done < twister_sequence_words; done += twister_tile) {
        extend_twister(line, twister_tile);
        for (uint32 i = threadIdx.x; i < twister_tile; i += twister_threads) {
            sequence[done + i] = line[i];
        }
        copy_words<mt19937::state_words, twister_threads>(line + twister_tile, line);
    }
}

/// A jumped state is left as the sum of this many parts, each of `twister_padded_words`.
inline constexpr int twister_jump_parts = 4;
inline constexpr int twister_padded_words = twister_polynomial::size();

/// Block i makes part i. A team of 32 threads takes a slice of the terms, and each thread keeps 20
/// neighbouring sums in registers, so a word that is loaded once serves many terms.
__global__ __launch_bounds__(twister_threads) void jump_twister(
    uint64 blocks, const uint32* __restrict__ sequence, const uint32* __restrict__ polynomials,
    uint32* parts) {
    constexpr int team = 32;
    constexpr int own_words = twister_padded_words / team;
    constexpr int teams = twister_threads / team;
    constexpr int slice_words = twister_padded_words / (teams * twister_jump_parts);
    __shared__ uint32 total[twister_padded_words];
    const uint32 own = threadIdx.x % team * own_words;

    for (uint32 block = blockIdx.x; block < blocks; block += gridDim.x) {
        rewrite<twister_padded_words, twister_threads>(total, [](uint32) { return 0U; });
        const uint32* const polynomial =
            polynomials + block / twister_jump_parts * twister_padded_words;
        const uint32 first =
            (block % twister_jump_parts * teams + threadIdx.x / team) * slice_words;
        uint32 sum[own_words] = {};
        CROSSRAND_NO_UNROLL
        for (uint32 word = first; word < first + slice_words; ++word) {
            const uint32 terms = polynomial[word];
            using quads = array<chunk<16>, (own_words + 32) / 4>;
            const auto x = leading_bytes<array<uint32, own_words + 32>>(
                quads(*reinterpret_cast<const quads*>(sequence + 32 * word + own)));
            CROSSRAND_UNROLL
            for (int j = 0; j < 32; j += 2) {
                const auto add = [&](auto term) {
                    CROSSRAND_UNROLL
                    for (int i = 0; i < own_words; ++i) sum[i] ^= term(i + j);
                };
                // Two terms cost one instruction, like one.
                if ((terms >> j & 1) != 0) {
                    if ((terms >> j & 2) != 0) {
                        add([&](int i) { return x[i] ^ x[i + 1]; });
                    } else {
                        add([&](int i) { return x[i]; });
                    }
                } else if ((terms >> j & 2) != 0) {
                    add([&](int i) { return x[i + 1]; });
                }
            }
        }
        CROSSRAND_UNROLL
        for (int i = 0; i < own_words; ++i) atomicXor(total + own + i, sum[i]);
        __syncthreads();
        copy_words<twister_padded_words, twister_threads>(total,
                                                          parts + block * twister_padded_words);
    }
}

/// A polynomial that travels as an argument is kept by a graph.
__global__ __launch_bounds__(twister_threads) void place_polynomial(uint64 /*blocks*/,
                                                                    twister_polynomial polynomial,
                                                                    uint32* to) {
    for (uint32 i = threadIdx.x; i < twister_padded_words; i += twister_threads)
        to[i] = polynomial[i];
}

}  // namespace crossrand::gpu
