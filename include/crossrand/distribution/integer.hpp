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

    CROSSRAND_INLINE bool attempt(const uint32* words, Value& value) const {
        // The xors change no odds, but fill the gaps in the 32-bit integers of the MRG engines.
        const uint32 high = words[1] ^ words[0] >> 24;
        uint32 low = words[0];
        if (range == 0 || math::high_word(range) != 0) {
            low ^= words[1] >> 24;
        } else {
            // Nearly every draw from a 32-bit range is settled by two short products.
            const uint64 upper = math::multiply_wide(high, math::low_word(range)) +
                                 math::high_word(math::multiply_wide(low, math::low_word(range)));
            value = static_cast<Value>(start + math::high_word(upper));
            if (math::low_word(upper) != 0) return true;
        }
        const uint64 word = uint64{high} << 32 | low;
        value = scaled(word);
        return word * range >= range || word * range >= (0 - range) % range;
    }

private:
    CROSSRAND_INLINE Value scaled(uint64 word) const {
        return static_cast<Value>(start + (range == 0 ? word : math::multiply_high(word, range)));
    }
};

}  // namespace crossrand
