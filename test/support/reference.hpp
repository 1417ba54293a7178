// A distribution's CDF and quantiles from Boost.Math, as the goodness-of-fit harness takes them.
#pragma once

#include <boost/math/distributions/beta.hpp>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/gamma.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cfloat>

#include "fit.hpp"
#include "fixture.hpp"

namespace support {

struct reference {
    std::function<double(double)> cdf;
    double low;
    double high;
    /// The CDF with the scale times a factor, where that is not a plain stretch.
    std::function<double(double x, double factor)> rescaled_cdf = nullptr;

    /// By bisection among all the doubles, which needs nothing of the distribution but its CDF.
    double quantile(double p) const {
        const auto rank = [](double x) {
            const auto size = crossrand::leading_bytes<int64_t>(std::abs(x));
            return __int128_t{x < 0 ? -size : size};
        };
        __int128_t below = rank(low);
        __int128_t above = rank(high);
        double x = low;
        while (above - below > 1) {
            const auto middle = static_cast<int64_t>((below + above) / 2);
            x = std::copysign(crossrand::leading_bytes<double>(std::abs(middle)),
                              static_cast<double>(middle));
            (cdf(x) < p ? below : above) = middle;
        }
        return x;
    }

    /// What a change of scale leaves in place.
    double centre() const { return low == 0 ? 0 : quantile(0.5); }

    std::function<double(double)> cdf_with_scale_times(double factor) const {
        return [*this, factor, fixed = centre()](double x) {
            if (rescaled_cdf) return rescaled_cdf(x, factor);
            const double unscaled = fixed + (x - fixed) / factor;
            return unscaled <= low ? 0 : unscaled >= high ? 1 : cdf(unscaled);
        };
    }

    /// Inside the range of the type, since values beyond it are moved to its ends.
    std::vector<double> edges(crossrand_type type, int bins = 64) const {
        const int digits = type == CROSSRAND_HALF       ? 11
                           : type == CROSSRAND_BFLOAT16 ? 8
                           : type == CROSSRAND_FLOAT    ? 24
                                                        : 53;
        const double tiny = digits == 53 ? 1e-300 : 1e-36;
        std::vector<double> kept;
        for (const double x : edges_from([&](double p) { return quantile(p); }, bins)) {
            const double edge = type < CROSSRAND_HALF
                                    ? std::floor(x)
                                    : halfway_point(x, digits, digits == 11 ? -14 : -126);
            // An end of the support collects what would round past it.
            const double margin = std::ldexp(std::abs(edge), 1 - std::min(digits, 44));
            const bool is_inside = edge > low + margin && edge < high - margin &&
                                   std::abs(edge) > tiny && std::abs(edge) < 1 / tiny;
            if (type < CROSSRAND_HALF || is_inside) kept.push_back(edge);
        }
        std::sort(kept.begin(), kept.end());
        return kept;
    }
};

template <class Distribution>
reference reference_of(const Distribution& distribution, double low, double high) {
    return {[distribution](double x) { return cdf(distribution, x); }, low, high};
}

inline reference gamma_reference(double shape, double scale) {
    const double spread = 12 * std::sqrt(shape);
    return reference_of(boost::math::gamma_distribution<>(shape, scale),
                        std::max(0.0, shape - spread) * scale, (shape + spread + 200) * scale);
}

inline reference student_t_reference(double degrees) {
    // Boost's own overflows on the far tails of few degrees.
    const auto cdf = [degrees](long double t) {
        const long double tail =
            boost::math::ibeta(degrees / 2.0L, 0.5L, degrees / (degrees + t * t)) / 2;
        return static_cast<double>(t < 0 ? tail : 1 - tail);
    };
    return {cdf, -DBL_MAX, DBL_MAX};
}

/// A count, of which less than 1e-20 lies 12 deviations from the mean.
template <class Distribution>
reference count_reference(const Distribution& distribution, double most) {
    const double spread = 12 * standard_deviation(distribution) + 25;
    return {[distribution](double k) { return cdf(distribution, std::floor(k)); },
            std::max(0.0, mean(distribution) - spread),
            std::min(most, mean(distribution) + spread)};
}

inline reference truncated_reference(double mean, double stddev, double low, double high) {
    // From the nearer tail, whose small numbers keep their digits.
    const long double side = low - mean > mean - high ? 1 : -1;
    const auto rescaled = [=](double x, double factor) {
        const auto tail = [=](double from) {
            return std::erfc(side * (from - mean) / (stddev * factor) / std::sqrt(2.0L));
        };
        return static_cast<double>((tail(x) - tail(low)) / (tail(high) - tail(low)));
    };
    return {[=](double x) { return rescaled(x, 1); }, std::max(low, -DBL_MAX),
            std::min(high, DBL_MAX), rescaled};
}

inline reference uniform_reference(double low, double high) {
    return {[=](double x) { return (x - low) / (high - low); }, low, high};
}

inline reference integer_reference(double least, double most) {
    return {[=](double k) { return (std::floor(k) - least + 1) / (most - least + 1); }, least,
            most};
}

}  // namespace support
