// The recurrence is that of Bratley and Fox, Algorithm 659 (1988); the numbers are Joe and Kuo's.
#include "sobol_directions.hpp"

#include <algorithm>
#include <crossrand/distribution/bits.hpp>
#include <crossrand/engine/philox.hpp>
#include <crossrand/engine/sobol.hpp>
#include <mutex>

namespace crossrand {
namespace {

// For each dimension from 2: its number, the degree, the inner coefficients, the initial numbers.
const uint32 joe_kuo_rows[] = {
#include "joe_kuo.inc"
};

/// Returns the next row.
template <class Word>
const uint32* expand(const uint32* row, Word* vectors) {
    constexpr uint32 width = 8 * sizeof(Word);
    const uint32 degree = row[1];
    const uint32 coefficients = row[2];
    for (uint32 i = 0; i < degree; ++i) vectors[i] = Word{row[3 + i]} << (width - 1 - i);
    for (uint32 i = degree; i < width; ++i) {
        Word vector = vectors[i - degree] ^ vectors[i - degree] >> degree;
        for (uint32 j = 1; j < degree; ++j) {
            vector ^= (coefficients >> (degree - 1 - j) & 1) * vectors[i - j];
        }
        vectors[i] = vector;
    }
    return row + 3 + degree;
}

}  // namespace

template <class Word>
const Word* sobol_directions(uint32 dimensions) {
    constexpr size_t width = 8 * sizeof(Word);
    static Word vectors[sobol32::max_dimensions * width];
    static std::mutex mutex;
    static uint32 expanded = 0;
    static const uint32* row = joe_kuo_rows;

    const std::lock_guard lock(mutex);
    if (expanded == 0) {
        for (size_t i = 0; i < width; ++i) vectors[i] = Word{1} << (width - 1 - i);
        expanded = 1;
    }
    for (; expanded < dimensions; ++expanded) row = expand(row, vectors + expanded * width);
    return vectors;
}

template <class Word>
void scramble_sobol(uint64 seed, uint32 dimensions, Word* directions, Word* shifts) {
    constexpr size_t width = 8 * sizeof(Word);
    const Word* plain = sobol_directions<Word>(dimensions);
    for (uint32 dimension = 0; dimension < dimensions; ++dimension) {
        philox4x32_10 random(seed, dimension);
        // Both widths draw 64 bits, so the narrow scramble is the top of the wide one.
        const auto draw = [&] { return static_cast<Word>(bits<uint64>()(random) >> (64 - width)); };
        shifts[dimension] = draw();
        std::fill_n(directions, width, 0);
        for (size_t digit = 0; digit < width; ++digit) {
            // A digit changes itself, and each less significant one with even odds.
            const Word column = (draw() | Word{1} << (width - 1)) >> digit;
            for (size_t i = digit; i < width; ++i) {
                directions[i] ^= column & (0 - (plain[i] >> (width - 1 - digit) & 1));
            }
        }
        plain += width;
        directions += width;
    }
}

template void scramble_sobol(uint64, uint32, uint32*, uint32*);
template void scramble_sobol(uint64, uint32, uint64*, uint64*);
template const uint32* sobol_directions(uint32);
template const uint64* sobol_directions(uint32);

}  // namespace crossrand
