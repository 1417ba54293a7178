// A tree keeps only the time at which it caught fire. That gives its state at any step, so a step
// needs no second copy of the forest.
#pragma once

#include <algorithm>

#include "../common/base.hpp"

namespace sample::forest {

/// The rows or columns that the fire can have reached.
struct reach {
    uint32 first;
    uint32 count;

    reach(uint64 centre, uint64 radius, uint64 size)
        : first(centre - std::min(centre, radius)),
          count(std::min(centre + radius + 1, size) - first) {}

    uint64 end() const { return uint64{first} + count; }
};

/// One step for the trees of one colour on a chessboard. Their neighbours have the other colour,
/// so no tree is read while it is written. A `Time` is 0 if unburnt, else 1 + the step of ignition.
template <class Time>
struct spread {
    static constexpr uint32 strip = 8;

    /// The trees that this rank holds, from `first_tree` on. The first `halo` are its neighbour's.
    Time* times;
    uint64 first_tree;
    uint32 halo;
    /// Counting the rows within reach in all the forests, the first that this rank owns.
    uint32 first_line;
    /// This step's words for the rank's own trees, or null to draw them here.
    const uint32* words;
    crossrand::philox4x32_10 engine;
    uint64 first_word;
    uint32 rows;
    uint32 columns;
    reach down;
    reach across;
    uint32 step;
    uint32 burn_steps;
    uint32 percent;
    uint32 colour;

    CROSSRAND_INLINE uint32 strips() const { return (across.count - 1) / (2 * strip) + 1; }

    CROSSRAND_INLINE bool is_burning(uint64 tree) const {
        const uint32 time = times[tree];
        return time != 0 && step + 1 - time < burn_steps - 1;
    }

    /// Returns how many trees of strip `index` catch fire.
    CROSSRAND_INLINE uint32 operator()(uint64 index) const {
        const uint32 line = first_line + static_cast<uint32>(index) / strips();
        const uint32 row = down.first + line % down.count;
        const uint64 row_start = (uint64{line / down.count} * rows + row) * columns - first_tree;
        const uint32 first = across.first + static_cast<uint32>(index) % strips() * 2 * strip;
        uint32 caught = 0;
        for (uint32 i = 0, column = first + (first + row + colour) % 2;
             i < strip && column < columns; ++i, column += 2) {
            const uint64 tree = row_start + column;
            if (times[tree] != 0) continue;
            if ((row > 0 && is_burning(tree - columns)) ||
                (row + 1 < rows && is_burning(tree + columns)) ||
                (column > 0 && is_burning(tree - 1)) ||
                (column + 1 < columns && is_burning(tree + 1))) {
                const uint64 word = words != nullptr
                                        ? words[tree - halo]
                                        : crossrand::bits<>().at(engine, first_word + tree);
                if (word * 100 >> 32 >= percent) continue;
                times[tree] = static_cast<Time>(step + 2);
                ++caught;
            }
        }
        return caught;
    }
};

template <class Time>
struct plant {
    Time* times;
    uint64 first_tree;
    uint64 forest_size;
    uint64 start;

    CROSSRAND_INLINE uint32 operator()(uint64 tree) const {
        times[tree] = (first_tree + tree) % forest_size == start ? 1 : 0;
        return 0;
    }
};

}  // namespace sample::forest
