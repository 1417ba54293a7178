#pragma once

#include "gamma.hpp"

/* description
name = "student_t"
number = 1240
types = ["float", "double"]
summary = "Student's t."
formula = "f(x) is in proportion to (1 + x^2 / degrees)^(-(degrees + 1) / 2)"
cases = [["student_t", "float double", 1.5]]
cpp = { names = ["n"], defaults = [1] }
python = { name = "standard_t", names = ["df"] }
[parameters]
degrees = { example = 4, meaning = "the degrees of freedom", limits = "2e-20 to 2e20" }
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Student's t, as float or double: a normal value over the root of a chi-squared one per degree of
/// freedom. Each takes two words.
template <class Value = float>
struct student_t : sampler<student_t<Value>, checked_real<Value>, 4> {
    using Real = checked_real<Value>;
    using limits = real_limits<Real>;
    static constexpr bool rejects = true;

    /// Half the degrees of freedom.
    Real shape;
    gamma_proposal<Real> proposal;

    CROSSRAND_INLINE explicit student_t(Real degrees = 1) : shape(degrees / 2), proposal(shape) {}

    CROSSRAND_INLINE student_t current() const {
        return is_unchanged(shape, prepared_shape_) ? *this : student_t(2 * shape);
    }

    CROSSRAND_INLINE constexpr const char* fault() const {
        return limits::is_shape(shape) ? nullptr
                                       : "the degrees of freedom must be from 2e-20 to 2e20";
    }

    CROSSRAND_INLINE bool attempt(const uint32* words, Real& value) const {
        typename gamma_proposal<Real>::value spread;
        if (!proposal.template attempt<1>(words, spread)) return false;
        const Real scaled =
            normal_from<Real, 2>(words + 2) * math::sqrt(math::divide(shape, spread.base));
        value = limits::finite(shape < 1 ? scaled_exp<Real>(scaled, spread.log_factor / -2, 1)
                                         : scaled);
        return true;
    }

private:
    Real prepared_shape_ = shape;
};
CROSSRAND_DEDUCE_REAL(student_t);

}  // namespace crossrand

CROSSRAND_END_EXACT
