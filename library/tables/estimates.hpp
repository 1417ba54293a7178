// Means and error bars, with the same bits everywhere.
#pragma once

#include <rocrand/rocrand_qmc.h>

namespace crossrand {

/// Both fail for too few values.
double mean_of(const double* values, size_t count);
crossrand_estimate estimate_from(const double* replicates, size_t count);

}  // namespace crossrand
