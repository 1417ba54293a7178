#include "estimates.hpp"

#include <cmath>
#include <crossrand/math/exp.hpp>
#include <crossrand/math/log.hpp>

#include "../support/failure.hpp"

namespace crossrand {
namespace {

/// Halving keeps the rounding error to the logarithm of the count.
template <class Term>
// NOLINTNEXTLINE(misc-no-recursion): it is at most 64 deep.
double sum_of(const double* values, size_t count, Term term) {
    if (count > 8)
        return sum_of(values, count / 2, term) +
               sum_of(values + count / 2, count - count / 2, term);
    double sum = 0;
    for (size_t i = 0; i < count; ++i) sum += term(values[i]);
    return sum;
}

/// The t within which Student's distribution has 95%. That share is the incomplete beta function
/// I_x(1/2, degrees / 2) at x = t^2 / (degrees + t^2), whose series has only positive terms.
double student_95(size_t degrees) {
    constexpr double inverse_pi = 0.31830988618379067;
    double inverse_beta = degrees % 2 == 1 ? inverse_pi : 0.5;
    for (size_t known = 2 - degrees % 2; known < degrees; known += 2)
        inverse_beta *= static_cast<double>(known + 1) / static_cast<double>(known);
    const auto freedom = static_cast<double>(degrees);
    const auto share_within = [&](double t) {
        const double x = t * t / (freedom + t * t);
        double sum = 0, term = 1;
        for (int k = 0; sum + term != sum; ++k) {
            sum += term;
            term *= x * (freedom + 1 + 2 * k) / (3 + 2 * k);
        }
        return 2 * inverse_beta * std::sqrt(x) * math::exp(freedom / 2 * math::log(1 - x)) * sum;
    };
    double low = 1, high = 13;
    for (int halving = 0; halving < 52; ++halving) {
        const double middle = (low + high) / 2;
        (share_within(middle) < 0.95 ? low : high) = middle;
    }
    return high;
}

}  // namespace

double mean_of(const double* values, size_t count) {
    if (count == 0) fail(ROCRAND_STATUS_OUT_OF_RANGE, "a mean needs one value or more");
    require_pointer(values, "values");
    return sum_of(values, count, [](double value) { return value; }) / static_cast<double>(count);
}

crossrand_estimate estimate_from(const double* replicates, size_t count) {
    if (count < 2) fail(ROCRAND_STATUS_OUT_OF_RANGE, "an error bar needs 2 replicates or more");
    const double mean = mean_of(replicates, count);
    const double squares =
        sum_of(replicates, count, [mean](double value) { return (value - mean) * (value - mean); });
    const double error =
        std::sqrt(squares / static_cast<double>(count - 1) / static_cast<double>(count));
    const double reach = student_95(count - 1) * error;
    return {mean, error, mean - reach, mean + reach};
}

}  // namespace crossrand
