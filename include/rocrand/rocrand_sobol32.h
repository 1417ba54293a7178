#pragma once

#include "../crossrand/engine/sobol.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

/// rocRAND's parameter chooses where the vectors are kept; here the state always holds them.
template <bool UseSharedVectors>
using sobol32_engine = state<crossrand::sobol32>;

}  // namespace rocrand_device

using rocrand_state_sobol32 = rocrand_device::sobol32_engine<false>;

/// `vectors` are one dimension's 32, from rocrand_get_direction_vectors32.
CROSSRAND_INLINE void rocrand_init(const unsigned int* vectors, unsigned int offset,
                                   rocrand_state_sobol32* state) {
    *state = rocrand_state_sobol32(vectors, offset);
}
