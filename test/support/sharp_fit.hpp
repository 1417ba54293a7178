// A test of fit that notices a scale 0.5% off. Chi-square spreads its power over every way in which
// bins can be wrong. A wrong location or scale moves them all smoothly, so four smooth trends are
// tested too, each alone: J. Neyman, "'Smooth test' for goodness of fit" (1937).
#pragma once

#include "reference.hpp"

namespace support {

inline constexpr double scale_error = 0.005;
inline constexpr size_t least_draws = 200000;
inline constexpr size_t most_draws = 8000000;

/// The chance that the sample's mean of `score` lies this far from its due. A value's score is that
/// of the CDF at the middle of its bin.
inline double trend_p_value(const std::vector<bin>& bins, double (*score)(double)) {
    double size = 0;
    double sum = 0;
    double squares = 0;
    double excess = 0;
    for (const bin& each : bins) {
        const double its_score = score((each.below + each.through) / 2);
        size += each.expected;
        sum += each.expected * its_score;
        squares += each.expected * its_score * its_score;
        excess += (each.observed - each.expected) * its_score;
    }
    const double variance = squares - sum * sum / size;
    // Two equal bins have no trend of spread.
    return variance <= 1e-12 * squares ? 1 : std::erfc(std::abs(excess) / std::sqrt(2 * variance));
}

/// The least p-value of the five tests, times five. Ranks suit heavy tails, and normal scores light
/// ones; each gives a trend of location, and its square one of spread.
inline double sharp_p_value(const std::vector<bin>& bins) {
    static constexpr auto rank = [](double u) { return u - 0.5; };
    static constexpr auto normal = [](double u) { return quantile(boost::math::normal(), u); };
    const std::array p_values{
        chi_square_p_value(bins),
        trend_p_value(bins, rank),
        trend_p_value(bins, normal),
        trend_p_value(bins, [](double u) { return std::pow(rank(u), 2); }),
        trend_p_value(bins, [](double u) { return std::pow(normal(u), 2); }),
    };
    return std::min(1.0, p_values.size() * *std::min_element(p_values.begin(), p_values.end()));
}

class sharp_fit {
public:
    sharp_fit(const reference& truth, crossrand_type type)
        : edges_(truth.edges(type)), through_(cdf_at(edges_, truth.cdf)) {
        if (type < CROSSRAND_HALF) return;
        for (const double factor : {1 - scale_error, 1 + scale_error}) {
            draws_ = std::max(draws_,
                              draws_to_reject(cdf_at(edges_, truth.cdf_with_scale_times(factor))));
        }
    }

    /// Enough to reject a continuous distribution of the wrong scale 999 times in 1000. Some, such
    /// as a gamma of shape 0.001, show their scale too faintly for `most_draws`, and get the least.
    size_t draws() const { return draws_; }

    /// The counts are of the values between the reference's edges.
    double p_value(const std::vector<double>& counts) const {
        return sharp_p_value(merged_bins(counts, through_));
    }

    /// Of `count` values, which `next(n)` gives n at a time.
    double p_value(size_t count, const std::function<std::vector<double>(size_t)>& next) const {
        constexpr size_t piece = 1 << 13;
        std::vector<double> counts(edges_.size() + 1);
        for (size_t done = 0; done < count; done += piece) {
            for (const double x : next(std::min(piece, count - done))) ++counts[bin_of(x)];
        }
        return p_value(counts);
    }

private:
    /// std::lower_bound, without the branches that random values make it mispredict.
    size_t bin_of(double x) const {
        size_t first = 0;
        for (size_t size = edges_.size() + 1; size > 1; size -= size / 2) {
            first += static_cast<size_t>(edges_[first + size / 2 - 1] < x) * (size / 2);
        }
        return first;
    }

    size_t draws_to_reject(std::vector<double> wrong) const {
        // A trend is rejected from 4.75 deviations on. This p-value is 3.1 deviations further out.
        constexpr double typical = 2e-14;
        wrong.push_back(1);
        std::adjacent_difference(wrong.begin(), wrong.end(), wrong.begin());
        for (size_t count = least_draws; count <= most_draws; count += count / 16) {
            std::vector<double> due = wrong;
            for (double& share : due) share *= count;
            if (p_value(due) < typical) return count;
        }
        return least_draws;
    }

    std::vector<double> edges_;
    std::vector<double> through_;
    size_t draws_ = least_draws;
};

}  // namespace support
