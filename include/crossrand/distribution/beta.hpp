#pragma once

#include "gamma.hpp"

/* description
name = "beta"
number = 1220
types = ["float", "double"]
summary = "Beta, with mean a / (a + b)."
formula = "f(x) = x^(a - 1) (1 - x)^(b - 1) / B(a, b), for 0 < x < 1"
cases = [["beta", "float double", 0.5, 3]]
cpp = { defaults = [1, 1] }
[parameters]
a = { example = 2, meaning = "the shape near 0", limits = "shape" }
b = { example = 5, meaning = "the shape near 1", limits = "shape" }
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// The density in proportion to x^(a - 1) (1 - x)^(b - 1), as float or double, strictly inside
/// (0, 1). It is X / (X + Y) for two gamma values, of two words each, which are accepted together.
template <class Value = float>
struct beta : sampler<beta<Value>, checked_real<Value>, 4> {
    using Real = checked_real<Value>;
    using limits = real_limits<Real>;
    static constexpr bool rejects = true;

    Real a;
    Real b;
    gamma_proposal<Real> first;
    gamma_proposal<Real> second;

    CROSSRAND_INLINE explicit beta(Real shape_a = 1, Real shape_b = 1)
        : a(shape_a), b(shape_b), first(a), second(b) {}

    CROSSRAND_INLINE beta current() const {
        return is_unchanged(a, prepared_a_) && is_unchanged(b, prepared_b_) ? *this : beta(a, b);
    }

    CROSSRAND_INLINE constexpr const char* fault() const {
        return limits::is_shape(a) && limits::is_shape(b) ? nullptr
                                                          : "both shapes" CROSSRAND_SHAPE_LIMITS;
    }

    CROSSRAND_INLINE bool attempt(const uint32* words, Real& value) const {
        typename gamma_proposal<Real>::value x;
        typename gamma_proposal<Real>::value y;
        if (!first.template attempt<1>(words, x) || !second.template attempt<1>(words + 2, y))
            return false;
        // Only the ratio matters, so the larger factor is divided out of both.
        Real gap = math::settled(x.log_factor) - math::settled(y.log_factor);
        if (gap == 0) gap = x.log_factor * (x.base < y.base ? lost_share<Real> : -lost_share<Real>);
        const Real factor = math::exp(math::min(gap, -gap));
        const Real part = math::fma(x.base, gap < 0 ? factor : 1, 0);
        const Real rest = math::fma(y.base, gap < 0 ? 1 : factor, 0);
        const Real nearer = math::divide(math::min(part, rest), part + rest);
        constexpr Real below_one = sizeof(Real) == 4 ? 1 - 0x1p-24 : 1 - 0x1p-53;
        value = part < rest ? limits::positive(nearer) : math::min(1 - nearer, below_one);
        return true;
    }

private:
    Real prepared_a_ = a;
    Real prepared_b_ = b;
};
CROSSRAND_DEDUCE_REAL(beta);

}  // namespace crossrand

CROSSRAND_END_EXACT
