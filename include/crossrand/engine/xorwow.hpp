// xorwow: G. Marsaglia, "Xorshift RNGs" (2003). Subsequences are 2^67 words apart.
#pragma once

#include "jumps/xorwow.hpp"
#include "recurrence.hpp"

namespace crossrand {

struct xorwow_rule {
    using format = word_format;
    static constexpr int order = 5;
    static constexpr uint32 smallest = 0;
    static constexpr uint32 largest = 0xffffffff;
    static constexpr uint32 weyl_increment = 362437;
    /// The top bits of words n and n + 4 all but fix those of word n + 5.
    static constexpr bool relates_words = true;

    template <class Word>
    struct state {
        Word x[5];
        Word d;

        CROSSRAND_INLINE Word& operator[](int index) { return index < 5 ? x[index] : d; }
        CROSSRAND_INLINE static constexpr int size() { return 6; }
    };

    CROSSRAND_INLINE static constexpr state<uint32> seed(uint64 seed) {
        return disturbed(1228688033U * (math::low_word(seed) ^ 0x2c7f967fU),
                         2073658381U * (math::high_word(seed) ^ 0xa03697cbU));
    }

    CROSSRAND_INLINE static bool is_state(const state<uint32>& now) {
        return !is_all_zero(leading_bytes<array<uint32, 5>>(now.x));
    }

    /// Marsaglia's starting state, moved by two words that come from the seed.
    CROSSRAND_INLINE static constexpr state<uint32> disturbed(uint32 low, uint32 high) {
        return {
            {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
            6615241 + low + high};
    }

    template <class Word>
    CROSSRAND_INLINE static void shift(Word (&x)[5]) {
        const Word t = x[0] ^ x[0] >> 2;
        CROSSRAND_UNROLL
        for (int i = 0; i < 4; ++i) x[i] = x[i + 1];
        x[4] = (x[4] ^ x[4] << 4) ^ (t ^ t << 1);
    }

    template <class Word>
    CROSSRAND_INLINE static Word step(state<Word>& now) {
        shift(now.x);
        now.d = now.d + weyl_increment;
        return now.x[4] + now.d;
    }

    template <class Word>
    CROSSRAND_INLINE static void discard(state<Word>& now, uint64 words) {
        jump_shift_register<xorwow_rule>(now.x, jumps::xorwow_steps(), words);
        now.d = now.d + weyl_increment * math::low_word(words);
    }

    // The Weyl sequence has period 2^32, so whole subsequences leave it where it was.
    template <class Word>
    CROSSRAND_INLINE static void discard_subsequences(state<Word>& now, uint64 count) {
        jump_shift_register<xorwow_rule>(now.x, jumps::xorwow_subsequences(), count);
    }
};

/// rocRAND's default engine, with 2^64 subsequences of 2^67 words. It fails statistical tests, and
/// neighbouring seeds are dependent: use it to keep old results, with a subsequence for each
/// worker.
///
///     crossrand::xorwow rng(seed, thread_index);
///     float u = crossrand::uniform<float>{}(rng);
using xorwow = recurrence_engine<xorwow_rule>;

}  // namespace crossrand
