// One dimension of a Sobol sequence, in Gray-code order from point 0.
#pragma once

#include "format.hpp"

namespace crossrand {

/// How many dimensions Joe and Kuo have numbers for.
inline constexpr uint32 sobol_dimensions = 21201;

/// The coordinate of a point below 2^Bits. It is linear over GF(2) in the bits of `point`.
template <int Bits = 32, class Word>
CROSSRAND_INLINE Word sobol_coordinate(const Word* directions, math::same<Word> point) {
    const Word gray = point ^ point >> 1;
    Word coordinate = 0;
    CROSSRAND_UNROLL
    for (int bit = 0; bit < Bits; ++bit) {
        if ((gray >> bit & 1) != 0) coordinate ^= directions[bit];
    }
    return coordinate;
}

/// Which direction vector leads to `point` from the one before it.
template <class Word>
CROSSRAND_INLINE int sobol_direction_to(Word point) {
    point |= Word{1} << (8 * sizeof(Word) - 1);
#if defined(__CUDA_ARCH__)
    return (sizeof(Word) == 4 ? __ffs(static_cast<uint32>(point)) : __ffsll(point)) - 1;
#else
    return __builtin_ctzll(point);
#endif
}

/// Walks one dimension, given a direction vector for each bit of `Word`. It starts again after
/// 2^bits points.
template <class Word>
class sobol_engine {
public:
    using result_type = Word;
    using format = conditional<sizeof(Word) == 8, wide_quasi_format, quasi_format>;
    static constexpr bool is_counter_based = false;
    static constexpr int bits = 8 * sizeof(Word);
    /// Of the tables and functions that have rocRAND's names.
    static constexpr uint32 max_dimensions = 20000;
    /// How many points a generator can fill from.
    static constexpr uint64 points = bits == 32 ? 1ULL << 32 : ~0ULL;

    sobol_engine() = default;
    /// Starts at point `offset`, and copies the direction vectors.
    CROSSRAND_INLINE explicit sobol_engine(const Word* directions, Word offset = 0)
        : sobol_engine(directions, 0, offset) {}

    /// Every coordinate is xored with `shift`.
    CROSSRAND_INLINE sobol_engine(const Word* directions, Word shift, Word offset)
        : coordinate_(shift), point_(0) {
        for (int i = 0; i < bits; ++i) directions_[i] = directions[i];
        discard(offset);
    }

    CROSSRAND_INLINE static constexpr result_type min() { return 0; }
    CROSSRAND_INLINE static constexpr result_type max() { return ~Word{0}; }

    /// This dimension's coordinate of the next point, as a binary fraction.
    CROSSRAND_INLINE result_type operator()() {
        const Word result = coordinate_;
        coordinate_ ^= directions_[sobol_direction_to(++point_)];
        return result;
    }

    /// Skips points.
    CROSSRAND_INLINE void discard(uint64 count) {
        const Word target = point_ + static_cast<Word>(count);
        coordinate_ ^= sobol_coordinate<bits>(directions_, point_ ^ target);
        point_ = target;
    }

private:
    Word coordinate_;
    Word point_;
    Word directions_[bits];
};

/// One dimension of Sobol's evenly spread points, for distributions that invert. `vectors` are
/// those of rocrand_get_direction_vectors32(), in memory that the caller can read.
///
///     crossrand::sobol32 rng(vectors + 32 * dimension, first_point);
///     float x = crossrand::uniform<float>{}(rng);
using sobol32 = sobol_engine<uint32>;
/// As #sobol32, with coordinates of 64 bits and 64 vectors for each dimension.
using sobol64 = sobol_engine<uint64>;

}  // namespace crossrand
