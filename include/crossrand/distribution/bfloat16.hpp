#pragma once

#include "lognormal.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// A float distribution's values, each rounded once more to the nearest float16 or bfloat16.
template <class Value, template <class> class Distribution>
struct rounded_from_float : distribution_base<rounded_from_float<Value, Distribution>, Value> {
    template <class Format>
    static constexpr int words = Distribution<float>::template words<Format>;
    template <class Format>
    static constexpr int values = Distribution<float>::template values<Format>;

    Distribution<float> unrounded;

    rounded_from_float() = default;
    CROSSRAND_INLINE constexpr explicit rounded_from_float(float mean, float stddev = 1)
        : unrounded(mean, stddev) {}

    CROSSRAND_INLINE constexpr const char* fault() const { return unrounded.fault(); }

    template <class Format>
    CROSSRAND_INLINE array<Value, values<Format>> map(const uint32* group) const {
        const auto floats = unrounded.template map<Format>(group);
        array<Value, values<Format>> result;
        CROSSRAND_UNROLL
        for (int i = 0; i < values<Format>; ++i) result[i] = math::rounded<Value>(floats[i]);
        return result;
    }
};

/// `as_float16<normal>` has a float's tails, where `normal<float16>` starts from 16 bits.
///
///     crossrand::float16 z = crossrand::as_float16<crossrand::normal>(0, 1)(rng);
template <template <class> class Distribution>
using as_float16 = rounded_from_float<float16, Distribution>;
template <template <class> class Distribution>
using as_bfloat16 = rounded_from_float<bfloat16, Distribution>;

// clang-format off
template <> struct uniform<bfloat16> : as_bfloat16<uniform> {};
template <> struct normal<bfloat16> : as_bfloat16<normal> { using rounded_from_float::rounded_from_float; };
template <> struct lognormal<bfloat16> : as_bfloat16<lognormal> { using rounded_from_float::rounded_from_float; };
// clang-format on

}  // namespace crossrand

CROSSRAND_END_EXACT
