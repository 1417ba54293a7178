#pragma once

#include "coefficients.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand::math {

/// {radius * sin, radius * cos} of an angle given as a binary fraction of a turn: floats of
/// 2 pi * angle / 2^32 for 32-bit lanes, doubles of 2 pi * angle / 2^64 for 64-bit ones. Reducing
/// an integer is exact. Error bound at radius 1: docs/streams.md.
template <class Angle, class Real>
CROSSRAND_INLINE array<Real, 2> sincos_of_turn(Angle angle, Real radius) {
    using layout = ieee<Angle>;
    using real = typename layout::real;
    using bits = typename layout::bits;
    constexpr bits quarter = layout::sign_bit >> 1;
    constexpr real quarters_per_unit = real{0.5} / layout::sign_bit;

    // x is the distance to the nearest axis, in quarter turns.
    const Real x =
        convert<real>(bit_cast<typename layout::signed_bits>(angle << 2)) * quarters_per_unit;
    const Real square = x * x;
    const split_sum<Real> ratio = sine_series(square);
    const Real sine = math::fma(x, ratio.head, x * ratio.tail);
    const Real cosine = math::fma(square, cosine_series(square), 1);

    const Angle axis = angle + quarter / 2;
    const auto horizontal = (axis & quarter) == bits{0};
    const Real signed_radius = bit_cast<real>(bit_cast<bits>(radius) ^ (axis & layout::sign_bit));
    return {{math::fma(signed_radius, select(horizontal, sine, cosine), 0),
             math::fma(signed_radius, select(horizontal, cosine, -sine), 0)}};
}

}  // namespace crossrand::math

CROSSRAND_END_EXACT
