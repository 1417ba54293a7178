#pragma once

#include <array>
#include <crossrand/engine/lagged.hpp>

namespace crossrand {

/// The unit of the table below, which is also the GPU kernel's tile.
inline constexpr int lagged_stride = 1536;
inline constexpr int lagged_jump_digits = 8;

using lagged_jump_table = std::array<lagged_words, 15 * lagged_jump_digits>;

/// The rows that `jump_rows` names, computed at first use. It allocates nothing, so it cannot fail.
template <class Ring>
const lagged_jump_table& lagged_jumps();

}  // namespace crossrand
