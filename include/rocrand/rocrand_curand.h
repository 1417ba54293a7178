/// @file
/// States that give the numbers of cuRAND's device API: rocrand_init is curand_init,
/// rocrand_uniform is curand_uniform, and so on. docs/compatibility.md says which are equal to the
/// bit.
#pragma once

#include "../crossrand/engine/curand.hpp"
#include "device/functions.hpp"

using rocrand_state_curand_xorwow = rocrand_device::state<crossrand::curand::xorwow>;
using rocrand_state_curand_mrg32k3a = rocrand_device::state<crossrand::curand::mrg32k3a>;
using rocrand_state_curand_philox4x32_10 = rocrand_device::state<crossrand::curand::philox4x32_10>;

/// A sequence is 2^127 words.
CROSSRAND_INLINE void skipahead_sequence(unsigned long long sequence,
                                         rocrand_state_curand_mrg32k3a* state) {
    crossrand::mrg32k3a_rule::discard_sequences(
        static_cast<crossrand::curand::mrg32k3a*>(state)->state(), sequence);
}

/// cuRAND spends only one of Philox's words on a single double.
CROSSRAND_INLINE double rocrand_uniform_double(rocrand_state_curand_philox4x32_10* state) {
    const unsigned int word = state->next();
    return crossrand::quasi_format::uniform_double(&word);
}
