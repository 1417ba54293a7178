// The operations from which every engine and distribution is built. A lane is a plain number in a
// GPU thread or in scalar code, and a SIMD vector in the CPU back end. Each operation is one that
// IEEE 754 or integer arithmetic fixes to the last bit.
//
// A vector type has the arithmetic, bitwise and comparison operators, converts from its
// `element_type`, and supplies the operations below as members. Comparing lanes gives a `mask`,
// which has &&, || and !. Vectors evaluate both sides of those, and of every `select`.
#pragma once

#include "exact.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

template <class A, class B>
inline constexpr bool is_same = false;
template <class A>
inline constexpr bool is_same<A, A> = true;

}  // namespace crossrand

namespace crossrand::math {

template <class Lane, class = void>
struct lane_traits {
    static constexpr bool is_vector = false;
    using element = Lane;
    template <class T>
    using like = T;
};

template <class Lane>
struct lane_traits<Lane, decltype(void(sizeof(typename Lane::element_type)))> {
    static constexpr bool is_vector = true;
    using element = typename Lane::element_type;
    template <class T>
    using like = typename Lane::template like<T>;
};

template <class Lane>
inline constexpr bool is_vector = lane_traits<Lane>::is_vector;
template <class Lane>
using element = typename lane_traits<Lane>::element;
/// As many elements as `Lane` has, of type `T`. A vector keeps a type of under 32 bits in the low
/// bits of a word.
template <class T, class Lane>
using like = typename lane_traits<Lane>::template like<T>;
/// `Lane`, as a parameter that also takes a plain number.
template <class Lane>
using same = conditional<true, Lane, void>;
template <class Lane>
inline constexpr bool is_single = sizeof(element<Lane>) == 4;

template <class Lane>
struct comparison {
    using type = decltype(Lane() == Lane());
};
/// A truth for each element. Masks convert from bool, and between types of element.
template <class Lane>
using mask = typename comparison<Lane>::type;

template <class To, class Lane>
CROSSRAND_INLINE like<To, Lane> bit_cast(Lane x) {
    static_assert(sizeof(To) == sizeof(element<Lane>));
    if constexpr (is_vector<Lane>) {
        return x.template bit_cast<To>();
    } else {
        return leading_bytes<To>(x);
    }
}

/// As static_cast, element by element.
template <class To, class Lane>
CROSSRAND_INLINE constexpr like<To, Lane> convert(Lane x) {
    if constexpr (is_vector<Lane>) {
        return x.template convert<To>();
    } else {
        return static_cast<To>(x);
    }
}

#if !defined(__CUDA_ARCH__)
// Older versions of Clang keep fast-math from a builtin only inside a conversion, and outside any
// template. They would split an fma, and estimate a root. The conversions are optimised away.
namespace builtin {
#if defined(__clang__) && __clang_major__ < 19 && !defined(CROSSRAND_NO_EXACT_PRAGMA)
template <class Real>
using through = long double;
#else
template <class Real>
using through = Real;
#endif
CROSSRAND_INLINE float fma(float a, float b, float c) {
    return static_cast<float>(static_cast<through<float>>(__builtin_fmaf(a, b, c)));
}
CROSSRAND_INLINE double fma(double a, double b, double c) {
    return static_cast<double>(static_cast<through<double>>(__builtin_fma(a, b, c)));
}
CROSSRAND_INLINE float sqrt(float x) {
    return static_cast<float>(static_cast<through<float>>(__builtin_sqrtf(x)));
}
CROSSRAND_INLINE double sqrt(double x) {
    return static_cast<double>(static_cast<through<double>>(__builtin_sqrt(x)));
}
}  // namespace builtin
#endif

/// a * b + c, rounded once. A plain product must never feed a plain sum: compilers may fuse those.
template <class Real>
CROSSRAND_INLINE Real fma(Real a, same<Real> b, same<Real> c) {
    if constexpr (is_vector<Real>) {
        return Real::fma(a, b, c);
#if defined(__CUDA_ARCH__)
    } else if constexpr (is_single<Real>) {
        return __fmaf_ieee_rn(a, b, c);  // keeps subnormal numbers under --use_fast_math
    } else {
        return __fma_rn(a, b, c);
#else
    } else {
        return builtin::fma(a, b, c);
#endif
    }
}

/// x + 0, of which the compiler knows nothing. It would drop a plain `+ 0` before another sum.
template <class Real>
CROSSRAND_INLINE Real opaque_sum(Real x) {
#if defined(__CUDA_ARCH__)
    if constexpr (is_single<Real>) {
        return __fadd_rn(x, 0);
    } else {
        return __dadd_rn(x, 0);
    }
#elif defined(__HIP_DEVICE_COMPILE__)
    asm("" : "+v"(x));
    return x + 0;
#else
    // The sum only turns -0 into 0. Integers do that without asm, which an offloading compiler
    // would pass on to another instruction set.
    const auto bits = bit_cast<conditional<is_single<Real>, uint32, uint64>>(x);
    return bit_cast<Real>(bits << 1 == 0 ? 0 : bits);
#endif
}

/// A caller's number may be a product, which a compiler could fuse into one of our sums. This keeps
/// the two apart.
template <class Real>
CROSSRAND_INLINE constexpr Real settled(Real x) {
    if constexpr (is_vector<Real>) {
        return x + 0;  // Only the library has vectors, and its flags fuse nothing.
    } else {
        return __builtin_is_constant_evaluated() ? x + 0 : opaque_sum(x);
    }
}

/// condition ? if_true : if_false, element by element. Either may be a plain number.
template <class Lane, class Mask,
          class Result = conditional<is_vector<Lane>, Lane, like<element<Lane>, Mask>>>
CROSSRAND_INLINE Result select(Mask condition, Lane if_true, same<Result> if_false) {
    if constexpr (is_vector<Mask>) {
        return Result::select(condition, if_true, if_false);
    } else {
        return condition ? if_true : if_false;
    }
}

/// With `all`, this lets a GPU thread branch past work that it does not need, and a vector past
/// work that none of its elements needs.
template <class Mask>
CROSSRAND_INLINE constexpr bool any(Mask condition) {
    if constexpr (is_same<Mask, bool>) {
        return condition;
    } else {
        return condition.any();
    }
}

template <class Mask>
CROSSRAND_INLINE constexpr bool all(Mask condition) {
    return !math::any(!condition);
}

/// condition ? function(arguments...) : otherwise, where the function takes plain numbers and is
/// called only for the elements that need it. It is for a path that is rare, or loops.
template <class Result, class Mask, class Function, class... Lanes>
CROSSRAND_INLINE like<Result, Mask> call_where(Mask condition, like<Result, Mask> otherwise,
                                               Function function, Lanes... arguments) {
    if constexpr (is_vector<Mask>) {
        return otherwise.replaced(condition, function, arguments...);
    } else {
        return condition ? function(arguments...) : otherwise;
    }
}

/// Neither operand may be NaN.
template <class Lane>
CROSSRAND_INLINE Lane min(Lane a, same<Lane> b) {
    if constexpr (is_vector<Lane>) {
        return Lane::min(a, b);
#if defined(__CUDA_ARCH__)
    } else if constexpr (is_same<Lane, float>) {
        return fminf(a, b);
#endif
    } else {
        return b < a ? b : a;
    }
}

template <class Lane>
CROSSRAND_INLINE Lane max(Lane a, same<Lane> b) {
    if constexpr (is_vector<Lane>) {
        return Lane::max(a, b);
#if defined(__CUDA_ARCH__)
    } else if constexpr (is_same<Lane, float>) {
        return fmaxf(a, b);
#endif
    } else {
        return a < b ? b : a;
    }
}

/// The correctly rounded quotient, whatever the compiler's flags for division.
template <class Real>
CROSSRAND_INLINE Real divide(Real dividend, same<Real> divisor) {
#if defined(__CUDA_ARCH__)
    if constexpr (is_single<Real>) return __fdiv_rn(dividend, divisor);
#endif
    return dividend / divisor;
}

/// The correctly rounded 1 / x, for x from 2^-100 to 2^100.
template <class Real>
CROSSRAND_INLINE Real reciprocal(Real x) {
#if defined(__CUDA_ARCH__)
    if constexpr (is_single<Real>) {
        // One Newton step rounds correctly in this range, with no branch for special values.
        float estimate;
        asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(x));
        return fma(fma(-x, estimate, 1), estimate, estimate);
    }
#endif
    return 1 / x;
}

/// The correctly rounded root of zero, or of a finite number from 2^-100 up.
template <class Real>
CROSSRAND_INLINE Real sqrt(Real x) {
    if constexpr (is_vector<Real>) {
        return Real::sqrt(x);
#if defined(__CUDA_ARCH__)
    } else if constexpr (is_single<Real>) {
        // One Newton step rounds correctly in this range, with no branch for special values.
        float reciprocal;
        asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(__fadd_rn(x, 0x1p-126F)));
        const float root = __fmul_rn(x, reciprocal);
        return fma(fma(-root, root, x), 0.5F * reciprocal, root);
    } else {
        return __dsqrt_rn(x);
#elif defined(__HIP_DEVICE_COMPILE__)
    } else if constexpr (is_single<Real>) {
        // The instruction is within one ulp, whatever the flags. The residuals pick the neighbour.
        const float root = __builtin_amdgcn_sqrtf(x);
        const float below = bit_cast<float>(bit_cast<uint32>(root) - 1);
        const float above = bit_cast<float>(bit_cast<uint32>(root) + 1);
        return fma(-above, root, x) > 0 ? above : fma(-below, root, x) <= 0 ? below : root;
    } else {
        // The device library refines the approximate instruction; older builtins do not.
        return ::sqrt(x);
#else
    } else {
        return builtin::sqrt(x);
#endif
    }
}

/// The bits of `a` where the mask has ones, and those of `b` elsewhere.
template <uint32 Mask, class Word>
CROSSRAND_INLINE Word blend(Word a, Word b) {
#if defined(__CUDA_ARCH__)
    // nvcc makes two instructions of it when it can narrow one of the masks.
    asm("lop3.b32 %0, %0, %1, %2, 0xe4;" : "+r"(a) : "r"(b), "n"(Mask));
    return a;
#else
    return (a & Mask) | (b & ~Mask);
#endif
}

template <int Count, class Lane>
CROSSRAND_INLINE Lane rotate_left(Lane x) {
    constexpr int width = 8 * sizeof(element<Lane>);
    if constexpr (is_vector<Lane>) {
        return x.template rotate_right<width - Count>();
#if defined(__CUDA_ARCH__)
    } else if constexpr (width == 64 && Count != 32) {
        // nvcc spends four instructions or more on the plain form.
        const auto low = static_cast<uint32>(x >> (Count < 32 ? 0 : 32));
        const auto high = static_cast<uint32>(x >> (Count < 32 ? 32 : 0));
        return leading_bytes<uint64>(array<uint32, 2>{
            {__funnelshift_l(high, low, Count), __funnelshift_l(low, high, Count)}});
#endif
    } else {
        return x << Count | x >> (width - Count);
    }
}

/// A second factor is a plain `T` unless it is a vector.
template <class T, class Factor>
using factor = conditional<is_vector<Factor>, Factor, T>;

/// The 64-bit product of two words. A product or a word can be added to it, and it is taken apart
/// as below.
template <class Word, class Factor>
CROSSRAND_INLINE auto multiply_wide(Word a, Factor other) {
    const factor<uint32, Factor>& b = other;
    if constexpr (is_vector<Word>) {
        return Word::multiply_wide(a, b);
    } else {
#if defined(__CUDA_ARCH__)
        // Left to itself, nvcc widens a constant factor and spends an addition on its zero half.
        uint64 product;
        asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
        return product;
#else
        return uint64{a} * b;
#endif
    }
}

/// The upper half of a 128-bit product.
CROSSRAND_INLINE uint64 multiply_high(uint64 a, uint64 b) {
#if defined(__CUDA_ARCH__)
    return __umul64hi(a, b);
#elif defined(__SPIR__)
    // SYCL's devices have no 128-bit integers.
    constexpr uint64 low = 0xffffffff;
    const uint64 lower = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    const uint64 upper = (a & low) * (b >> 32) + (lower & low);
    return (a >> 32) * (b >> 32) + (lower >> 32) + (upper >> 32);
#else
    return static_cast<uint64>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

template <class Lane, class = typename Lane::element_type>
CROSSRAND_INLINE Lane multiply_high(Lane a, same<Lane> b) {
    return Lane::multiply_high(a, b);
}

template <class Product>
CROSSRAND_INLINE constexpr auto high_word(Product product) {
    if constexpr (is_same<Product, uint64>) {
        return static_cast<uint32>(product >> 32);
    } else {
        return product.high_word();
    }
}

template <class Product>
CROSSRAND_INLINE constexpr auto low_word(Product product) {
    if constexpr (is_same<Product, uint64>) {
        return static_cast<uint32>(product);
    } else {
        return product.low_word();
    }
}

/// {low word, high word} of a product that is not added to another.
template <class Word, class Factor>
CROSSRAND_INLINE array<Word, 2> multiply_apart(Word a, Factor other) {
    const factor<uint32, Factor>& b = other;
#if defined(__CUDA_ARCH__)
    return {{a * b, __umulhi(a, b)}};
#else
    const auto product = multiply_wide(a, b);
    return {{low_word(product), high_word(product)}};
#endif
}

/// high_word * factor + low_word: a smaller number with the same residue modulo 2^32 - factor.
template <class Product>
CROSSRAND_INLINE Product fold(Product product, uint32 factor) {
    if constexpr (is_same<Product, uint64>) {
        return multiply_wide(high_word(product), factor) + low_word(product);
    } else {
        return product.fold(factor);
    }
}

/// table[index]
template <class T, class Word>
CROSSRAND_INLINE like<T, Word> look_up(const T* table, Word index) {
    if constexpr (is_vector<Word>) {
        return like<T, Word>::look_up(table, index);
    } else {
        return table[index];
    }
}

/// Words 2 * index and 2 * index + 1 of a table that is aligned to 8 bytes.
template <class Word>
CROSSRAND_INLINE array<Word, 2> gather_pair(const uint32* table, Word index) {
    if constexpr (is_vector<Word>) {
        return {{Word::gather(table, index + index), Word::gather(table + 1, index + index)}};
    } else {
        using pair [[gnu::may_alias]] = uint64;
        return leading_bytes<array<uint32, 2>>(uint64{reinterpret_cast<const pair*>(table)[index]});
    }
}

/// table[index % 16]; vectors keep such a table in registers.
template <class Word>
CROSSRAND_INLINE Word look_up_nibble(const uint32* table, Word index) {
    if constexpr (is_vector<Word>) {
        return Word::look_up_nibble(table, index);
    } else {
        return table[index & 15];
    }
}

/// The 16 bytes that start `offset` bytes into a table, at an address that is a multiple of 16. The
/// offset is as wide as an element.
template <class Real, class Offset, int Count = 16 / sizeof(Real)>
CROSSRAND_INLINE array<like<Real, Offset>, Count> look_up_row(const Real* table, Offset offset) {
    if constexpr (is_vector<Offset>) {
        return like<Real, Offset>::look_up_row(table, offset);
    } else {
        struct alignas(16) row {
            array<Real, Count> elements;
        };
        const row found =
            *reinterpret_cast<const row*>(reinterpret_cast<const char*>(table) + offset);
        return found.elements;
    }
}

/// The layout of float or double, for a lane of reals or of integers as wide.
template <class Lane>
struct ieee {
    using real = conditional<is_single<Lane>, float, double>;
    using bits = conditional<is_single<Lane>, uint32, uint64>;
    using signed_bits = conditional<is_single<Lane>, int32, int64>;
    static constexpr int width = 8 * sizeof(bits);
    static constexpr int fraction_width = is_single<Lane> ? 23 : 52;
    static constexpr bits sign_bit = bits{1} << (width - 1);
    static constexpr bits exponent_unit = bits{1} << fraction_width;
    static constexpr bits exponent_bias = is_single<Lane> ? 127 : 1023;
};

template <class Real>
CROSSRAND_INLINE Real abs(Real x) {
#if defined(__CUDA_ARCH__)
    return ::fabs(x);  // The next instruction does it for nothing.
#else
    using layout = ieee<Real>;
    return bit_cast<element<Real>>(bit_cast<typename layout::bits>(x) & ~layout::sign_bit);
#endif
}

/// -x where the top bit of `word` is set, and x elsewhere.
template <class Real, class Bits = typename ieee<Real>::bits>
CROSSRAND_INLINE Real negated_by(Real x, like<Bits, Real> word) {
    return bit_cast<element<Real>>(bit_cast<Bits>(x) ^ (word & ieee<Real>::sign_bit));
}

}  // namespace crossrand::math

CROSSRAND_END_EXACT
