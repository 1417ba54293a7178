// The part of a position that every layout has. Under a graph it lives on the GPU.
#pragma once

#include "../registry/fused.hpp"

namespace crossrand {

struct any_one_word;
struct any_tabled;

/// A draw of `count` values, or a discard if there is no output.
struct call {
    unit_shape shape;
    char* output;
    uint64 count;
    /// Whether to write the other half of each word in which the values begin or end. That adds
    /// `padding` to the count of its movement, and moves no further.
    bool in_pairs = false;
    uint32 padding = 0;
    /// For a source that `draws_tabled`: what to write in place of the random bits, or null.
    const any_tabled* tabled = nullptr;
    /// The same for one that `draws_one_word`.
    const any_one_word* one_word = nullptr;
    /// For Sobol: whether a point's coordinates lie side by side.
    bool is_point_major = false;

    /// The units that it moves past wherever it starts. It may pass one more.
    CROSSRAND_INLINE uint64 least_units() const { return (count - padding) / shape.unit_values(); }
};

/// Write values `skip` to `skip + count` of the units from `first` on, and move past `units` of
/// them. If the values end inside a unit, that one is `partial` and the source stays in front of
/// it.
struct movement : call {
    uint64 first;
    uint64 skip;
    uint64 units;
    bool partial;

    CROSSRAND_INLINE uint64 units_touched() const { return units + (partial ? 1 : 0); }

    /// The call that it came from, for a cursor at another position to take.
    call asked() const { return {shape, output, count - padding, in_pairs}; }
};

struct cursor {
    /// The layout's strands or generators, or 0.
    uint32 members = 0;
    /// Of the latest call.
    uint32 family = CROSSRAND_BITS_32;
    uint32 steps = 1;
    /// How many values have been taken from the unit that comes next.
    uint32 used = 0;
    /// Units since the restart; for Sobol, since point 0. Where there are members it stays below
    /// twice their number, which still tells whose turn it is and whether all have had one.
    uint64 units = 0;

    /// How many members have moved since the restart.
    CROSSRAND_INLINE uint32 members_moved() const {
        return units < members ? math::low_word(units) : members;
    }

    CROSSRAND_INLINE bool must_leave_unit(const call& next) const {
        return used != 0 && family != next.shape.family;
    }

    CROSSRAND_INLINE movement leave_unit() {
        const movement move{{{{1, 1, 1}, 1, steps, family}, nullptr, 0}, units, 0, 1, false};
        used = 0;
        pass(1);
        return move;
    }

    CROSSRAND_INLINE movement take(const call& next) {
        const uint32 size = next.shape.unit_values();
        const uint32 rest = math::low_word(next.count % size) + used;
        movement move{next, units, used, next.least_units() + rest / size, rest % size != 0};
        if (next.in_pairs) {
            move.skip -= used % 2;
            move.padding = used % 2 + rest % 2;
            move.count += move.padding;
        }
        family = next.shape.family;
        steps = next.shape.steps;
        used = rest % size;
        pass(move.units);
        return move;
    }

private:
    CROSSRAND_INLINE void pass(uint64 count) {
        const bool laps = members != 0 && (count >= members || units + count >= members);
        units = laps ? members + (units + count % members) % members : units + count;
    }
};

}  // namespace crossrand
