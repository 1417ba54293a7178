#pragma once

#include "../math/cholesky.hpp"
#include "map.hpp"

/* description
name = "multivariate_normal"
number = 1460
form = "map"
types = ["float", "double"]
summary = "Correlated normal values, with a given mean and covariance."
formula = "x = mean + F z, where F F^T = covariance, and z is standard normal"
cases = [["multivariate_normal", "float double", [1, -2, 0.25],
          [[4, 1.25, -0.5], [1.25, 3, 0.75], [-0.5, 0.75, 2]]],
         ["singular_normal", "float double", [1, -2, 0.25],
          [[5, 10, 1], [10, 20, 2], [1, 2, 10]]]]
python = { names = ["mean", "cov"] }
[parameters.mean]
axes = 1
example = [0, 1]
meaning = "the mean of each value"
limits = "finite"
[parameters.covariance]
axes = 2
example = [[2, 1], [1, 3]]
meaning = "the covariance matrix"
limits = "finite, symmetric and positive semidefinite; variances up to 1e60 in float"
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Correlated normal values, as float or double. The covariance may be singular. `prepare` turns it
/// into weights once, which any number of draws can then use.
///
///     using correlated = crossrand::multivariate_normal<float>;
///     const float mean[] = {0, 1}, covariance[] = {2, 1, 1, 3};
///     float weights[2 * 2], point[2];
///     double work[correlated::work_size(2)];
///     if (const char* fault = correlated::prepare(2, covariance, weights, work)) puts(fault);
///     correlated(2, mean, weights)(rng, point);
template <class Value = float>
struct multivariate_normal : map_base<multivariate_normal<Value>, checked_real<Value>> {
    using Real = checked_real<Value>;
    using limits = real_limits<Real>;

    uint32 length;
    /// Neither is copied: they must be readable wherever the distribution draws, and apart from
    /// what it writes.
    const Real* mean;
    const Real* weights;

    CROSSRAND_INLINE multivariate_normal(uint32 its_length, const Real* its_mean,
                                         const Real* its_weights)
        : length(its_length), mean(its_mean), weights(its_weights) {}

    CROSSRAND_INLINE static constexpr uint64 work_size(uint32 size) {
        return math::cholesky<double>::work_size(size);
    }

    struct unwatched {
        CROSSRAND_INLINE void operator()() const {}
    };

    /// Turns a row-major covariance of float or double into size * size weights, using
    /// `work_size(size)` doubles. Returns why it is invalid, and the weights are then NaN; or null.
    /// `on_progress()` is called all through the work.
    template <class Entry, class OnProgress = unwatched>
    CROSSRAND_FUNCTION static const char* prepare(uint32 size, const Entry* covariance, Real* table,
                                                  double* work,
                                                  const OnProgress& on_progress = {}) {
        // Half of the digits may have been lost in making the matrix.
        constexpr double slack = limits::is_single || sizeof(Entry) < 8 ? 0x1p-12 : 0x1p-26;
        const char* fault =
            math::cholesky<Entry>(size, covariance, work).factorize(slack, on_progress);
        for (uint64 i = 0; i < size && limits::is_single && fault == nullptr; ++i) {
            if (static_cast<double>(covariance[i * size + i]) > 1e60)
                fault = "a variance must be at most 1e60 in float";
        }
        for (uint64 i = 0; i < uint64{size} * size; ++i)
            table[i] =
                fault != nullptr ? multivariate_normal::on_fault() : static_cast<Real>(work[i]);
        return fault;
    }

    CROSSRAND_INLINE const char* fault() const {
        for (uint32 i = 0; i < length; ++i) {
            if (!limits::is_finite(mean[i])) return "the mean must be finite";
        }
        return nullptr;
    }

    template <class NextNormal>
    CROSSRAND_INLINE void combine(NextNormal&& next_normal, uint32 first, uint32 count,
                                  Real* sums) const {
        for (uint32 i = 0; i < count; ++i) sums[i] = 0;
        const Real* column = weights;
        for (uint32 k = 0; k < length; ++k, column += length) {
            const Real z = next_normal();
            for (uint64 i = 0; i < count; ++i) sums[i] = math::fma(column[first + i], z, sums[i]);
        }
    }

    /// The mean comes last, or a large one would swallow the small terms.
    CROSSRAND_INLINE Real finish(Real sum, uint32 place) const {
        return limits::is_finite(sum) && limits::is_finite(mean[place])
                   ? limits::finite(sum + math::settled(mean[place]))
                   : multivariate_normal::on_fault();
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
