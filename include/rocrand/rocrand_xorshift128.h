#pragma once

#include "../crossrand/engine/xorshift128.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using xorshift128_engine = state<crossrand::xorshift128>;

}  // namespace rocrand_device

using rocrand_state_xorshift128 = rocrand_device::xorshift128_engine;
