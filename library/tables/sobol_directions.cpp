// The recurrence is that of Bratley and Fox, Algorithm 659 (1988); the numbers are Joe and Kuo's.
#include "sobol_directions.hpp"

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

template const uint32* sobol_directions(uint32);
template const uint64* sobol_directions(uint32);

}  // namespace crossrand
