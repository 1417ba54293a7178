// The one goodness-of-fit test: chi-square over bins that the law's own quantiles suggest.
#pragma once

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <functional>
#include <vector>

namespace support {

/// A sample fails below this. The suite makes a few hundred such tests, all seeded.
inline constexpr double significance = 1e-5;

/// The chance that a sample of the law fits this badly or worse. `cdf(x)` is P(value <= x), so a
/// discrete or rounded law needs nothing special as long as the edges are values it can take.
inline double p_value(const std::vector<double>& sample, std::vector<double> edges,
                      const std::function<double(double)>& cdf) {
    std::sort(edges.begin(), edges.end());
    std::vector<double> counts(edges.size() + 1);
    for (const double value : sample) {
        ++counts[std::lower_bound(edges.begin(), edges.end(), value) - edges.begin()];
    }

    // Bins are merged until each, and what is left after it, expects enough values.
    constexpr double enough = 20;
    const auto size = static_cast<double>(sample.size());
    double statistic = 0;
    double below = 0;
    double observed = 0;
    int bins = 0;
    for (size_t i = 0; i < counts.size(); ++i) {
        const bool is_last = i == edges.size();
        const double through = is_last ? 1 : cdf(edges[i]);
        const double expected = (through - below) * size;
        observed += counts[i];
        if (!is_last && (expected < enough || (1 - through) * size < enough)) continue;
        statistic += (observed - expected) * (observed - expected) / expected;
        below = through;
        observed = 0;
        ++bins;
    }
    return boost::math::cdf(complement(boost::math::chi_squared(bins - 1), statistic));
}

/// Edges at equal steps of probability, and finer ones in both tails.
inline std::vector<double> edges_from(const std::function<double(double)>& quantile) {
    std::vector<double> edges;
    for (int i = 1; i < 64; ++i) edges.push_back(quantile(i / 64.0));
    for (int bits = 7; bits < 20; ++bits) {
        edges.push_back(quantile(std::ldexp(1, -bits)));
        edges.push_back(quantile(1 - std::ldexp(1, -bits)));
    }
    return edges;
}

}  // namespace support
