// M. Vose, "A linear algorithm for generating random numbers with a given distribution" (1991).
#include "alias_table.hpp"

#include <algorithm>
#include <cmath>

#include "../failure.hpp"

namespace crossrand {

alias_table::alias_table(const double* weights, uint32 size) {
    require_pointer(weights, "probabilities");
    if (size == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "there are no probabilities");
    for (uint32 i = 0; i < size; ++i) {
        if (!std::isfinite(weights[i]) || weights[i] < 0) {
            fail(ROCRAND_STATUS_OUT_OF_RANGE, "probability %u is %g", i, weights[i]);
        }
    }
    const double* const heaviest = std::max_element(weights, weights + size);
    if (*heaviest == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "all the probabilities are zero");

    // Dividing by the heaviest keeps the total finite.
    double total = 0;
    for (uint32 i = 0; i < size; ++i) {
        probability.push_back(weights[i] / *heaviest);
        cdf.push_back(total += probability[i]);
    }
    std::vector<uint32> short_columns;
    std::vector<uint32> tall_columns;
    for (uint32 i = 0; i < size; ++i) {
        cdf[i] /= total;
        probability[i] *= size / total;
        (probability[i] < 1 ? short_columns : tall_columns).push_back(i);
    }

    // A column that rounding leaves unpaired falls back on a value that is surely possible.
    alias.assign(size, static_cast<uint32>(heaviest - weights));
    while (!short_columns.empty() && !tall_columns.empty()) {
        const uint32 filled = short_columns.back();
        const uint32 donor = tall_columns.back();
        short_columns.pop_back();
        alias[filled] = donor;
        probability[donor] = (probability[donor] + probability[filled]) - 1;
        if (probability[donor] < 1) {
            tall_columns.pop_back();
            short_columns.push_back(donor);
        }
    }
}

}  // namespace crossrand
