#pragma once

#include <crossrand/engine/lagged.hpp>
#include <vector>

namespace crossrand {

/// The unit of the table below, which is also the GPU kernel's tile.
inline constexpr int lagged_stride = 1536;
inline constexpr int lagged_jump_digits = 8;

/// The rows that `jump_rows` names, computed at first use.
template <class Ring>
const std::vector<lagged_words>& lagged_jumps();

}  // namespace crossrand
