// The table that crossrand::brownian draws from.
#pragma once

#include <rocrand/rocrand_qmc.h>

#include <crossrand/distribution/brownian.hpp>
#include <vector>

namespace crossrand {

/// Fails for a bad type, size or time.
path_shape checked_shape(const crossrand_brownian& motion, crossrand_type type);
/// These also fail for a bad correlation.
size_t brownian_table_bytes(const crossrand_brownian& motion, crossrand_type type);
std::vector<uint32> brownian_table(const crossrand_brownian& motion, crossrand_type type);

}  // namespace crossrand
