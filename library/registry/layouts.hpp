// A layout says where group g takes its words from.
#pragma once

#include "fused.hpp"
#include "philox_strands.hpp"

namespace crossrand {

/// How many 32-bit words make up an engine's position.
template <class Engine>
inline constexpr uint32 state_words_of = sizeof(std::declval<Engine>().state()) / 4;
template <class Cipher>
inline constexpr uint32 state_words_of<counter_engine<Cipher>> = sizeof(typename Cipher::counter) /
                                                                     4 +
                                                                 1;

template <class Engine>
struct layout {
    using engine = Engine;
    using format = typename Engine::format;
    /// The strands or generators that take units in turn, or 0. It is part of the output, and never
    /// a launch parameter.
    static constexpr uint32 members = 0;
    /// What an offset counts, to a unit; 0 if there is no offset.
    static constexpr uint32 offset_scale = 1;

    CROSSRAND_INLINE static constexpr unit_shape unit_of(group_shape group, uint32 distribution) {
        return {group, 1, group.words / format::width, distribution};
    }
};

/// The next words of one sequence.
template <class Engine>
struct linear : layout<Engine> {
    static constexpr uint32 state_words = state_words_of<Engine>;
};

/// The next words of strand g mod `Count`. Strand i is subsequence i.
template <class Engine, uint32 Count = 131072>
struct strands : layout<Engine> {
    static constexpr uint32 members = Count;
    static constexpr uint32 state_words = state_words_of<Engine>;

    /// Puts word j of a strand's next `count` at `words[j]`.
    template <class State, class Word>
    CROSSRAND_INLINE static void draw(State& now, int count, Word* words) {
        CROSSRAND_UNROLL
        for (int j = 0; j < count; ++j) words[j] = Engine::rule::step(now);
    }
};

/// A strand gives four values in turn, even across a change of distribution, and an offset counts
/// those values. Narrow values come a block at a time.
template <uint32 Count>
struct strands<philox_strand, Count> : layout<philox_strand> {
    static constexpr uint32 members = Count;
    static constexpr uint32 state_words = state_words_of<philox_strand>;
    static constexpr uint32 offset_scale = 4;

    CROSSRAND_INLINE static constexpr unit_shape unit_of(group_shape group, uint32 distribution) {
        const uint32 groups = group.value_bytes < 4 ? 4 : 4 / group.values;
        return {group, groups, groups * group.words / 4,
                group.value_bytes < 4 ? distribution : uint32{CROSSRAND_BITS_32}};
    }

    template <class State, class Word>
    CROSSRAND_INLINE static void draw(State& now, int count, Word* words) {
        CROSSRAND_UNROLL
        for (int j = 0; j < count; j += 4) {
            const array<Word, 4> block = philox_strand_rule::step(now);
            CROSSRAND_UNROLL
            for (int i = 0; i < 4; ++i) words[j + i] = block[i];
        }
    }
};

/// From generator g / 256 mod 512, word g mod 256 of each of its next batches.
template <class Engine>
struct tiles : layout<Engine> {
    static constexpr uint32 members = Engine::generators;
    static constexpr uint32 state_words = Engine::state_words;
    static constexpr uint32 offset_scale = 0;

    CROSSRAND_INLINE static constexpr unit_shape unit_of(group_shape group, uint32 distribution) {
        return {group, Engine::batch_words, group.words, distribution};
    }
};

/// A call fills one dimension after another, unless it `is_point_major`. The unit is a point, in
/// every dimension.
template <class Engine>
struct dimension_major : layout<Engine> {
    static constexpr uint32 state_words = 0;
};

}  // namespace crossrand
