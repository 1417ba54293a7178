// MRG32k3a: P. L'Ecuyer, "Good parameters and implementations for combined multiple recursive
// random number generators" (1999). Subsequences are 2^76 words apart, sequences 2^127.
#pragma once

#include "jumps/mrg32k3a.hpp"
#include "mrg.hpp"

namespace crossrand {

/// x[n] = Plus * x[n - 3 + PlusAt] - Minus * x[n - 3], modulo 2^32 - Deficit.
template <uint32 Deficit, uint32 Plus, int PlusAt, uint32 Minus>
struct mrg_component {
    static constexpr uint32 modulus = 0 - Deficit;
    /// Whether the step's sum is small enough for `residue` as it is.
    static constexpr bool fits = (uint64{Plus} + Minus + 1) * Deficit < modulus - Deficit;

    /// The residue of a product whose high word times Deficit is well below 2^32.
    template <class Product>
    CROSSRAND_INLINE static auto residue(Product product) {
        // The sum is ahead by Deficit, so it wraps exactly when the modulus has to come off.
        const auto low = math::low_word(product);
        const auto ahead = math::high_word(product) * Deficit + Deficit + low;
        return math::select(ahead < low, ahead, ahead - Deficit);
    }

    template <class Word>
    CROSSRAND_INLINE static Word next(const Word* x) {
        const auto sum =
            math::multiply_wide(x[PlusAt], Plus) + math::multiply_wide(Word(modulus) - x[0], Minus);
        return residue(fits ? sum : math::fold(sum, Deficit));
    }

    template <class Word>
    CROSSRAND_INLINE static Word dot(const Word* x, const uint32* factors) {
        return residue(math::fold(math::multiply_wide(x[0], factors[0]), Deficit) +
                       math::fold(math::multiply_wide(x[1], factors[1]), Deficit) +
                       math::fold(math::multiply_wide(x[2], factors[2]), Deficit));
    }

    /// {outer, inner, outer} times the seed, in the arithmetic that fixes rocRAND's streams: the
    /// products wrap at 2^64, and each reduction is `folds` folds and one subtraction.
    CROSSRAND_INLINE static constexpr void seed(uint32* x, uint32 outer, uint32 inner, uint64 seed,
                                                int folds) {
        const auto reduce = [folds](uint64 value) {
            for (int i = 0; i < folds; ++i) value = (value >> 32) * Deficit + math::low_word(value);
            return value < modulus ? value : value - modulus;
        };
        for (int i = 0; i < 3; ++i) {
            const uint32 factor = i == 1 ? inner : outer;
            x[i] = math::low_word(
                reduce((reduce((factor >> 17) * seed) << 17) + reduce((factor & 0x1ffff) * seed)));
        }
        if (x[0] == 0 && x[1] == 0) x[0] = x[1] = x[2] = 12345;
    }
};

struct mrg32k3a_rule : combined_mrg<mrg_component<209, 1403580, 1, 810728>,
                                    mrg_component<22853, 527612, 2, 1370589>> {
    using format = residue_format;

    CROSSRAND_INLINE static constexpr state<uint32> seed(uint64 seed) {
        if (seed == 0) seed = 12345;
        state<uint32> now{};
        first::seed(now.elements, low_factor(seed), high_factor(seed), seed, 1);
        second::seed(now.elements + 3, high_factor(seed), low_factor(seed), seed, 2);
        return now;
    }

    template <class Word>
    CROSSRAND_INLINE static void discard(state<Word>& now, uint64 words) {
        // A rare seed leaves a word above the modulus, where the step is not linear.
        while (words != 0 &&
               math::any(Word(first::modulus) < math::max(math::max(now[0], now[1]), now[2]))) {
            step(now);
            --words;
        }
        jump(now, jumps::mrg32k3a_steps(), words);
    }

    template <class Word>
    CROSSRAND_INLINE static void discard_subsequences(state<Word>& now, uint64 count) {
        jump(now, jumps::mrg32k3a_subsequences(), count);
    }

    template <class Word>
    CROSSRAND_INLINE static void discard_sequences(state<Word>& now, uint64 count) {
        jump(now, jumps::mrg32k3a_sequences(), count);
    }
};

/// rocRAND's MRG32k3a. Its words are residues in [1, 2^32 - 209]; `bits<uint32>` spreads them over
/// 32 bits. Neighbouring seeds are correlated: separate workers by subsequence.
///
///     crossrand::mrg32k3a rng(seed, thread_index);
///     double u = crossrand::uniform<double>{}(rng);
using mrg32k3a = recurrence_engine<mrg32k3a_rule>;

}  // namespace crossrand
