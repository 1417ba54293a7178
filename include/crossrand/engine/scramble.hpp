// Random changes to Sobol's coordinates that keep the points as even as they were, and make each
// one uniform. Definitions: docs/streams.md.
#pragma once

#include "philox.hpp"

namespace crossrand {

/// `linear` is that of the scrambled_sobol engines, and `owen` that of the owen_sobol ones.
enum class scramble : uint32 { none, linear, owen };

/// A random linear map and digital shift: J. Matousek, "On the L2-discrepancy for anchored boxes"
/// (1998). Calls `visit(digit, column)` for the first `digits`, where the column is what a 1 in
/// that digit turns into. Returns the shift.
template <class Word, class Visit>
CROSSRAND_INLINE Word linear_scramble(uint64 seed, uint32 dimension, int digits, Visit visit) {
    constexpr int bits = 8 * sizeof(Word);
    philox4x32_10 random(seed, dimension);
    // Both widths draw 64 bits, so the narrow scramble is the top of the wide one.
    const auto draw = [&] {
        return static_cast<Word>(leading_bytes<uint64>(random.draw<2>()) >> (64 - bits));
    };
    const Word shift = draw();
    // A digit changes itself, and each less significant one with even odds.
    for (int digit = 0; digit < digits; ++digit)
        visit(digit, (draw() | Word{1} << (bits - 1)) >> digit);
    return shift;
}

template <class Word>
CROSSRAND_INLINE Word reversed_bits(Word word) {
#if defined(__CUDA_ARCH__)
    return sizeof(Word) == 4 ? __brev(static_cast<uint32>(word)) : __brevll(word);
#elif defined(__clang__)
    return sizeof(Word) == 4 ? __builtin_bitreverse32(word) : __builtin_bitreverse64(word);
#else
    word = sizeof(Word) == 4 ? __builtin_bswap32(word) : __builtin_bswap64(word);
    CROSSRAND_UNROLL
    for (int width = 4; width != 0; width /= 2) {
        const Word lower = ~Word{0} / ((Word{1} << width) + 1);
        word = (word & lower) << width | (word >> width & lower);
    }
    return word;
#endif
}

/// Nested scrambling, in which each digit flips at random according to all the digits before it: A.
/// Owen, "Randomly permuted (t, m, s)-nets and (t, s)-sequences" (1995). With the digits reversed,
/// sums and products carry only towards the later ones, so a hash can stand for the tree of flips:
/// S. Laine and T. Karras, "Stratified sampling for stochastic transparency" (2011).
template <class Word>
struct owen_scramble {
    static constexpr int key_words = 4;
    array<Word, key_words> key;

    /// The narrow key is the low half of the wide one, which makes its values their top half.
    CROSSRAND_INLINE static owen_scramble of(uint64 seed, uint32 dimension) {
        // The linear scramble reads the subsequences under 2^32.
        philox4x32_10 random(seed, 1ULL << 32 | dimension);
        owen_scramble made{};
        CROSSRAND_UNROLL
        for (int low = 0; low < int{8 * sizeof(Word)}; low += 32) {
            const array<uint32, key_words> words = random.draw<key_words>();
            CROSSRAND_UNROLL
            for (int i = 0; i < key_words; ++i) made.key[i] |= Word{words[i]} << low;
        }
        return made;
    }

    /// The first step alone gives any two points the joint distribution that Owen's does, and so
    /// every estimate his variance. The others hide the relations among four points or more, which
    /// would give the error heavy tails.
    CROSSRAND_INLINE Word from_reversed(Word digits) const {
        digits = digits * (key[0] | 1) + key[1];
        digits ^= digits * (digits * 0x9e3779baU + 2);
        digits = digits * (key[2] | 1) + key[3];
        digits ^= digits * 0xbb67ae86U;
        return reversed_bits(digits);
    }

    CROSSRAND_INLINE Word operator()(Word coordinate) const {
        return from_reversed(reversed_bits(coordinate));
    }
};

}  // namespace crossrand
