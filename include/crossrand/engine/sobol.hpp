// One dimension of a Sobol sequence, in Gray-code order from point 0.
#pragma once

#include "format.hpp"

namespace crossrand {

/// The coordinate of a point below 2^Bits. It is linear over GF(2) in the bits of `point`.
template <int Bits = 32, class Word>
CROSSRAND_INLINE Word sobol_coordinate(const uint32* directions, Word point) {
    const Word gray = point ^ point >> 1;
    Word coordinate = 0U;
    CROSSRAND_UNROLL
    for (int bit = 0; bit < Bits; ++bit) {
        coordinate =
            math::select((gray & 1U << bit) == 0U, coordinate, coordinate ^ directions[bit]);
    }
    return coordinate;
}

/// Walks one dimension, given its 32 direction vectors. It starts again after 2^32 points.
class sobol32 {
public:
    using result_type = uint32;
    using format = quasi_format;
    static constexpr bool is_counter_based = false;
    static constexpr uint32 max_dimensions = 20000;
    static constexpr uint64 points = 1ULL << 32;

    sobol32() = default;
    CROSSRAND_INLINE explicit sobol32(const uint32* directions, uint32 offset = 0) : point_(0) {
        for (int i = 0; i < 32; ++i) directions_[i] = directions[i];
        discard(offset);
    }

    CROSSRAND_INLINE static constexpr result_type min() { return 0; }
    CROSSRAND_INLINE static constexpr result_type max() { return 0xffffffff; }

    CROSSRAND_INLINE result_type operator()() {
        const uint32 result = coordinate_;
        ++point_;
#if defined(__CUDA_ARCH__)
        coordinate_ ^= directions_[__ffs(point_ | 1U << 31) - 1];
#else
        coordinate_ ^= directions_[__builtin_ctz(point_ | 1U << 31)];
#endif
        return result;
    }

    CROSSRAND_INLINE void discard(uint64 count) {
        point_ += math::low_word(count);
        coordinate_ = sobol_coordinate(directions_, point_);
    }

private:
    uint32 coordinate_;
    uint32 point_;
    uint32 directions_[32];
};

}  // namespace crossrand
