#pragma once

#include <crossrand/engine/scramble.hpp>

namespace crossrand {

/// Direction vectors as [dimension][bits of Word], valid for the first `dimensions`. They are
/// expanded on demand, and stay at one address for the life of the process.
template <class Word>
const Word* sobol_directions(uint32 dimensions);

/// How many words of key a scramble has for each dimension. A linear one's is its shift.
CROSSRAND_INLINE constexpr uint32 key_words_of(scramble kind) {
    return kind == scramble::owen ? owen_scramble<uint32>::key_words : static_cast<uint32>(kind);
}

/// Writes the vectors of `count` dimensions from `first` on, laid out as above, and their keys. For
/// Owen's scramble the vectors have their bits reversed, which is how it reads a coordinate.
template <class Word>
void scramble_sobol(scramble kind, uint64 seed, uint32 first, uint32 count, Word* directions,
                    Word* keys);

}  // namespace crossrand
