#pragma once

#include <crossrand/base.hpp>
#include <vector>

namespace crossrand {

/// The arrays of `rocrand_discrete_distribution_st`.
struct alias_table {
    /// Refuses weights that are negative, not finite, or all zero.
    alias_table(const double* weights, uint32 size);

    std::vector<uint32> alias;
    std::vector<double> probability;
    std::vector<double> cdf;
};

}  // namespace crossrand
