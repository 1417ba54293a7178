// Jumps of mt19937. Word i of a jumped state is the sum of x[i + j] over the polynomial's terms j,
// so all the jumps from one state read the same 20,000 words.
#pragma once

#include "../tables/twister_jumps.hpp"
#include "output.hpp"
#include "shared_line.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

inline constexpr int twister_threads = 256;
inline constexpr int twister_tile = tuning::vendor.twister_tile;
inline constexpr int twister_step = mt19937::state_words - 1;
inline constexpr int twister_line = mt19937::state_words + twister_tile + twister_step + 1;

/// The whole block writes 623 words after the state at the start of `line`. A word is tapped 227
/// places on, so a thread can make three in a row from its own results.
__device__ __forceinline__ void step_twister(uint32* line) {
    constexpr uint32 stride = mt19937::state_words - mt19937::tap;
    constexpr uint32 thirds = twister_step - 2 * stride;
    // Spare threads repeat the last one's loads, which leaves no branch in the way of the others'.
    uint32* const x = line + math::min<uint32>(threadIdx.x, stride - 1);
    const uint32* const late = line + 2 * stride + math::min<uint32>(threadIdx.x, thirds - 1);
    const uint32 first = mt19937::twist(x[0], x[1], x[mt19937::tap]);
    const uint32 second = mt19937::twist(x[stride], x[stride + 1], first);
    const uint32 third = mt19937::twist(late[0], late[1], second);
    if (threadIdx.x < stride) x[mt19937::state_words] = first;
    if (threadIdx.x < stride) x[mt19937::state_words + stride] = second;
    if (threadIdx.x < thirds) x[mt19937::state_words + 2 * stride] = third;
}

__device__ __forceinline__ void extend_twister(uint32* line, uint32 count) {
    CROSSRAND_NO_UNROLL
    for (uint32 done = 0; done < count; done += twister_step) {
        step_twister(line + done);
        __syncthreads();
    }
}

inline constexpr int twister_sequence_words = 24576;
static_assert(twister_sequence_words % twister_tile == 0);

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
