#pragma once

#include <crossrand/engine/sobol.hpp>

#include "../tables/sobol_directions.hpp"

namespace crossrand {

/// What `scramble_sobol` writes, in the memory of a back end. Dimensions count from the first that
/// is drawn.
template <class Word>
struct sobol_tables {
    const Word* directions;
    const Word* keys;
    scramble kind;

    CROSSRAND_INLINE const Word* directions_of(uint64 dimension) const {
        return directions + 8 * sizeof(Word) * dimension;
    }

    CROSSRAND_INLINE Word shift_of(uint64 dimension) const {
        return kind == scramble::linear ? keys[dimension] : 0;
    }

    CROSSRAND_INLINE owen_scramble<Word> nested_of(uint64 dimension) const {
        if (kind != scramble::owen) return {};
        const Word* const key = keys + key_words_of(scramble::owen) * dimension;
        return {{{key[0], key[1], key[2], key[3]}}};
    }
};

}  // namespace crossrand
