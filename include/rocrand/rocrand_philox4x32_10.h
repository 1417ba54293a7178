#pragma once

#include "../crossrand/engine/philox.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

template <>
struct particulars<crossrand::philox4x32_10> {
    static constexpr unsigned long long default_seed = ROCRAND_PHILOX4x32_DEFAULT_SEED;
};

using philox4x32_10_engine = state<crossrand::philox4x32_10>;

}  // namespace rocrand_device

using rocrand_state_philox4x32_10 = rocrand_device::philox4x32_10_engine;
