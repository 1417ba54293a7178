#pragma once

#include "../../rocrand/rocrand_discrete_types.h"
#include "sampler.hpp"

/* description
name = "discrete"
number = 1360
types = ["uint32"]
summary = "Indices into a table of weights, each drawn in proportion to its weight."
formula = "P(k) = weights[k] / sum(weights)"
written_by_hand = ["c", "cpp", "python"]
[parameters.weights]
type = "table"
example = [1, 4, 2, 3]
meaning = "the weights, as a table"
limits = "finite, 0 or more, and not all 0"
*/

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Draws from the tables of rocrand_create_discrete_distribution, which must be in memory that the
/// caller can read: by Walker's alias method, or by inversion from quasi-random words.
struct discrete : sampler<discrete, uint32, 1> {
    static constexpr bool inverts = true;
    static constexpr bool needs_lowest_bit = true;

    const rocrand_discrete_distribution_st* tables;

    CROSSRAND_INLINE constexpr explicit discrete(const rocrand_discrete_distribution_st* made)
        : tables(made) {}

    CROSSRAND_INLINE uint32 from(const uint32* words) const {
        return tables->offset + pick_alias(words[0]);
    }
    /// A light value may own one word, which must not be likelier for being even.
    CROSSRAND_INLINE uint32 from_31_bits(const uint32* words) const {
        const uint32 even = words[0] & ~1U;
        return tables->offset + pick_alias(even | mixed_word(mixed_word(even)) >> 31);
    }
    CROSSRAND_INLINE uint32 invert(const uint32* words) const {
        return tables->offset + search(words[0]);
    }

private:
    CROSSRAND_INLINE uint32 pick_alias(uint32 word) const {
        const uint64 place = math::multiply_wide(word, tables->size);
        const uint32 column = math::high_word(place);
        const double height = math::low_word(place) * 0x1p-32;
        return height < tables->probability[column] ? column : tables->alias[column];
    }

    CROSSRAND_INLINE uint32 search(uint32 word) const {
        uint32 low = 0;
        for (uint32 high = tables->size - 1; low < high;) {
            const uint32 middle = low + (high - low) / 2;
            if (word * 0x1p-32 < tables->cdf[middle]) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
