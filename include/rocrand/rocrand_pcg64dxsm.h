#pragma once

#include "../crossrand/engine/pcg64dxsm.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using pcg64dxsm_engine = state<crossrand::pcg64dxsm>;

}  // namespace rocrand_device

using rocrand_state_pcg64dxsm = rocrand_device::pcg64dxsm_engine;
