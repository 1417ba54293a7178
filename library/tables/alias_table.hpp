#pragma once

#include <crossrand/base.hpp>
#include <vector>

namespace crossrand {

/// The arrays of `rocrand_discrete_distribution_st`. A draw takes one of 2^32 words, so their
/// thresholds are set to give each value a whole number of words, with errors that cancel.
struct alias_table {
    /// Refuses weights that are negative, not finite, or all zero.
    alias_table(const double* weights, uint32 size);

    std::vector<uint32> alias;
    std::vector<double> probability;
    std::vector<double> cdf;
};

}  // namespace crossrand
