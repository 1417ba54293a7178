#pragma once

#include "../crossrand/engine/lagged.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using gfsr_engine = state<crossrand::gfsr>;

}  // namespace rocrand_device

using rocrand_state_gfsr = rocrand_device::gfsr_engine;
