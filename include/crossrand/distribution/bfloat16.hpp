#pragma once

#include "lognormal.hpp"

namespace crossrand {

/// A float law's values, each rounded once more to the nearest bfloat16.
template <template <class> class Law>
struct as_bfloat16 : law<Law<bfloat16>, bfloat16> {
    template <class Format>
    static constexpr int words = Law<float>::template words<Format>;
    template <class Format>
    static constexpr int values = Law<float>::template values<Format>;

    Law<float> unrounded;

    as_bfloat16() = default;
    CROSSRAND_INLINE constexpr explicit as_bfloat16(float mean, float stddev = 1)
        : unrounded(mean, stddev) {}

    CROSSRAND_INLINE constexpr const char* fault() const { return unrounded.fault(); }

    template <class Format>
    CROSSRAND_INLINE array<bfloat16, values<Format>> map(const uint32* group) const {
        const auto floats = unrounded.template map<Format>(group);
        array<bfloat16, values<Format>> result;
        CROSSRAND_UNROLL
        for (int i = 0; i < values<Format>; ++i) result[i] = math::rounded<bfloat16>(floats[i]);
        return result;
    }
};

// clang-format off
template <> struct uniform<bfloat16> : as_bfloat16<uniform> {};
template <> struct normal<bfloat16> : as_bfloat16<normal> { using as_bfloat16::as_bfloat16; };
template <> struct lognormal<bfloat16> : as_bfloat16<lognormal> { using as_bfloat16::as_bfloat16; };
// clang-format on

}  // namespace crossrand
