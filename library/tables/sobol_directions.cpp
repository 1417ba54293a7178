#include "sobol_directions.hpp"

#include <algorithm>
#include <crossrand/engine/sobol_sequence.hpp>
#include <mutex>

namespace crossrand {

template <class Word>
const Word* sobol_directions(uint32 dimensions) {
    constexpr size_t width = 8 * sizeof(Word);
    static Word vectors[sobol_dimensions * width];
    static std::mutex mutex;
    static uint32 expanded = 0;

    const std::lock_guard lock(mutex);
    for (; expanded < dimensions; ++expanded)
        expand_sobol_directions(expanded, width, vectors + expanded * width);
    return vectors;
}

template <class Word>
void scramble_sobol(scramble kind, uint64 seed, uint32 first, uint32 count, Word* directions,
                    Word* keys) {
    constexpr size_t width = 8 * sizeof(Word);
    const Word* plain = sobol_directions<Word>(first + count) + first * width;
    for (uint32 dimension = first; dimension < first + count; ++dimension) {
        if (kind == scramble::linear) {
            *keys++ = scramble_sobol_directions(seed, dimension, plain, directions);
        } else {
            const auto nested = owen_scramble<Word>::of(seed, dimension);
            keys = std::copy_n(nested.key.elements, nested.key_words, keys);
            std::transform(plain, plain + width, directions, reversed_bits<Word>);
        }
        plain += width;
        directions += width;
    }
}

template void scramble_sobol(scramble, uint64, uint32, uint32, uint32*, uint32*);
template void scramble_sobol(scramble, uint64, uint32, uint32, uint64*, uint64*);
template const uint32* sobol_directions(uint32);
template const uint64* sobol_directions(uint32);

}  // namespace crossrand
