// Philox4x32: Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
#pragma once

#include "counter.hpp"

namespace crossrand {

/// What each round adds to the halves of the key.
inline constexpr uint32 philox_low_key_step = 0x9e3779b9U;
inline constexpr uint32 philox_high_key_step = 0xbb67ae85U;

/// The arithmetic of Philox with words of 32 bits.
struct philox32_arithmetic {
    static constexpr uint32 first_factor = 0xd2511f53U;
    static constexpr uint32 second_factor = 0xcd9e8d57U;
    static constexpr uint32 low_key_step = philox_low_key_step;
    static constexpr uint32 high_key_step = philox_high_key_step;

    template <class Word>
    CROSSRAND_INLINE static array<Word, 2> multiply_apart(Word word, uint32 factor) {
        return math::multiply_apart(word, factor);
    }
};

/// The keyed block function. The counter's words are in order of significance, lowest first.
template <int Rounds, class Arithmetic = philox32_arithmetic, class Word, class Key>
CROSSRAND_INLINE array<Word, 4> philox_rounds(array<Word, 4> x, Key key_low, Key key_high) {
    CROSSRAND_UNROLL
    for (int round = 0; round < Rounds; ++round) {
        const array<Word, 2> first = Arithmetic::multiply_apart(x[0], Arithmetic::first_factor);
        const array<Word, 2> second = Arithmetic::multiply_apart(x[2], Arithmetic::second_factor);
        x = {{second[1] ^ (x[1] ^ key_low), second[0], first[1] ^ (x[3] ^ key_high), first[0]}};
        key_low = key_low + Arithmetic::low_key_step;
        key_high = key_high + Arithmetic::high_key_step;
    }
    return x;
}

/// With the standard ten rounds.
template <class Word, class Key>
CROSSRAND_INLINE array<Word, 4> philox_block(const array<Word, 4>& x, Key key_low, Key key_high) {
    return philox_rounds<10>(x, key_low, key_high);
}

template <class Word>
CROSSRAND_INLINE array<Word, 4> philox_block(const array<Word, 4>& x, uint64 key) {
    return philox_block(x, math::low_word(key), math::high_word(key));
}

/// A 128-bit block number.
struct philox_counter {
    uint64 block;
    uint64 subsequence;

    CROSSRAND_INLINE philox_counter operator+(uint64 blocks) const {
        return {block + blocks, subsequence + (block + blocks < blocks ? 1 : 0)};
    }

    CROSSRAND_INLINE philox_counter previous() const {
        return {block - 1, subsequence - (block == 0 ? 1 : 0)};
    }

    CROSSRAND_INLINE constexpr philox_counter after_subsequences(uint64 count) const {
        return {block, subsequence + count};
    }

    CROSSRAND_INLINE array<uint32, 4> words() const {
        return {{math::low_word(block), math::high_word(block), math::low_word(subsequence),
                 math::high_word(subsequence)}};
    }
};

template <int Rounds>
struct philox4x32_cipher {
    using word = uint32;
    using counter = philox_counter;
    static constexpr int block_words = 4;
    static constexpr int rounds = Rounds;

    template <class Word>
    CROSSRAND_INLINE static array<Word, 4> block(const array<Word, 4>& number, uint64 key) {
        return philox_rounds<Rounds>(number, math::low_word(key), math::high_word(key));
    }
};
using philox_cipher = philox4x32_cipher<10>;

template <int Rounds>
using philox4x32 = counter_engine<philox4x32_cipher<Rounds>>;

template <class Engine>
inline constexpr bool is_philox = false;
template <int Rounds>
inline constexpr bool is_philox<philox4x32<Rounds>> = true;

/// The engine to choose: 2^64 subsequences of 2^66 words, with free seeding and skipping.
///
///     crossrand::philox4x32_10 rng(seed, thread_index);
///     float z = crossrand::normal<float>{}(rng);
using philox4x32_10 = philox4x32<10>;

/// The fewest rounds with which its authors found Philox to pass BigCrush. It is quicker where
/// arithmetic is the bound, and has no margin of safety.
///
///     crossrand::philox4x32_7 rng(seed, thread_index);
using philox4x32_7 = philox4x32<7>;

}  // namespace crossrand
