#pragma once

#include "../../backend/sobol_tables.hpp"
#include "host_source.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {

/// Makes the paths of the points from `first_point` on, in the source's staging memory. A
/// dimension's coordinates come side by side, which is how a tile needs them.
void draw_sobol_paths(host_source& source, const sobol_tables<uint32>& tables, uint64 first_point,
                      const path_batch& work, const execution& how);

}  // namespace crossrand::cpu::CROSSRAND_TARGET
