// Sobol's coordinates where a thread keeps to one dimension. That serves the point-major order, and
// Owen's scramble, which is not linear and so does not suit sobol_kernel.
#pragma once

#include "../backend/sobol_tables.hpp"
#include "planning.hpp"
#include "shared_table.hpp"
#include "tuning.hpp"

namespace crossrand::gpu {

/// The shifted coordinate of a point, before any nested scramble. Neighbouring threads read
/// different cache lines, so each takes as much as it can with one load.
template <class Word>
__device__ __forceinline__ Word first_coordinate(const sobol_tables<Word>& tables, uint32 dimension,
                                                 Word point) {
    constexpr int together = 16 / sizeof(Word);
    const auto* vectors = reinterpret_cast<const chunk<16>*>(tables.directions_of(dimension));
    Word coordinate = tables.shift_of(dimension);
    for (Word gray = point ^ point >> 1; gray != 0; gray >>= together) {
        const auto some = leading_bytes<array<Word, together>>(chunk<16>(*vectors++));
        CROSSRAND_UNROLL
        for (int i = 0; i < together; ++i) coordinate ^= (gray >> i & 1) != 0 ? some[i] : 0;
    }
    return coordinate;
}

/// A *row* is 2^`points_log2` points in every dimension. A thread takes one column of that through
/// a span of `rows` rows.
struct sobol_columns {
    uint32 dimensions;
    uint32 points_log2;
    uint32 rows;
    bool is_point_major;
};

template <class Word, class Distribution>
__global__ __launch_bounds__(tuning::sobol_threads) void sobol_columns_kernel(
    uint64 blocks, Distribution distribution, units_job plan, sobol_tables<Word> tables,
    sobol_columns layout) {
    using value = typename Distribution::result_type;
    constexpr int threads = tuning::sobol_threads;
    // All but one step in 64 find their direction vector here.
    constexpr int near = 6;
    __shared__ Word near_directions[near][threads];
    const auto job = plan.get();
    const uint64 points = job.output.end / sizeof(value);
    const uint32 leap = 1U << layout.points_log2;
    const uint32 columns = layout.dimensions * leap;
    const auto shared = shared_by_block<threads>(distribution);

    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint64 span = (block * threads + threadIdx.x) / columns;
        const uint32 column = math::low_word(block * threads + threadIdx.x - span * columns);
        const uint32 dimension = layout.is_point_major ? column % layout.dimensions : column / leap;
        const uint64 first = span * layout.rows * leap +
                             (layout.is_point_major ? column / layout.dimensions : column % leap);
        if (first >= points) continue;
        auto* target =
            job.output.at<value>(0) + (layout.is_point_major ? first * layout.dimensions + dimension
                                                             : dimension * points + first);

        Word point = job.first + first;
        Word coordinate = first_coordinate(tables, dimension, point);
        const Word* const directions = tables.directions_of(dimension);
        const Word carry = leap == 1 ? 0 : directions[layout.points_log2 - 1];
        CROSSRAND_UNROLL
        for (int i = 0; i < near; ++i)
            near_directions[i][threadIdx.x] = directions[layout.points_log2 + i];
        const owen_scramble<Word> nested = tables.nested_of(dimension);

        const uint64 rows_left = ((points - first - 1) >> layout.points_log2) + 1;
        CROSSRAND_NO_UNROLL
        for (uint32 rows = math::min<uint64>(rows_left, layout.rows); rows != 0; --rows) {
            const Word word =
                tables.kind == scramble::owen ? nested.from_reversed(coordinate) : coordinate;
            // A chunk has at least four bytes.
            constexpr int copies = sizeof(value) < 4 ? 4 / sizeof(value) : 1;
            const auto words = leading_bytes<array<uint32, sizeof(Word)>>(
                array<Word, 4>{{word, word, word, word}});
            *target = leading_bytes<value>(
                make_chunk<typename sobol_engine<Word>::format, copies>(shared, words.elements));
            target += layout.is_point_major ? columns : leap;

            point += leap;
            const uint32 bit = sobol_direction_to<Word>(point & (0 - Word{leap}));
            const uint32 step = bit - layout.points_log2;
            coordinate ^=
                carry ^ (step < near ? near_directions[step][threadIdx.x] : directions[bit]);
        }
    }
}

}  // namespace crossrand::gpu
