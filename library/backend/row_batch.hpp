// The second stage of a fill of rows or maps. Each back end has one driver for each form.
#pragma once

#include "../registry/listed_values.hpp"

namespace crossrand {

/// Calls `visit` with the `listed_row` of a distribution and type.
template <class Visit>
void with_listed_row(crossrand_distribution number, crossrand_type type, Visit visit) {
    const auto offer = [&](auto listed) {
        if (listed.number == number && type_code<typename decltype(listed)::value> == type)
            visit(listed);
    };
    std::apply([&](auto... listed) { (offer(listed), ...); }, listed_rows());
}

struct row_batch {
    crossrand_distribution number;
    crossrand_type type;
    void* output;
    uint64 rows;
    uint32 length;
    /// A group for each row, or a map's normals.
    const void* staged;
    /// How far apart a map's normals lie from one row to the next, and within a row.
    uint64 row_step;
    uint64 place_step;
    bool needs_mixing;
    const void* vectors;
    /// 0 if the rows share one vector.
    uint64 vector_step;
    const void* weights;

    template <class Row>
    CROSSRAND_INLINE typename Row::distribution distribution_of(uint64 row) const {
        const auto* const vector =
            static_cast<const typename Row::held*>(vectors) + row * vector_step;
        if constexpr (Row::is_map) {
            return {length, vector, static_cast<const typename Row::value*>(weights)};
        } else {
            return {length, vector};
        }
    }

    /// What the row's distribution draws from: a stream, or a function that gives its normals.
    template <class Row>
    CROSSRAND_INLINE auto input_of(uint64 row) const {
        if constexpr (Row::is_map) {
            using value = typename Row::value;
            return normals<value>{static_cast<const value*>(staged), row * row_step, place_step};
        } else {
            row_stream stream{};
            CROSSRAND_UNROLL
            for (int i = 0; i < 4; ++i) {
                const uint32 word = static_cast<const uint32*>(staged)[4 * row + i];
                stream.group[i] = needs_mixing ? mixed_word(word) : word;
            }
            return stream;
        }
    }

    template <class Real>
    struct normals {
        const Real* all;
        uint64 next;
        uint64 step;

        CROSSRAND_INLINE Real operator()() { return all[(next += step) - step]; }
    };
};

}  // namespace crossrand
