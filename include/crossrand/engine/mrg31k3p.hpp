// MRG31k3p: P. L'Ecuyer and R. Touzin, "Fast combined multiple recursive generators with
// multipliers of the form a = +-2^q +- 2^r" (2000). Subsequences are 2^72 words apart, sequences
// 2^134.
#pragma once

#include "jumps/mrg31k3p.hpp"
#include "mrg.hpp"

namespace crossrand {

/// x[n] = Near * x[n - 3 + NearAt] + Far * x[n - 3], modulo 2^31 - Deficit.
template <uint32 Deficit, uint32 Near, int NearAt, uint32 Far>
struct mrg31_component {
    static constexpr uint32 modulus = (1U << 31) - Deficit;

    /// Given twice a number, its words are the quotient by 2^31 and twice the remainder. The
    /// quotient times Deficit must be well below 2^31.
    template <class Product>
    CROSSRAND_INLINE static auto residue_of_half(Product doubled) {
        const auto sum = math::high_word(doubled) * Deficit + (math::low_word(doubled) >> 1);
        return math::min(sum, sum - modulus);
    }

    template <class Word>
    CROSSRAND_INLINE static Word next(const Word* x) {
        return residue_of_half(math::multiply_wide(x[NearAt], 2 * Near) +
                               math::multiply_wide(x[0], 2 * Far));
    }

    template <class Word>
    CROSSRAND_INLINE static Word dot(const Word* x, const uint32* factors) {
        const auto sum = math::fold(math::multiply_wide(x[0], factors[0]) +
                                        math::multiply_wide(x[1], factors[1]) +
                                        math::multiply_wide(x[2], factors[2]),
                                    2 * Deficit);
        return residue_of_half(sum + sum);
    }
};

struct mrg31k3p_scale {
    static constexpr double to_unit = 4.656612875245796923e-10;
    static constexpr double to_bits = 2.000000001396983862;
};

template <>
inline constexpr bool lacks_lowest_bit<scaled_residue_format<mrg31k3p_scale>> = true;

struct mrg31k3p_rule : combined_mrg<mrg31_component<1, 1U << 22, 1, 129>,
                                    mrg31_component<21069, 1U << 15, 2, 32769>> {
    using format = scaled_residue_format<mrg31k3p_scale>;

    CROSSRAND_INLINE static state<uint32> seed(uint64 seed) {
        if (seed == 0) seed = 12345;
        return scaled_factors(seed, seed);
    }

    template <class Word>
    CROSSRAND_INLINE static void discard(state<Word>& now, uint64 words) {
        jump(now, jumps::mrg31k3p_steps(), words);
    }

    template <class Word>
    CROSSRAND_INLINE static void discard_subsequences(state<Word>& now, uint64 count) {
        jump(now, jumps::mrg31k3p_subsequences(), count);
    }

    template <class Word>
    CROSSRAND_INLINE static void discard_sequences(state<Word>& now, uint64 count) {
        jump(now, jumps::mrg31k3p_sequences(), count);
    }
};

/// rocRAND's MRG31k3p. Its words are residues in [1, 2^31 - 1], so a 32-bit integer from it holds
/// 31 random bits. Neighbouring seeds are correlated: separate workers by subsequence.
///
///     crossrand::mrg31k3p rng(seed, thread_index);
///     float u = crossrand::uniform<float>{}(rng);
using mrg31k3p = recurrence_engine<mrg31k3p_rule>;

}  // namespace crossrand
