#pragma once

#include "law.hpp"

namespace crossrand {

/// Unsigned integers of 8, 16 or 32 bits, uniform over the whole type. A pseudo-random word gives
/// several, low bits first; a quasi-random word gives its top bits.
template <class Value = uint32>
struct bits : law<bits<Value>, Value> {
    static_assert(is_same<Value, uint8> || is_same<Value, uint16> || is_same<Value, uint32>);

    template <class Format>
    static constexpr int words = 1;
    template <class Format>
    static constexpr int values = Format::is_quasi_random ? 1 : 4 / sizeof(Value);

    template <class Format, class Word>
    CROSSRAND_INLINE array<Word, 1> map(const Word* group) const {
        constexpr int unused_bits = 32 - 8 * values<Format> * sizeof(Value);
        return {{Format::bits(group[0]) >> unused_bits}};
    }
};

}  // namespace crossrand
