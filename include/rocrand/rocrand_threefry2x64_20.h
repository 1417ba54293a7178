#pragma once

#include "../crossrand/engine/threefry.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

using threefry2x64_20_engine = state<word_by_word<crossrand::threefry2x64_20>>;

}  // namespace rocrand_device

using rocrand_state_threefry2x64_20 = rocrand_device::threefry2x64_20_engine;
