#pragma once

#include "sampler.hpp"

namespace crossrand {

/// Uniform on the integers from `least` to `most`, both included, in any integer type of up to 64
/// bits. The type changes no value.
///
/// The high half of a 64-bit word times the range, redrawn where that would be biased: D. Lemire,
/// "Fast random integer generation in an interval" (2019). Quasi-random words are never redrawn.
template <class Value = uint32>
struct integer : sampler<integer<Value>, Value, 2> {
    static constexpr bool rejects = true;
    static constexpr bool has_shortcut = true;
    static constexpr bool inverts = true;

    uint64 start;
    /// 0 stands for 2^64.
    uint64 range;
    bool is_ordered;

    CROSSRAND_INLINE constexpr integer(Value least, Value most)
        : start(static_cast<uint64>(least)),
          range(static_cast<uint64>(most) - start + 1),
          is_ordered(least <= most) {}

    CROSSRAND_INLINE constexpr const char* fault() const {
        return is_ordered ? nullptr : "the least integer must not be above the greatest";
    }

    CROSSRAND_INLINE Value invert(const uint32* words) const {
        return scaled(uint64{words[1]} << 32 | words[0]);
    }

    /// Nearly every draw from a range under 2^32 is settled by two short products.
    CROSSRAND_INLINE bool shortcut(const uint32* words, Value& value) const {
        const uint32 narrow = is_narrow() ? math::low_word(range) : 0;
        const uint64 upper = math::multiply_wide(filled(words[1], words[0]), narrow) +
                             math::multiply_apart(words[0], narrow)[1];
        value = static_cast<Value>(start + math::high_word(upper));
        return math::low_word(upper) != 0;
    }

    CROSSRAND_INLINE bool attempt(const uint32* words, Value& value) const {
        if (shortcut(words, value)) return true;
        const uint64 word = uint64{filled(words[1], words[0])} << 32 |
                            (is_narrow() ? words[0] : filled(words[0], words[1]));
        value = scaled(word);
        return word * range >= range || word * range >= (0 - range) % range;
    }

private:
    CROSSRAND_INLINE bool is_narrow() const { return range - 1 < 0xffffffff; }

    /// This changes no odds, but fills the gaps in the 32-bit integers of the MRG engines.
    CROSSRAND_INLINE static uint32 filled(uint32 word, uint32 other) { return word ^ other >> 24; }

    CROSSRAND_INLINE Value scaled(uint64 word) const {
        return static_cast<Value>(start + (range == 0 ? word : math::multiply_high(word, range)));
    }
};

}  // namespace crossrand
