// Any coordinate of any seed's Sobol points, from constants of the program.
#pragma once

#include "joe_kuo.hpp"
#include "scramble.hpp"
#include "sobol.hpp"

namespace crossrand {

/// Writes the first `count` direction vectors of a dimension below #sobol_dimensions. The
/// recurrence is that of Bratley and Fox, Algorithm 659 (1988).
template <class Word>
CROSSRAND_FUNCTION void expand_sobol_directions(uint32 dimension, int count, Word* vectors) {
    constexpr int top = 8 * sizeof(Word) - 1;
    if (dimension == 0) {
        for (int i = 0; i < count; ++i) vectors[i] = Word{1} << (top - i);
        return;
    }
    const uint64* const row = joe_kuo_rows() + 3 * uint64{dimension - 1};
    array<uint64, 3> unread{{row[0], row[1], row[2]}};
    const auto take = [&](int width) {
        const auto taken = static_cast<uint32>(unread[0] & ((1U << width) - 1));
        unread = {{unread[0] >> width | unread[1] << 1 << (63 - width),
                   unread[1] >> width | unread[2] << 1 << (63 - width), unread[2] >> width}};
        return taken;
    };
    const uint32 polynomial = take(19);
    const int degree = 31 - sobol_direction_to(reversed_bits(polynomial));
    for (int i = 0; i < count && i < degree; ++i) vectors[i] = Word{2 * take(i) + 1} << (top - i);
    for (int i = degree; i < count; ++i) {
        const Word* const earlier = vectors + i - degree;
        Word vector = earlier[0] >> degree;
        for (uint32 terms = polynomial ^ 1U << degree; terms != 0; terms &= terms - 1)
            vector ^= earlier[sobol_direction_to(terms)];
        vectors[i] = vector;
    }
}

/// Writes all of a dimension's direction vectors under a linear scramble, and returns its shift.
template <class Word>
CROSSRAND_FUNCTION Word scramble_sobol_directions(uint64 seed, uint32 dimension, const Word* plain,
                                                  Word* scrambled) {
    constexpr int bits = 8 * sizeof(Word);
    for (int i = 0; i < bits; ++i) scrambled[i] = 0;
    return linear_scramble<Word>(seed, dimension, bits, [&](int digit, Word column) {
        for (int i = digit; i < bits; ++i)
            scrambled[i] ^= column & (0 - (plain[i] >> (bits - 1 - digit) & 1));
    });
}

/// The points of a Sobol engine, for kernels and the host, with no table to set up. `Word` is
/// uint32 or uint64, as for the engines with those widths.
///
///     const crossrand::sobol_sequence<> points(crossrand::scramble::owen, seed);
///     auto rng = points.point(thread_index);
///     float x = crossrand::uniform<float>()(rng);   // its first coordinate
///     float z = crossrand::gaussian<float>()(rng);  // from its second
///
/// There are #sobol_dimensions. Past them a kernel cannot be refused, so they start again.
template <class Word = uint32>
class sobol_sequence {
    static_assert(is_same<Word, uint32> || is_same<Word, uint64>,
                  "a Sobol word is unsigned int or unsigned long long");
    static constexpr int bits = 8 * sizeof(Word);

    struct quasi_engine {
        using result_type = Word;
        using format = typename sobol_engine<Word>::format;
        static constexpr bool is_counter_based = false;

        CROSSRAND_INLINE static constexpr Word min() { return 0; }
        CROSSRAND_INLINE static constexpr Word max() { return ~Word{0}; }
    };

public:
    class point_engine;
    class dimension_engine;

    CROSSRAND_INLINE constexpr explicit sobol_sequence(scramble kind = scramble::none,
                                                       uint64 seed = 0)
        : seed_(seed), kind_(kind) {}

    /// As a binary fraction. Its cost grows with the number of digits in `point`.
    CROSSRAND_OUTLINE Word coordinate(Word point, uint32 dimension) const {
        dimension %= sobol_dimensions;
        const int digits = point == 0 ? 0 : bits - sobol_direction_to(reversed_bits(point));
        Word directions[bits];
        expand_sobol_directions(dimension, digits, directions);
        Word plain = 0;
        for (Word gray = point ^ point >> 1; gray != 0; gray &= gray - 1)
            plain ^= directions[sobol_direction_to(gray)];

        if (kind_ == scramble::none) return plain;
        if (kind_ == scramble::owen) return owen_scramble<Word>::of(seed_, dimension)(plain);
        Word sum = 0;
        const Word shift =
            linear_scramble<Word>(seed_, dimension, digits, [&](int digit, Word column) {
                if ((plain >> (bits - 1 - digit) & 1) != 0) sum ^= column;
            });
        return sum ^ shift;
    }

    /// An engine whose words are one point's coordinates, in turn.
    CROSSRAND_INLINE point_engine point(Word number, uint32 first_dimension = 0) const {
        return {*this, number, first_dimension};
    }

    /// An engine whose words are one coordinate of each point, in turn. It takes long to make, and
    /// then only a few instructions for each word.
    CROSSRAND_OUTLINE dimension_engine dimension(uint32 number, Word first_point = 0) const {
        number %= sobol_dimensions;
        array<Word, bits> directions;
        expand_sobol_directions(number, bits, directions.elements);
        Word shift = 0;
        if (kind_ == scramble::linear) {
            const array<Word, bits> plain = directions;
            shift = scramble_sobol_directions(seed_, number, plain.elements, directions.elements);
        }
        return {sobol_engine<Word>(directions.elements, shift, first_point),
                owen_scramble<Word>::of(seed_, number), kind_};
    }

private:
    uint64 seed_;
    scramble kind_;
};

template <class Word>
class sobol_sequence<Word>::point_engine : public quasi_engine {
public:
    static constexpr bool walks_dimensions = true;

    CROSSRAND_INLINE point_engine(const sobol_sequence& sequence, Word point, uint32 dimension)
        : sequence_(sequence), point_(point), dimension_(dimension) {}

    CROSSRAND_INLINE Word operator()() { return sequence_.coordinate(point_, dimension_++); }
    /// Skips dimensions.
    CROSSRAND_INLINE void discard(uint32 count) { dimension_ += count; }

private:
    sobol_sequence sequence_;
    Word point_;
    uint32 dimension_;
};

template <class Word>
class sobol_sequence<Word>::dimension_engine : public quasi_engine {
public:
    CROSSRAND_INLINE dimension_engine(const sobol_engine<Word>& walk,
                                      const owen_scramble<Word>& nested, scramble kind)
        : walk_(walk), nested_(nested), kind_(kind) {}

    CROSSRAND_INLINE Word operator()() {
        return kind_ == scramble::owen ? nested_(walk_()) : walk_();
    }
    /// Skips points.
    CROSSRAND_INLINE void discard(uint64 count) { walk_.discard(count); }

private:
    sobol_engine<Word> walk_;
    owen_scramble<Word> nested_;
    scramble kind_;
};

}  // namespace crossrand
