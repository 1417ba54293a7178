#pragma once

#include "../crossrand/engine/xorwow.hpp"
#include "device/functions.hpp"

namespace rocrand_device {

template <>
struct particulars<crossrand::xorwow> {
    static constexpr unsigned long long default_seed = ROCRAND_XORWOW_DEFAULT_SEED;
    /// The start of the state, which some programs read through a cast.
    using xorwow_state = crossrand::xorwow::state_type;
};

using xorwow_engine = state<crossrand::xorwow>;

}  // namespace rocrand_device

using rocrand_state_xorwow = rocrand_device::xorwow_engine;
