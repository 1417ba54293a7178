// The lane type of crossrand/math/lane.hpp, on Highway's vectors for this file's instruction set.
#pragma once

#include <hwy/highway.h>

#include <crossrand/math/lane.hpp>

static_assert(HWY_NATIVE_FMA && !HWY_HAVE_SCALABLE,
              "the target needs a true fma and a fixed width");

namespace crossrand::cpu::CROSSRAND_TARGET {

namespace hn = hwy::HWY_NAMESPACE;

/// Highway spells 64-bit integers as <cstdint> does.
template <class T>
using native =
    conditional<is_same<T, uint64>, uint64_t, conditional<is_same<T, int64>, int64_t, T>>;
template <class T>
using tag = hn::ScalableTag<native<T>>;
template <class T>
using hardware_vector = hn::Vec<tag<T>>;

inline constexpr int register_words = HWY_LANES(uint32_t);

/// Copying register by register keeps GCC from moving a large lane through memory in small pieces.
template <class Register, int Count>
struct registers {
    static constexpr int part_count = Count;
    Register parts[Count];

    registers() = default;
    CROSSRAND_INLINE registers(const registers& other) { *this = other; }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): copying onto itself is harmless.
    CROSSRAND_INLINE registers& operator=(const registers& other) {
        CROSSRAND_UNROLL
        for (int i = 0; i < Count; ++i) parts[i] = other.parts[i];
        return *this;
    }
};

/// The `Result` whose register i is `make(i)`.
template <class Result, class Make>
CROSSRAND_INLINE Result from_parts(Make make) {
    Result result;
    CROSSRAND_UNROLL
    for (int i = 0; i < Result::part_count; ++i) result.parts[i] = make(i);
    return result;
}

#define CROSSRAND_PARTS(Result, expression) \
    from_parts<Result>([&](int i) __attribute__((always_inline)) { return expression; })

template <class Bits, int Parts>
struct mask : registers<hn::Mask<tag<Bits>>, Parts> {
    using mask::registers::parts;

    CROSSRAND_INLINE bool any() const {
        auto all = parts[0];
        CROSSRAND_UNROLL
        for (int i = 1; i < Parts; ++i) all = hn::Or(all, parts[i]);
        return !hn::AllFalse(tag<Bits>(), all);
    }
};

/// `Width` 64-bit products, those of the even elements apart from those of the odd ones, which is
/// how the multiplying instruction leaves them.
template <class Word>
struct product {
    using halves = typename Word::template like<uint64>;
    halves even_then_odd;

    CROSSRAND_INLINE friend product operator+(const product& a, const product& b) {
        return {a.even_then_odd + b.even_then_odd};
    }
    CROSSRAND_INLINE Word high_word() const {
        return CROSSRAND_PARTS(Word, hn::OddEven(words(2 * i + 1), hn::Shuffle2301(words(2 * i))));
    }
    CROSSRAND_INLINE Word low_word() const {
        return CROSSRAND_PARTS(Word, hn::OddEven(hn::Shuffle2301(words(2 * i + 1)), words(2 * i)));
    }
    CROSSRAND_INLINE product fold(uint32 factor) const {
        const auto factors = hn::Set(tag<uint32>(), factor);
        return {CROSSRAND_PARTS(halves, hn::MulEven(hn::Shuffle2301(words(i)), factors)) +
                (even_then_odd & 0xffffffffULL)};
    }
    CROSSRAND_INLINE hardware_vector<uint32> words(int part) const {
        return hn::BitCast(tag<uint32>(), even_then_odd.parts[part]);
    }
};

/// `Width` elements in as many registers as they need. Several registers at once hide the latency
/// of a long polynomial.
template <class T, int Width>
struct vector : registers<hardware_vector<T>, Width * sizeof(T) / 4 / register_words> {
    using element_type = T;
    template <class U>
    using like = vector<U, Width>;
    using bits = typename math::ieee<T>::bits;
    static constexpr int part_width = register_words * 4 / sizeof(T);
    using vector::registers::part_count;
    using vector::registers::parts;
    using mask_type = mask<bits, part_count>;
    static constexpr tag<T> lanes{};

    vector() = default;
    // A number stands for a vector of it.
    CROSSRAND_INLINE vector(T value)
        : vector(CROSSRAND_PARTS(vector, ((void)i, hn::Set(lanes, value)))) {}

    CROSSRAND_INLINE static vector load(const T* from) {
        return CROSSRAND_PARTS(vector, hn::LoadU(lanes, from + i * part_width));
    }
    CROSSRAND_INLINE void store(T* to) const {
        CROSSRAND_UNROLL
        for (int i = 0; i < part_count; ++i) hn::StoreU(parts[i], lanes, to + i * part_width);
    }

#define CROSSRAND_OPERATOR(symbol, function)                                           \
    CROSSRAND_INLINE friend vector operator symbol(const vector& a, const vector& b) { \
        return CROSSRAND_PARTS(vector, hn::function(a.parts[i], b.parts[i]));          \
    }
    CROSSRAND_OPERATOR(+, Add)
    CROSSRAND_OPERATOR(-, Sub)
    CROSSRAND_OPERATOR(*, Mul)
    CROSSRAND_OPERATOR(&, And)
    CROSSRAND_OPERATOR(|, Or)
    CROSSRAND_OPERATOR(^, Xor)
#undef CROSSRAND_OPERATOR

    CROSSRAND_INLINE vector operator-() const { return CROSSRAND_PARTS(vector, hn::Neg(parts[i])); }
    CROSSRAND_INLINE vector operator<<(int count) const {
        return CROSSRAND_PARTS(vector, hn::ShiftLeftSame(parts[i], count));
    }
    CROSSRAND_INLINE vector operator>>(int count) const {
        return CROSSRAND_PARTS(vector, hn::ShiftRightSame(parts[i], count));
    }
    template <int Count>
    CROSSRAND_INLINE vector rotate_right() const {
        return CROSSRAND_PARTS(vector, hn::RotateRight<Count>(parts[i]));
    }
    CROSSRAND_INLINE friend mask_type operator<(const vector& a, const vector& b) {
        return CROSSRAND_PARTS(mask_type, hn::RebindMask(tag<bits>(), a.parts[i] < b.parts[i]));
    }
    CROSSRAND_INLINE friend mask_type operator==(const vector& a, const vector& b) {
        return CROSSRAND_PARTS(mask_type, hn::RebindMask(tag<bits>(), a.parts[i] == b.parts[i]));
    }

    CROSSRAND_INLINE static vector select(const mask_type& condition, const vector& a,
                                          const vector& b) {
        return CROSSRAND_PARTS(vector, hn::IfThenElse(hn::RebindMask(lanes, condition.parts[i]),
                                                      a.parts[i], b.parts[i]));
    }
    CROSSRAND_INLINE static vector fma(const vector& a, const vector& b, const vector& c) {
        return CROSSRAND_PARTS(vector, hn::MulAdd(a.parts[i], b.parts[i], c.parts[i]));
    }
    CROSSRAND_INLINE static vector min(const vector& a, const vector& b) {
        return CROSSRAND_PARTS(vector, hn::Min(a.parts[i], b.parts[i]));
    }
    CROSSRAND_INLINE static vector max(const vector& a, const vector& b) {
        return CROSSRAND_PARTS(vector, hn::Max(a.parts[i], b.parts[i]));
    }
    CROSSRAND_INLINE static vector sqrt(const vector& x) {
        return CROSSRAND_PARTS(vector, hn::Sqrt(x.parts[i]));
    }

    CROSSRAND_INLINE static product<vector> multiply_wide(const vector& a, uint32 b) {
        return {CROSSRAND_PARTS(
            like<uint64>, hn::MulEven(i % 2 == 0 ? a.parts[i / 2] : hn::Shuffle2301(a.parts[i / 2]),
                                      hn::Set(lanes, b)))};
    }

    CROSSRAND_INLINE static vector gather(const uint32* table, const vector& index) {
        return CROSSRAND_PARTS(
            vector, hn::GatherIndex(lanes, table, hn::BitCast(tag<int32>(), index.parts[i])));
    }
    CROSSRAND_INLINE static vector look_up_nibble(const uint32* table, const vector& index) {
        const vector place = index & (part_width - 1);
        vector result;
        CROSSRAND_UNROLL
        for (uint32 first = 0; first < 16; first += part_width) {
            const vector found = CROSSRAND_PARTS(
                vector, hn::TableLookupLanes(hn::LoadU(lanes, table + first),
                                             hn::IndicesFromVec(lanes, place.parts[i])));
            result =
                first == 0 ? found : select((index & (16 - part_width)) == first, found, result);
        }
        return result;
    }

    template <class To>
    CROSSRAND_INLINE like<To> bit_cast() const {
        return CROSSRAND_PARTS(like<To>, hn::BitCast(tag<To>(), parts[i]));
    }

    template <class To>
    CROSSRAND_INLINE like<To> convert() const {
        constexpr tag<To> to;
        if constexpr (sizeof(To) == sizeof(T)) {
            return CROSSRAND_PARTS(like<To>, hn::ConvertTo(to, parts[i]));
        } else if constexpr (sizeof(To) > sizeof(T)) {
            constexpr hn::Half<tag<T>> half;
            return CROSSRAND_PARTS(
                like<To>, hn::PromoteTo(to, i % 2 == 0 ? hn::LowerHalf(half, parts[i / 2])
                                                       : hn::UpperHalf(half, parts[i / 2])));
        } else if constexpr (is_same<To, float>) {
            constexpr hn::Half<tag<To>> half;
            return CROSSRAND_PARTS(like<To>, hn::Combine(to, hn::DemoteTo(half, parts[2 * i + 1]),
                                                         hn::DemoteTo(half, parts[2 * i])));
        } else if constexpr (is_same<T, double>) {
            // Adding 2^52 leaves a whole number in the low bits.
            const vector whole = CROSSRAND_PARTS(vector, hn::Floor(parts[i]));
            return (whole + 0x1p52).template bit_cast<uint64>().template convert<To>();
        } else {
            return CROSSRAND_PARTS(like<To>, hn::ConcatEven(to, hn::BitCast(to, parts[2 * i + 1]),
                                                            hn::BitCast(to, parts[2 * i])));
        }
    }

    /// The instructions of these targets round to nearest even.
    CROSSRAND_INLINE like<uint32> round_to_half() const {
        constexpr hn::Rebind<hwy::float16_t, tag<T>> halves;
        constexpr hn::Rebind<uint16_t, tag<T>> shorts;
        return CROSSRAND_PARTS(
            like<uint32>,
            hn::PromoteTo(tag<uint32>(), hn::BitCast(shorts, hn::DemoteTo(halves, parts[i]))));
    }
};

}  // namespace crossrand::cpu::CROSSRAND_TARGET
