/// @file
/// The four Sobol states. Each walks one dimension, so a point takes a draw from a state for each.
/// `vectors` are that dimension's, from rocrand_get_direction_vectors32 or 64. Those are in host
/// memory: for a GPU, copy them first.
///
///     rocrand_state_sobol32 state;
///     rocrand_init(all_vectors + 32 * dimension, first_point, &state);
///     float x = rocrand_uniform(&state);
#pragma once

#include "../../crossrand/engine/sobol.hpp"
#include "functions.hpp"

namespace rocrand_device {

/// A type of its own, since programs overload on it.
template <class Word>
struct scrambled_sobol : crossrand::sobol_engine<Word> {
    // Trivial, so that a state can be a __device__ variable.
    scrambled_sobol() = default;
    CROSSRAND_INLINE explicit scrambled_sobol(const Word* directions, Word offset = 0)
        : scrambled_sobol(directions, 0, offset) {}
    CROSSRAND_INLINE scrambled_sobol(const Word* directions, Word shift, Word offset)
        : crossrand::sobol_engine<Word>(directions, shift, offset), unused(0) {}

    /// Brings the size to rocRAND's.
    Word unused;
};

// rocRAND's parameter chooses where the vectors are kept; here the state always holds them.
template <bool UseSharedVectors>
using sobol32_engine = state<crossrand::sobol32>;
template <bool UseSharedVectors>
using sobol64_engine = state<crossrand::sobol64>;
template <bool UseSharedVectors>
using scrambled_sobol32_engine = state<scrambled_sobol<unsigned int>>;
template <bool UseSharedVectors>
using scrambled_sobol64_engine = state<scrambled_sobol<unsigned long long>>;

}  // namespace rocrand_device

using rocrand_state_sobol32 = rocrand_device::sobol32_engine<false>;
using rocrand_state_sobol64 = rocrand_device::sobol64_engine<false>;
using rocrand_state_scrambled_sobol32 = rocrand_device::scrambled_sobol32_engine<false>;
using rocrand_state_scrambled_sobol64 = rocrand_device::scrambled_sobol64_engine<false>;

/// Starts at point `offset`. The state copies the dimension's 32 vectors.
CROSSRAND_INLINE void rocrand_init(const unsigned int* vectors, unsigned int offset,
                                   rocrand_state_sobol32* state) {
    *state = rocrand_state_sobol32(vectors, offset);
}

/// Starts at point `offset`. The state copies the dimension's 64 vectors.
CROSSRAND_INLINE void rocrand_init(const unsigned long long* vectors, unsigned long long offset,
                                   rocrand_state_sobol64* state) {
    *state = rocrand_state_sobol64(vectors, offset);
}

/// Takes scrambled vectors, and the dimension's constant from rocrand_get_scramble_constants32().
CROSSRAND_INLINE void rocrand_init(const unsigned int* vectors, unsigned int scramble_constant,
                                   unsigned int offset, rocrand_state_scrambled_sobol32* state) {
    *state = rocrand_state_scrambled_sobol32(vectors, scramble_constant, offset);
}

/// Takes scrambled vectors, and the dimension's constant from rocrand_get_scramble_constants64().
CROSSRAND_INLINE void rocrand_init(const unsigned long long* vectors,
                                   unsigned long long scramble_constant, unsigned long long offset,
                                   rocrand_state_scrambled_sobol64* state) {
    *state = rocrand_state_scrambled_sobol64(vectors, scramble_constant, offset);
}
