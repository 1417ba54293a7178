#pragma once

#include "law.hpp"

namespace crossrand {

/// (x + 1) / 2^16 for a 16-bit x, exactly. The floats above 128 are 2^-16 apart, so x is written
/// into the fraction in place of a conversion.
template <class Word>
CROSSRAND_INLINE auto uniform_from_16_bits(Word x) {
    return math::bit_cast<float>(x + 0x43000000U) - (128 - 0x1p-16F);
}

/// Uniform on (0, 1], as float16, float or double.
template <class Value = float>
struct uniform : law<uniform<Value>, Value> {
    static_assert(is_same<Value, float16> || is_same<Value, float> || is_same<Value, double>);

    template <class Format>
    static constexpr int words = is_same<Value, double> ? Format::words_per_double : 1;
    template <class Format>
    static constexpr int values = is_same<Value, float16> && !Format::is_quasi_random ? 2 : 1;

    template <class Format, class Word>
    CROSSRAND_INLINE auto map(const Word* group) const {
        using reals = array<math::like<math::working_type<Value>, Word>, values<Format>>;
        if constexpr (is_same<Value, double>) {
            return reals{{Format::uniform_double(group)}};
        } else if constexpr (is_same<Value, float>) {
            return reals{{Format::uniform_float(group[0])}};
        } else if constexpr (Format::is_quasi_random) {
            return stored_as<Value>(reals{{uniform_from_16_bits(group[0] >> 16)}});
        } else {
            const Word word = Format::bits(group[0]);
            return stored_as<Value>(
                reals{{uniform_from_16_bits(word & 0xffffU), uniform_from_16_bits(word >> 16)}});
        }
    }
};

}  // namespace crossrand
