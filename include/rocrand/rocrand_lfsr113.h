#pragma once

#include "../crossrand/engine/lfsr113.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

struct lfsr113_core : crossrand::lfsr113 {
    CROSSRAND_INLINE lfsr113_core() : recurrence_engine(rule::least_state()) {}
    CROSSRAND_INLINE explicit lfsr113_core(uint4 seed, unsigned long long subsequence = 0,
                                           unsigned long long offset = 0)
        : recurrence_engine(state_type{{seed.x, seed.y, seed.z, seed.w}}, subsequence, offset) {}
    CROSSRAND_INLINE lfsr113_core(unsigned long long seed, unsigned long long subsequence,
                                  unsigned long long offset)
        : recurrence_engine(seed, subsequence, offset) {}

    /// Brings the size to the 32 bytes that programs hard-code.
    unsigned int unused[4] = {};
};

using lfsr113_engine = state<word_by_word<lfsr113_core>>;

}  // namespace rocrand_device

using rocrand_state_lfsr113 = rocrand_device::lfsr113_engine;

/// The seed's words should be at least 2, 8, 16 and 128: a smaller one leaves its component at
/// zero.
CROSSRAND_INLINE void rocrand_init(uint4 seed, unsigned long long subsequence,
                                   unsigned long long offset, rocrand_state_lfsr113* state) {
    *state = rocrand_state_lfsr113(seed, subsequence, offset);
}

CROSSRAND_INLINE void rocrand_init(uint4 seed, unsigned long long subsequence,
                                   rocrand_state_lfsr113* state) {
    rocrand_init(seed, subsequence, 0, state);
}
