// A chi-square test over bins that the distribution's own quantiles suggest.
#pragma once

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <functional>
#include <numeric>
#include <vector>

namespace support {

/// A sample fails below this. The suite makes a few hundred such tests, all seeded.
inline constexpr double significance = 1e-5;

/// The values whose CDF lies from `below` to `through`.
struct bin {
    double below;
    double through;
    double observed;
    double expected;
};

/// Count i is of the values above edge i - 1 and up to edge i, and `through[i]` is the CDF at edge
/// i. Bins are merged until each, and what is left after it, expects enough values.
inline std::vector<bin> merged_bins(const std::vector<double>& counts,
                                    const std::vector<double>& through) {
    constexpr double enough = 20;
    const double size = std::accumulate(counts.begin(), counts.end(), 0.0);
    std::vector<bin> bins;
    bin next{};
    for (size_t i = 0; i < counts.size(); ++i) {
        const bool is_last = i == through.size();
        next.through = is_last ? 1 : through[i];
        next.expected = (next.through - next.below) * size;
        next.observed += counts[i];
        if (!is_last && (next.expected < enough || (1 - next.through) * size < enough)) continue;
        bins.push_back(next);
        next = {next.through, 0, 0, 0};
    }
    return bins;
}

inline std::vector<double> cdf_at(std::vector<double> edges,
                                  const std::function<double(double)>& cdf) {
    for (double& x : edges) x = cdf(x);
    return edges;
}

inline double chi_square_p_value(const std::vector<bin>& bins) {
    double statistic = 0;
    for (const bin& each : bins) {
        statistic += std::pow(each.observed - each.expected, 2) / each.expected;
    }
    return boost::math::cdf(complement(boost::math::chi_squared(bins.size() - 1), statistic));
}

/// The chance that a sample of the distribution fits this badly or worse. `cdf(x)` is
/// P(value <= x), so a discrete or rounded one needs nothing special as long as the edges are
/// values it can take.
inline double p_value_of_counts(const std::vector<double>& counts, const std::vector<double>& edges,
                                const std::function<double(double)>& cdf) {
    return chi_square_p_value(merged_bins(counts, cdf_at(edges, cdf)));
}

inline double p_value(const std::vector<double>& sample, std::vector<double> edges,
                      const std::function<double(double)>& cdf) {
    std::sort(edges.begin(), edges.end());
    std::vector<double> counts(edges.size() + 1);
    for (const double value : sample) {
        ++counts[std::lower_bound(edges.begin(), edges.end(), value) - edges.begin()];
    }
    return p_value_of_counts(counts, edges, cdf);
}

/// The nearest point halfway between two numbers that have `digits` binary digits and exponents
/// from `least_exponent` up. A rounded value stands for the reals up to there.
inline double halfway_point(double x, int digits, int least_exponent) {
    if (x == 0 || digits > 50) return x;
    const double step = std::ldexp(1, std::max(std::ilogb(x), least_exponent) + 1 - digits);
    return (std::floor(x / step) + 0.5) * step;
}

/// Edges at equal steps of probability, and finer ones in both tails.
inline std::vector<double> edges_from(const std::function<double(double)>& quantile,
                                      int bins = 64) {
    std::vector<double> edges;
    for (int i = 1; i < bins; ++i) edges.push_back(quantile(1.0 * i / bins));
    for (int bits = 7; bits < 20; ++bits) {
        edges.push_back(quantile(std::ldexp(1, -bits)));
        edges.push_back(quantile(1 - std::ldexp(1, -bits)));
    }
    return edges;
}

}  // namespace support
