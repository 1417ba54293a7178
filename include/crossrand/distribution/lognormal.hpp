#pragma once

#include "../math/exp.hpp"
#include "normal.hpp"

/* description
name = "lognormal"
number = 1009
form = "fused"
types = ["float", "double", "half", "bfloat16"]
summary = "exp(x), for a normal x."
formula = "f(x) = exp(-((log(x) - mean) / stddev)^2 / 2) / (x stddev sqrt(2 pi)), for x > 0"
cases = [["lognormal", "bfloat16", 0.25, 1.5]]
python = { names = ["mean", "sigma"] }
written_by_hand = ["c", "cpp", "python"]
[parameters]
mean = { default = 0, meaning = "the mean of the logarithm", limits = "finite" }
stddev = { default = 1, meaning = "the logarithm's deviation", limits = "finite, 0 or more" }
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// exp(mean + stddev * z) for a standard normal z, as float16, float or double. Parameters and
/// pairs are those of `normal`. A value beyond the type's range becomes zero or infinity.
///
///     float growth = crossrand::lognormal<float>(0, 1)(rng);
template <class Type = float>
struct lognormal : distribution_base<lognormal<Type>, checked_stored_real<Type>> {
    using Value = checked_stored_real<Type>;
    using real = math::working_type<Value>;

    template <class Format>
    static constexpr int words = normal<Value>::template words<Format>;
    template <class Format>
    static constexpr int values = normal<Value>::template values<Format>;

    normal<Value> logarithm;

    CROSSRAND_INLINE constexpr explicit lognormal(real mean = 0, real stddev = 1)
        : logarithm(mean, stddev) {}

    CROSSRAND_INLINE constexpr const char* fault() const { return logarithm.fault(); }

    /// Whether it may draw from a `central_format`, where |z| is under 3.1.
    CROSSRAND_INLINE bool is_moderate() const {
        const real centre = math::max(logarithm.mean, -logarithm.mean);
        return math::fma(logarithm.stddev, 4, centre) < math::moderate_exponent;
    }

    template <class Format, class Word>
    CROSSRAND_INLINE auto map(const Word* group) const {
        auto result = logarithm.template unrounded<Format>(group);
        CROSSRAND_UNROLL
        for (int i = 0; i < values<Format>; ++i)
            result[i] = math::exp<is_central<Format>>(result[i]);
        return stored_as<Value>(result);
    }
};
CROSSRAND_DEDUCE_REAL(lognormal);

}  // namespace crossrand

CROSSRAND_END_EXACT
