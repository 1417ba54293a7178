#pragma once

#include "../math/exp.hpp"
#include "sampler.hpp"

namespace crossrand {

/// The CDF 1 - exp(-(x / scale)^shape), as float or double, by inversion.
template <class Real = float>
struct weibull : sampler<weibull<Real>, Real, words_in_real<Real>> {
    using limits = real_limits<Real>;
    static constexpr bool inverts = true;

    Real shape;
    Real scale;
    Real power;

    CROSSRAND_INLINE explicit weibull(Real its_shape = 1, Real its_scale = 1)
        : shape(its_shape), scale(its_scale), power(math::reciprocal(shape)) {}

    CROSSRAND_INLINE constexpr const char* fault() const {
        if (!limits::is_shape(shape)) return "the shape" CROSSRAND_SHAPE_LIMITS;
        return limits::is_scale(scale) ? nullptr : "the scale" CROSSRAND_SCALE_LIMITS;
    }

    CROSSRAND_INLINE Real from(const uint32* words) const {
        return limits::positive(math::exp(math::log(exponential_from<Real>(words)) * power) *
                                scale);
    }
};

}  // namespace crossrand
