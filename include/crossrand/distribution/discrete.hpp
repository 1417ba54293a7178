#pragma once

#include "../../rocrand/rocrand_discrete_types.h"
#include "law.hpp"

namespace crossrand {

/// Draws from the tables of rocrand_create_discrete_distribution, which must be in memory that the
/// caller can read: by Walker's alias method, or by inversion from quasi-random words.
struct discrete : law<discrete, uint32> {
    template <class Format>
    static constexpr int words = Format::width;
    template <class Format>
    static constexpr int values = 1;

    const rocrand_discrete_distribution_st* tables;

    CROSSRAND_INLINE constexpr explicit discrete(const rocrand_discrete_distribution_st* made)
        : tables(made) {}

    template <class Format>
    CROSSRAND_INLINE array<uint32, 1> map(const uint32* group) const {
        const uint32 word = Format::bits(group[Format::width - 1]);
        return {{tables->offset + (Format::is_quasi_random ? invert(word) : pick_alias(word))}};
    }

private:
    CROSSRAND_INLINE uint32 pick_alias(uint32 word) const {
        const uint64 place = math::multiply_wide(word, tables->size);
        const uint32 column = math::high_word(place);
        const double height = math::low_word(place) * 0x1p-32;
        return height < tables->probability[column] ? column : tables->alias[column];
    }

    CROSSRAND_INLINE uint32 invert(uint32 word) const {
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
