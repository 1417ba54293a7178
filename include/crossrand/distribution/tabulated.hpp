#pragma once

#include "distribution.hpp"

/* description
name = "poisson"
number = 1012
form = "fused"
types = ["uint32"]
summary = "Poisson counts, from a table for one rate. An array of rates draws as poisson_each."
formula = "P(k) = rate^k exp(-rate) / k!"
python = { names = ["lam"] }
written_by_hand = ["c", "cpp", "python"]
[parameters]
rate = { default = 1, example = 4, meaning = "the mean", limits = "above 0, at most 1e9" }
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Monotone inversion of a word against a CDF rounded to 32 bits. Bulk Poisson values come from it.
///
/// It is a guide table (Chen and Asau, 1974) whose cells shrink towards both tails, as the spacing
/// of floats does. So no cell holds two steps of the CDF, a value takes one look-up and no search,
/// and the cells that most words hit are few enough to stay in the cache.
struct tabulated : distribution_base<tabulated, uint32> {
    template <class Format>
    static constexpr int words = Format::width;
    template <class Format>
    static constexpr int values = 1;

    /// From `first_cell` on, two words a cell: the value at its start, and the last word to have
    /// it.
    const uint32* guide = nullptr;
    uint32 first_cell = 0;
    /// An octave of a tail has 2^(23 - coarseness) cells.
    int coarseness = 0;

    /// Never decreases as the word grows.
    template <class Word>
    CROSSRAND_INLINE Word cell(Word word) const {
        // The distance to the nearer end, negative in the upper half, where the bits are flipped.
        const auto distance = math::bit_cast<int32>(
            math::fma(math::convert<float>(math::bit_cast<int32>(word)), 0x1p-31F, 0x1p-32F));
        const Word place = math::bit_cast<uint32>(distance ^ distance >> 31) >> coarseness;
        // Quasi-random neighbours differ by powers of two, which would all meet in one memory bank.
        return place + (place >> 4) - first_cell;
    }

    template <class Format, class Word>
    CROSSRAND_INLINE array<Word, 1> map(const Word* group) const {
        const Word word = Format::bits(group[Format::width - 1]);
        const array<Word, 2> entry = math::gather_pair(guide, cell(word));
        return {{math::select(entry[1] < word, entry[0] + 1U, entry[0])}};
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
