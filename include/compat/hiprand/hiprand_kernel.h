/// @file
/// hipRAND's device API over rocrand_kernel.h; hiprand.h says which streams it gives.
#pragma once

#include "../device_functions.hpp"

#ifdef CROSSRAND_RUNTIME_COMPILER
#include "hiprand_types.h"
#else
#include "hiprand.h"
#endif

#ifdef CROSSRAND_CURAND_STREAMS
#define CROSSRAND_SEEDED_STATE(name) rocrand_state_curand_##name
#else
#define CROSSRAND_SEEDED_STATE(name) rocrand_state_##name
#endif

CROSSRAND_VENDOR_STATE(hiprandState, CROSSRAND_SEEDED_STATE(xorwow))
CROSSRAND_VENDOR_STATE(hiprandStateXORWOW, CROSSRAND_SEEDED_STATE(xorwow))
CROSSRAND_VENDOR_STATE(hiprandStatePhilox4_32_10, CROSSRAND_SEEDED_STATE(philox4x32_10))
CROSSRAND_VENDOR_STATE(hiprandStateMRG32k3a, CROSSRAND_SEEDED_STATE(mrg32k3a))
CROSSRAND_VENDOR_STATE(hiprandStateMtgp32, rocrand_state_mtgp32)
CROSSRAND_VENDOR_STATE(hiprandStateSobol32, rocrand_state_sobol32)
CROSSRAND_VENDOR_STATE(hiprandStateScrambledSobol32, rocrand_state_scrambled_sobol32)
CROSSRAND_VENDOR_STATE(hiprandStateSobol64, rocrand_state_sobol64)
CROSSRAND_VENDOR_STATE(hiprandStateScrambledSobol64, rocrand_state_scrambled_sobol64)
#undef CROSSRAND_SEEDED_STATE

using mtgp32_kernel_params_t = mtgp32_params;
using mtgp32_fast_param_t = mtgp32_fast_params;

CROSSRAND_VENDOR_FUNCTIONS(hiprand)
CROSSRAND_VENDOR_FUNCTION(hiprand_mtgp32_block_copy, rocrand_mtgp32_block_copy)
CROSSRAND_VENDOR_FUNCTION(hiprand_mtgp32_set_params, rocrand_mtgp32_set_params)

template <class State>
CROSSRAND_INLINE unsigned int hiprand(State* state) {
    return static_cast<unsigned int>(rocrand(crossrand::base_of(state)));
}

template <class State>
CROSSRAND_INLINE unsigned long long hiprand_long_long(State* state) {
    return rocrand(crossrand::base_of(state));
}

CROSSRAND_INLINE void skipahead_sequence(unsigned long long count, hiprandStateMRG32k3a* state) {
#ifdef CROSSRAND_CURAND_STREAMS
    skipahead_sequence(count, crossrand::base_of(state));
#else
    // hipRAND's sequences are subsequences, even where rocRAND's are longer.
    skipahead_subsequence(count, crossrand::base_of(state));
#endif
}
