#pragma once

#include "log.hpp"

namespace crossrand::math {

/// The standard normal quantile of (word + 1/2) / 2^32, as float or double.
///
/// With a = 2p - 1, the quantile is a times a smooth function of log(1 - a^2): M. Giles,
/// "Approximating the erfinv function" (2011). Error bound: docs/streams.md.
template <class Value, class Word>
CROSSRAND_INLINE like<Value, Word> inverse_normal(Word word) {
    using Real = like<Value, Word>;
    constexpr Value unit = 0x1p-31;
    constexpr Value half_unit = 0x1p-32;
    const auto centred = bit_cast<int32>(word ^ 0x80000000U);
    const auto from_end = bit_cast<int32>(word) ^ (bit_cast<int32>(word) >> 31);
    const Real gap = math::fma(convert<Value>(from_end), 2 * unit, unit);  // 2 * (1 - |a|)
    const Real spread = math::fma(-gap, gap, gap * Value{4});              // 4 * (1 - a^2)

    split_sum<Real> ratio = central_quantile_series(math::log(spread));
    const auto outer = spread < Value{0x1p-7};
    if (any(outer)) {
        const auto outer_ratio = outer_quantile_series(math::log(spread * Value{0x1p17}));
        ratio = {select(outer, outer_ratio.head, ratio.head),
                 select(outer, outer_ratio.tail, ratio.tail)};
    }

    if constexpr (is_single<Real>) {
        // A float cannot hold a, so the part that rounding drops is carried along.
        const Real coarse = convert<Value>(centred & ~0xff);
        const Real fine = math::fma(convert<Value>(centred & 0xff), unit, half_unit);
        const Real a = math::fma(coarse, unit, fine);
        const Real dropped = math::fma(coarse, unit, -a) + fine;
        return math::fma(a, ratio.head, math::fma(a, ratio.tail, dropped * ratio.head));
    } else {
        const Real a = math::fma(convert<Value>(centred), unit, half_unit);
        return math::fma(a, ratio.head, a * ratio.tail);
    }
}

}  // namespace crossrand::math
