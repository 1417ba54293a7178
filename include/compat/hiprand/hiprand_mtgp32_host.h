#pragma once

#include "../../rocrand/rocrand_mtgp32_11213.h"
#include "hiprand_kernel.h"

inline hiprandStatus_t hiprandMakeMTGP32Constants(const mtgp32_params_fast_t params[],
                                                  mtgp32_kernel_params_t* destination) {
    return to_hiprand_status(rocrand_make_constant(params, destination));
}

inline hiprandStatus_t hiprandMakeMTGP32KernelState(hiprandStateMtgp32_t* states,
                                                    const mtgp32_params_fast_t params[],
                                                    mtgp32_kernel_params_t* /*constants*/,
                                                    int count, unsigned long long seed) {
    return to_hiprand_status(rocrand_make_state_mtgp32(states, params, count, seed));
}
