#include "poisson_table.hpp"

#include <algorithm>
#include <cmath>
#include <crossrand/distribution/poisson.hpp>
#include <numeric>

#include "../support/failure.hpp"

namespace crossrand {

void check_poisson_rate(double rate) {
    const char* const fault = poisson(rate).fault();
    if (fault != nullptr) fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s, not %.10g", fault, rate);
}

// Ratios outward from the mode need only multiplication and division, which give the same bits on
// every host, and cannot overflow.
poisson_weights::poisson_weights(double rate) : smallest(static_cast<uint32>(rate)) {
    constexpr double negligible = 0x1p-56;
    weights.push_back(1);
    for (; smallest > 0 && weights.back() > negligible; --smallest) {
        weights.push_back(weights.back() * (smallest / rate));
    }
    std::reverse(weights.begin(), weights.end());
    while (weights.back() > negligible) {
        weights.push_back(weights.back() * (rate / static_cast<double>(smallest + weights.size())));
    }
}

namespace {

/// For each value from the smallest, the first word that gives a greater one.
std::vector<uint32> rounded_cdf(const poisson_weights& distribution) {
    const std::vector<double>& weights = distribution.weights;
    // Each half of the CDF is summed from its own tail, so that small terms are not lost.
    std::vector<double> from_here_up(weights.size() + 1);
    std::partial_sum(weights.rbegin(), weights.rend(), from_here_up.rbegin() + 1);
    const auto in_words = [&](double sum) {
        return std::nearbyint(sum / from_here_up[0] * 0x1p32);
    };

    std::vector<uint32> thresholds;
    double below = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
        below += weights[i];
        const double above = from_here_up[i + 1];
        const double threshold = below < above ? in_words(below) : 0x1p32 - in_words(above);
        if (threshold == 0x1p32) break;
        thresholds.push_back(static_cast<uint32>(threshold));
    }
    return thresholds;
}

}  // namespace

poisson_table::poisson_table(double rate) : rate_(rate) {
    const poisson_weights weights(rate);
    const std::vector<uint32> thresholds = rounded_cdf(weights);
    auto next = std::upper_bound(thresholds.begin(), thresholds.end(), 0U);

    const auto share_a_cell = [this](uint32 low, uint32 high) {
        return distribution_.cell(low - 1) == distribution_.cell(high);
    };
    distribution_.coarseness = 23;
    while (std::adjacent_find(next, thresholds.end(), share_a_cell) != thresholds.end()) {
        --distribution_.coarseness;
    }
    distribution_.first_cell = distribution_.cell(0U);

    const uint32 cells = distribution_.cell(~0U) + 1;
    words_.reserve(size_t{2} * cells);
    for (uint32 cell = 0; cell < cells; ++cell) {
        while (next != thresholds.end() && distribution_.cell(*next - 1) < cell) ++next;
        words_.push_back(weights.smallest + static_cast<uint32>(next - thresholds.begin()));
        words_.push_back(next != thresholds.end() ? *next - 1 : ~0U);
    }
}

tabulated poisson_table::distribution(const uint32* copy) const {
    tabulated reader = distribution_;
    reader.guide = copy;
    return reader;
}

}  // namespace crossrand
