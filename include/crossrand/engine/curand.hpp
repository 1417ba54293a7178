// xorwow, mrg32k3a and Philox with cuRAND's seeding and conversions, for programs that must keep
// its numbers. The tests compare them with libcurand's output.
#pragma once

#include "mrg32k3a.hpp"
#include "philox.hpp"
#include "xorwow.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand::curand {

/// A uniform is the middle of its cell, where rocRAND's is the upper end.
struct word_format : crossrand::word_format {
    template <class Word>
    CROSSRAND_INLINE static auto uniform_float(Word word) {
        return math::fma(math::convert<float>(word), 0x1p-32F, 0x1p-33F);
    }

    template <class Word>
    CROSSRAND_INLINE static auto uniform_double(const Word* words) {
        return from_53_bits(overlapped(words), 0x1p-54);
    }

    template <class Word>
    CROSSRAND_INLINE static auto polar_float(const Word* words) {
        return polar_input<math::like<float, Word>>{uniform_float(words[0]), words[1]};
    }

    template <class Word>
    CROSSRAND_INLINE static auto polar_double(const Word* words) {
        return polar_input<math::like<double, Word>>{uniform_double(words),
                                                     overlapped(words + 2) << 11 | 1ULL << 10};
    }
};

struct residue_format : crossrand::residue_format {
    /// The largest residue would pass 32 bits, where a GPU's conversion saturates.
    template <class Word>
    CROSSRAND_INLINE static Word bits(Word word) {
        return math::convert<uint32>(math::min(scale_word(word, 1.000000048662), 0x1p32 - 1));
    }

    template <class Word>
    CROSSRAND_INLINE static auto polar_double(const Word* words) {
        return polar_input<math::like<double, Word>>{
            uniform_double(words), math::bit_cast<uint64>(uniform_double(words + 1) + 1.0) << 12};
    }
};

struct xorwow_rule : crossrand::xorwow_rule {
    using format = word_format;

    CROSSRAND_INLINE static constexpr state<uint32> seed(uint64 seed) {
        return disturbed(1099087573U * (math::low_word(seed) ^ 0xaad26b49U),
                         2591861531U * (math::high_word(seed) ^ 0xf7dcefddU));
    }
};

struct mrg32k3a_rule : crossrand::mrg32k3a_rule {
    using format = residue_format;

    CROSSRAND_INLINE static constexpr state<uint32> seed(uint64 seed) {
        return seed == 0 ? default_state() : scaled_factors(seed, 12345);
    }
};

/// The numbers of cuRAND's curandStateXORWOW. It takes the arguments of curand_init.
///
///     crossrand::curand::xorwow rng(seed, subsequence, offset);
///     float u = crossrand::uniform<float>{}(rng);  // as curand_uniform
using xorwow = recurrence_engine<xorwow_rule>;
/// The same for curandStateMRG32k3a.
using mrg32k3a = recurrence_engine<mrg32k3a_rule>;

/// The same for curandStatePhilox4_32_10.
struct philox4x32_10 : crossrand::philox4x32_10 {
    using format = word_format;
    using crossrand::philox4x32_10::counter_engine;
};

}  // namespace crossrand::curand

CROSSRAND_END_EXACT
