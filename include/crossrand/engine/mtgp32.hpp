// MTGP32 with exponent 11213: Saito and Matsumoto, "Variants of Mersenne Twister suitable for
// graphic processors" (2013). Up to 256 successive words can be computed at once.
#pragma once

#include "format.hpp"

namespace crossrand {

/// One row of mtgp32_11213.inc. Each table of 16 entries is the xor-span of the four given.
struct mtgp32_parameters {
    uint32 pick_up;
    uint32 left_shift;
    uint32 right_shift;
    uint32 recursion_basis[4];
    uint32 tempering_basis[4];
};

struct mtgp32 {
    using format = word_format;
    static constexpr int state_words = 351;
    static constexpr int batch_words = 256;
    static constexpr int generators = 512;
    static constexpr uint32 mask = 0xfff80000;

    CROSSRAND_INLINE static constexpr uint32 table_entry(const uint32* basis, uint32 index) {
        uint32 entry = 0;
        for (int bit = 0; bit < 4; ++bit) entry ^= (index >> bit & 1) * basis[bit];
        return entry;
    }

    /// Writes the first state of one generator, from entries 4 and 8 of its recursion table.
    CROSSRAND_FUNCTION static void seed(uint32* state, uint64 seed, uint32 generator, uint32 entry4,
                                        uint32 entry8) {
        const uint32 hidden = entry4 ^ entry8 << 16;
        const uint32 folded = hidden + (hidden >> 16);
        const uint32 filler = ((folded + (folded >> 8)) & 0xff) * 0x01010101U;
        uint32 word = (math::low_word(seed) ^ math::high_word(seed)) + generator + 1;
        state[0] = word;
        for (uint32 i = 1; i < state_words; ++i) {
            state[i] = word = (i == 1 ? hidden : filler) ^ (1812433253 * (word ^ word >> 30) + i);
        }
    }

    /// x[n + 351], from x[n], x[n + 1] and x[n + pick_up].
    template <class Word>
    CROSSRAND_INLINE static Word recur(Word oldest, Word second, Word picked, uint32 left_shift,
                                       uint32 right_shift, const uint32* recursion_table) {
        const Word x = (oldest & mask) ^ second;
        const Word y = x ^ x << left_shift ^ picked >> right_shift;
        return y ^ math::look_up_nibble(recursion_table, y);
    }

    /// The output for x[n + 351], given x[n + pick_up - 1].
    template <class Word>
    CROSSRAND_INLINE static Word temper(Word fresh, Word before_picked,
                                        const uint32* tempering_table) {
        const Word folded = before_picked ^ before_picked >> 16;
        return fresh ^ math::look_up_nibble(tempering_table, folded ^ folded >> 8);
    }
};

}  // namespace crossrand
