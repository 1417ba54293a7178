#pragma once

#include "../crossrand/engine/lagged.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using alfg_engine = state<crossrand::alfg>;

}  // namespace rocrand_device

using rocrand_state_alfg = rocrand_device::alfg_engine;
