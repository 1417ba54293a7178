// Conversions between float and the bits of an IEEE binary16, in portable C++11.
#pragma once

#include "../cxx11_base.hpp"

namespace crossrand {

CROSSRAND_INLINE float half_value(uint32 bits) {
    const uint32 magnitude = bits & 0x7fff;
    const uint32 rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
    const float value = magnitude < 0x400
                            ? static_cast<float>(magnitude) / (1 << 24)
                            : leading_bytes<float>((magnitude << 13) + (rebias << 23));
    return (bits & 0x8000) != 0 ? -value : value;
}

/// The bits of the nearest half, ties to even.
CROSSRAND_INLINE uint32 round_to_half(float x) {
    const uint32 sign = leading_bytes<uint32>(x) >> 16 & 0x8000;
    const uint32 magnitude = leading_bytes<uint32>(x) & 0x7fffffff;
    if (magnitude >= 0x47800000) return sign | (magnitude > 0x7f800000 ? 0x7e00 : 0x7c00);
    if (magnitude < 0x38800000) {
        // The floats above 0.5 are as far apart as subnormal halves, so the sum does the rounding.
        return sign | (leading_bytes<uint32>(leading_bytes<float>(magnitude) + 0.5F) - 0x3f000000);
    }
    return sign | (magnitude - ((127 - 15) << 23) + 0xfff + (magnitude >> 13 & 1)) >> 13;
}

/// Rounds to nearest even.
CROSSRAND_INLINE uint16 round_to_bfloat16(float value) {
    const uint32 bits = leading_bytes<uint32>(value);
    const bool is_nan = (bits & 0x7fffffffU) > 0x7f800000U;
    return static_cast<uint16>(is_nan ? bits >> 16 | 0x40
                                      : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

CROSSRAND_INLINE float bfloat16_value(uint16 bits) {
    return leading_bytes<float>(static_cast<uint32>(bits) << 16);
}

}  // namespace crossrand
