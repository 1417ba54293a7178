#pragma once

#include "sampler.hpp"

namespace crossrand {

/// The density rate * exp(-rate * x), as float or double, by inversion. Values are above 0, and at
/// most 22.9 / rate in float and 45.1 / rate in double.
template <class Real = float>
struct exponential : sampler<exponential<Real>, Real, words_in_real<Real>> {
    static constexpr bool inverts = true;

    Real rate;
    Real scale;

    CROSSRAND_INLINE explicit exponential(Real its_rate = 1)
        : rate(its_rate), scale(math::divide<Real>(1, rate)) {}

    CROSSRAND_INLINE constexpr const char* fault() const {
        return real_limits<Real>::is_scale(rate) ? nullptr : "the rate" CROSSRAND_SCALE_LIMITS;
    }

    CROSSRAND_INLINE Real from(const uint32* words) const {
        return math::fma(exponential_from<Real>(words), scale, 0);
    }
};

}  // namespace crossrand
