// The one list of distributions that fill in two stages, so that code grows as engines plus
// distributions. An engine writes one of `any_fused` to staging memory, and a transform turns that
// into the output.
//
// An entry has a `family`, a `stage` distribution, the staged `words` of each `value`, and
// `attempt(index, words, value, manner)`, which may reject only if it `rejects`.
#pragma once

#include <crossrand/crossrand.hpp>

#include "../support/fetched.hpp"
#include "kinds.hpp"

namespace crossrand {

enum class manner { in_full, by_shortcut, by_inversion, by_inversion_of_32_bits };

template <class Value>
inline constexpr int type_code = is_same<Value, float16>    ? CROSSRAND_HALF
                                 : is_same<Value, bfloat16> ? CROSSRAND_BFLOAT16
                                 : is_same<Value, float>    ? CROSSRAND_FLOAT
                                 : is_same<Value, double>   ? CROSSRAND_DOUBLE
                                                            : __builtin_ctz(sizeof(Value));

template <int Kind, class Distribution>
struct from_random_bits {
    using value = typename Distribution::result_type;
    static constexpr uint32 family = Kind + type_code<value>;
    static constexpr int words = Distribution::group_words;
    static constexpr bool rejects = Distribution::rejects;
    static constexpr bool has_shortcut = Distribution::has_shortcut;
    static constexpr bool inverts = Distribution::inverts;
    static constexpr bool takes_random_bits = true;
    conditional<words == 1, bits<uint32>, conditional<words == 2, bits<uint64>, four_words>> stage;

    CROSSRAND_INLINE static bool attempt_with(const Distribution& distribution, const uint32* group,
                                              value& drawn, manner way) {
        if constexpr (inverts && (rejects || is_same<Distribution, discrete>)) {
            if (way >= manner::by_inversion) {
                drawn = distribution.invert(group);
                return true;
            }
        }
        if constexpr (Distribution::is_open_at_zero) {
            array<uint32, 2> coordinate{{group[0], group[1]}};
            if (way == manner::by_inversion_of_32_bits)
                coordinate = widened_coordinate<Distribution>(group[1]);
            return distribution.attempt(coordinate.elements, drawn);
        } else {
            if constexpr (has_shortcut) {
                if (way == manner::by_shortcut) return distribution.shortcut(group, drawn);
            }
            return distribution.attempt(group, drawn);
        }
    }
};

/// One set of parameters for the whole call.
template <int Kind, class Distribution>
struct alike : from_random_bits<Kind, Distribution> {
    Distribution distribution;

    explicit alike(const Distribution& given)
        : from_random_bits<Kind, Distribution>{}, distribution(given) {}
    const char* fault() const { return distribution.fault(); }
    template <class Visit>
    void for_each_array(Visit /*visit*/) const {}

    CROSSRAND_INLINE bool attempt(uint64 /*index*/, const uint32* group,
                                  typename Distribution::result_type& drawn, manner way) const {
        return alike::attempt_with(distribution, group, drawn, way);
    }
};

/// For an engine that `lacks_lowest_bit`. An entry of its own costs the other engines nothing.
template <int Kind, class Distribution>
struct alike_from_31_bits : alike<Kind, Distribution> {
    using alike<Kind, Distribution>::alike;

    CROSSRAND_INLINE bool attempt(uint64 /*index*/, const uint32* group,
                                  typename Distribution::result_type& drawn, manner /*way*/) const {
        drawn = this->distribution.from_31_bits(group);
        return true;
    }
};

template <class T>
struct column {
    const T* each;
    /// With an array, a stand-in that has no fault.
    T all;

    CROSSRAND_INLINE T operator[](uint64 index) const {
        return each != nullptr ? fetched(each[index]) : all;
    }
};

template <class Distribution, class First, class Second>
struct columns {
    column<First> first;
    column<Second> second;

    CROSSRAND_INLINE static Distribution distribution_of(First a, [[maybe_unused]] Second b) {
        if constexpr (is_same<Distribution, poisson>) {
            return Distribution(a);
        } else {
            return Distribution(a, b);
        }
    }
    CROSSRAND_INLINE Distribution distribution_at(uint64 index) const {
        return distribution_of(first[index], second[index]);
    }

    const char* fault() const { return distribution_of(first.all, second.all).fault(); }
    template <class Visit>
    void for_each_array(Visit visit) const {
        if (first.each != nullptr) visit(first.each);
        if (second.each != nullptr) visit(second.each);
    }
};

/// Parameters for each value.
template <int Kind, class Distribution, class First, class Second = First>
struct each : columns<Distribution, First, Second>, from_random_bits<Kind, Distribution> {
    CROSSRAND_INLINE bool attempt(uint64 index, const uint32* group,
                                  typename Distribution::result_type& drawn, manner way) const {
        const Distribution distribution = this->distribution_at(index);
        drawn = Distribution::on_fault();
        return distribution.fault() != nullptr ||
               each::attempt_with(distribution, group, drawn, way);
    }
};

template <int Family, class Stage, class Value>
struct from_staged_reals {
    using value = Value;
    using real = typename Stage::result_type;
    static constexpr uint32 family = Family;
    static constexpr int words = words_in_real<real>;
    static constexpr bool rejects = false;
    static constexpr bool has_shortcut = false;
    static constexpr bool inverts = true;
    static constexpr bool takes_random_bits = false;
    Stage stage = Stage();

    CROSSRAND_INLINE static real staged(const uint32* group) {
        return leading_bytes<real>(array<uint32, 2>{{group[0], group[words - 1]}});
    }
};

/// Scales standard normals as `normal` does, so its stream is that distribution's.
template <int Family, class Real>
struct each_normal : columns<normal<Real>, Real, Real>,
                     from_staged_reals<Family, normal<Real>, Real> {
    CROSSRAND_INLINE bool attempt(uint64 index, const uint32* group, Real& drawn,
                                  manner /*way*/) const {
        const normal<Real> distribution = this->distribution_at(index);
        drawn = distribution.fault() != nullptr
                    ? exponential<Real>::on_fault()
                    : math::fma(each_normal::staged(group), distribution.stddev, distribution.mean);
        return true;
    }
};

template <int Family, class Stage>
struct in_bfloat16 : from_staged_reals<Family, Stage, bfloat16> {
    const char* fault() const { return this->stage.fault(); }
    template <class Visit>
    void for_each_array(Visit /*visit*/) const {}

    CROSSRAND_INLINE bool attempt(uint64 /*index*/, const uint32* group, bfloat16& drawn,
                                  manner /*way*/) const {
        drawn = math::rounded<bfloat16>(in_bfloat16::staged(group));
        return true;
    }
};

// clang-format off
#define CROSSRAND_BOTH_REALS(kind, distribution) alike<kind, distribution<float>>, alike<kind, distribution<double>>
using sampler_list = std::variant<
    alike<CROSSRAND_INTEGERS, integer<uint8>>, alike<CROSSRAND_INTEGERS, integer<uint16>>,
    alike<CROSSRAND_INTEGERS, integer<uint32>>, alike<CROSSRAND_INTEGERS, integer<uint64>>,
    alike<CROSSRAND_INTERVAL, interval<float16>>, alike<CROSSRAND_INTERVAL, interval<bfloat16>>,
    CROSSRAND_BOTH_REALS(CROSSRAND_INTERVAL, interval),
    in_bfloat16<CROSSRAND_UNIFORM_BFLOAT16, uniform<float>>,
    in_bfloat16<CROSSRAND_NORMAL_BFLOAT16, normal<float>>,
    in_bfloat16<CROSSRAND_LOG_NORMAL_BFLOAT16, lognormal<float>>,
    alike<CROSSRAND_BERNOULLI, bernoulli>,
    alike<CROSSRAND_PACKED_BERNOULLI, packed_bernoulli>,
    CROSSRAND_BOTH_REALS(CROSSRAND_EXPONENTIAL, exponential),
    CROSSRAND_BOTH_REALS(CROSSRAND_GAMMA, gamma),
    CROSSRAND_BOTH_REALS(CROSSRAND_BETA, beta),
    CROSSRAND_BOTH_REALS(CROSSRAND_STUDENT_T, student_t),
    CROSSRAND_BOTH_REALS(CROSSRAND_CAUCHY, cauchy),
    CROSSRAND_BOTH_REALS(CROSSRAND_WEIBULL, weibull),
    CROSSRAND_BOTH_REALS(CROSSRAND_TRUNCATED_NORMAL, truncated_normal),
    alike<CROSSRAND_BINOMIAL, binomial>,
    alike<CROSSRAND_GEOMETRIC, geometric<uint32>>, alike<CROSSRAND_GEOMETRIC, geometric<uint64>>,
    alike<CROSSRAND_DISCRETE, discrete>,
    alike_from_31_bits<CROSSRAND_PACKED_BERNOULLI, packed_bernoulli>,
    alike_from_31_bits<CROSSRAND_DISCRETE, discrete>,
    each_normal<CROSSRAND_NORMAL_FLOAT, float>, each_normal<CROSSRAND_NORMAL_DOUBLE, double>,
    each<CROSSRAND_GAMMA, gamma<float>, float>, each<CROSSRAND_GAMMA, gamma<double>, double>,
    each<CROSSRAND_POISSON_EACH, poisson, float>, each<CROSSRAND_POISSON_EACH, poisson, double>,
    each<CROSSRAND_BINOMIAL, binomial, uint32, float>,
    each<CROSSRAND_BINOMIAL, binomial, uint32, double>>;
#undef CROSSRAND_BOTH_REALS
// clang-format on

/// A type that other headers can name without the list.
struct any_sampler {
    sampler_list chosen;
};

template <class Sampler, class Stage = decltype(Sampler::stage)>
inline constexpr kind_facts kind_of{Sampler::family, any_fused(Stage()).index(),
                                    4 * Sampler::words / sizeof(typename Stage::result_type),
                                    Sampler::inverts};

inline constexpr kind_facts permutation_kind{CROSSRAND_PERMUTATION, any_fused(four_words()).index(),
                                             2, false};

/// Where staged values go. Quasi-random ones come in a `run` for each dimension, with a `gap` of
/// other pieces' values between.
struct placement {
    void* output;
    uint64 count;
    uint64 first;
    uint64 run;
    uint64 gap;
    manner way;

    CROSSRAND_INLINE uint64 index_of(uint64 staged) const {
        return first + staged + (gap == 0 ? 0 : math::low_word(staged) / math::low_word(run) * gap);
    }
};

struct batch {
    const sampler_list& sampler;
    placement to;
    /// One of these is null.
    const uint32* staged;
    const philox4x32_10* engine;
    /// Whether each staged word is still to go through `mixed_word`.
    bool needs_mixing = false;
};

/// Item i of the output is item permutation[i] of the input, or without one that number itself. An
/// item is a whole number of aligned pieces.
struct reordering {
    const uint32* key;
    void* output;
    const void* input;
    uint64 items;
    uint64 item_pieces;
    uint32 piece_bytes;
    /// Where to gather first, if the output overlaps the input.
    void* spare;

    uint64 bytes() const { return items * item_pieces * piece_bytes; }

    template <class Visit>
    void with_piece_type(Visit visit) const {
        if (piece_bytes == 1) visit(uint8());
        if (piece_bytes == 2) visit(uint16());
        if (piece_bytes == 4) visit(uint32());
        if (piece_bytes == 8) visit(uint64());
    }

    CROSSRAND_INLINE permutation order() const {
        return {items, array<uint32, 4>{{key[0], key[1], key[2], key[3]}}};
    }

    template <class Piece>
    CROSSRAND_INLINE void put(uint64 place, uint64 from) const {
        static_cast<Piece*>(spare != nullptr ? spare : output)[place] =
            input != nullptr ? static_cast<const Piece*>(input)[from] : static_cast<Piece>(from);
    }
};

}  // namespace crossrand
