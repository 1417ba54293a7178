#pragma once

#include "../crossrand/engine/threefry.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using threefry4x32_20_engine = state<word_by_word<crossrand::threefry4x32_20>>;

}  // namespace rocrand_device

using rocrand_state_threefry4x32_20 = rocrand_device::threefry4x32_20_engine;
