/// @file
/// cuRAND's device API over rocrand_kernel.h, with cuRAND's numbers. It needs C++17.
/// docs/port-cuda.md lists what differs.
#pragma once

#include "../device_functions.hpp"

#ifdef CROSSRAND_RUNTIME_COMPILER
#include "curand_types.h"
#else
#include "curand.h"
#endif

CROSSRAND_VENDOR_STATE(curandStateXORWOW, rocrand_state_curand_xorwow)
CROSSRAND_VENDOR_STATE(curandStatePhilox4_32_10, rocrand_state_curand_philox4x32_10)
CROSSRAND_VENDOR_STATE(curandStateMRG32k3a, rocrand_state_curand_mrg32k3a)
CROSSRAND_VENDOR_STATE(curandStateMtgp32, rocrand_state_mtgp32)
CROSSRAND_VENDOR_STATE(curandStateSobol32, rocrand_state_sobol32)
CROSSRAND_VENDOR_STATE(curandStateScrambledSobol32, rocrand_state_scrambled_sobol32)
CROSSRAND_VENDOR_STATE(curandStateSobol64, rocrand_state_sobol64)
CROSSRAND_VENDOR_STATE(curandStateScrambledSobol64, rocrand_state_scrambled_sobol64)

using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using mtgp32_kernel_params = mtgp32_params;
using mtgp32_kernel_params_t = mtgp32_params;

CROSSRAND_VENDOR_FUNCTIONS(curand)

/// 32 random bits, or 64 from a 64-bit Sobol state.
template <class State>
CROSSRAND_INLINE auto curand(State* state) {
    return rocrand(crossrand::base_of(state));
}
