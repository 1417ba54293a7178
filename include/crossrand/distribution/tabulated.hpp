#pragma once

#include "law.hpp"

namespace crossrand {

/// Monotone inversion of a word against a CDF rounded to 32 bits: the value is `smallest` plus the
/// number of thresholds that do not exceed the word. Bulk Poisson values are drawn this way.
///
/// A guide table (Chen and Asau, 1974) cuts the words into equal cells. An entry holds the count at
/// the start of its cell above `cell_bits` low bits. Those are set so that adding the word's own
/// low bits carries into the count at the cell's one threshold. Cells with more are `crowded`, and
/// are searched. The guide ends with one entry past the last cell.
struct tabulated : law<tabulated, uint32> {
    template <class Format>
    static constexpr int words = 1;
    template <class Format>
    static constexpr int values = 1;
    static constexpr uint32 crowded = 1U << 31;

    const uint32* guide = nullptr;
    const uint32* thresholds = nullptr;
    uint32 smallest = 0;
    int cell_bits = 0;

    template <class Format, class Word>
    CROSSRAND_INLINE array<Word, 1> map(const Word* group) const {
        const Word word = Format::bits(group[0]);
        const Word cell = word >> cell_bits;
        const Word entry = math::gather(guide, cell);
        Word count = (entry + (word & ((1U << cell_bits) - 1))) >> cell_bits;
        const auto needs_search = math::bit_cast<int32>(entry) < 0;
        if (math::any(needs_search)) {
            count = search(word, (entry & ~crowded) >> cell_bits,
                           (math::gather(guide, cell + 1U) & ~crowded) >> cell_bits);
        }
        return {{count + smallest}};
    }

private:
    // A vector runs until its last element is done, so `thresholds` has one entry to spare.
    template <class Word>
    CROSSRAND_INLINE Word search(Word word, Word low, Word high) const {
        while (math::any(low < high)) {
            const Word middle = (low + high) >> 1;
            const auto below = word < math::gather(thresholds, middle);
            low = math::select(below, low, math::min(middle + 1U, high));
            high = math::select(below, middle, high);
        }
        return low;
    }
};

}  // namespace crossrand
