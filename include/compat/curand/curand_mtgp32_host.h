/// @file
/// Sets up MTGP32's states. Their numbers are rocRAND's, and not cuRAND's.
#pragma once

#include "curand_kernel.h"
#include "curand_mtgp32dc_p_11213.h"

inline curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t sets[],
                                                mtgp32_kernel_params_t* on_device) {
    return crossrand_curand_status(rocrand_make_constant(sets, on_device));
}

inline curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t* states,
                                                  const mtgp32_params_fast_t sets[],
                                                  mtgp32_kernel_params_t* /*on_device*/, int count,
                                                  unsigned long long seed) {
    return crossrand_curand_status(rocrand_make_state_mtgp32(states, sets, count, seed));
}
