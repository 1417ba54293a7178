#pragma once

#include <random>
#include <type_traits>

#include "../rocrand_seeds.h"
#include "any_engine.hpp"

namespace rocrand_cpp {

/// Scrambled Sobol's seed, as in `scrambled_sobol32(where, dimensions, with_seed(7))`.
struct with_seed {
    explicit constexpr with_seed(unsigned long long seed) : value(seed) {}
    unsigned long long value;
};

/// An offset that cannot be taken for a seed.
struct with_offset {
    explicit constexpr with_offset(unsigned long long offset) : value(offset) {}
    unsigned long long value;
};

namespace detail {

/// rocRAND lacks these, so they need not keep to its 20000 dimensions.
constexpr bool is_owen(rocrand_rng_type type) {
    return type == ROCRAND_RNG_QUASI_OWEN_SOBOL32 || type == ROCRAND_RNG_QUASI_OWEN_SOBOL64;
}

constexpr bool is_scrambled(rocrand_rng_type type) {
    return type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
           type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 || is_owen(type);
}

class seedless_engine : public any_engine {
public:
    using any_engine::any_engine;

    __attribute__((
        deprecated("plain Sobol ignores a seed: use scrambled_sobol32 or scrambled_sobol64"))) void
    seed(seed_type value) {
        any_engine::seed(value);
    }
};

template <rocrand_rng_type Type, bool Quasi>
using engine_base =
    typename std::conditional<Quasi && !is_scrambled(Type), seedless_engine, any_engine>::type;

/// No argument converts to this.
class never {
    never();

public:
    operator unsigned long long() const { return 0; }
};

/// The offset parameter of a constructor that only some engines have.
template <bool IsOffered>
using offset_if = typename std::conditional<IsOffered, unsigned long long, never>::type;

}  // namespace detail

#define CROSSRAND_NOT_A_SEED   \
    __attribute__((deprecated( \
        "the number after the dimensions is an offset: write with_seed(n) or with_offset(n)")))

/// A named engine. Its first argument is the seed or, if it is quasi-random, the dimensions.
/// Without a back end, it is on the GPU in a GPU build, and else on the CPU.
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi = false>
class basic_engine : public detail::engine_base<Type, Quasi> {
    using base = detail::engine_base<Type, Quasi>;

public:
    using seed_type = any_engine::seed_type;
    using offset_type = any_engine::offset_type;
    using order_type = any_engine::order_type;
    using dimensions_num_type = any_engine::dimensions_num_type;
    using result_type =
        typename std::conditional<has_wide_words(Type), unsigned long long, unsigned int>::type;

    static constexpr seed_type default_seed = Quasi ? 0 : Default;
    static constexpr dimensions_num_type default_num_dimensions = Quasi ? Default : 1;
    static constexpr order_type default_order =
        Quasi ? ROCRAND_ORDERING_QUASI_DEFAULT : ROCRAND_ORDERING_PSEUDO_DEFAULT;

    basic_engine(unsigned long long first = Default) : basic_engine(backend::standard, first) {}
    basic_engine(unsigned long long first,
                 detail::offset_if<!detail::is_scrambled(Type)> offset_value)
        : basic_engine(first, offset_value, default_order) {}
    basic_engine(unsigned long long first, offset_type offset_value, order_type order_value)
        : basic_engine(backend::standard, first, offset_value, order_value) {}

    /// The form that rocRAND has for the engines without an offset.
    basic_engine(unsigned long long first, order_type order_value)
        : basic_engine(first, 0, order_value) {}

    explicit basic_engine(backend where, unsigned long long first = Default)
        : basic_engine(where, first, 0, default_order) {}
    explicit basic_engine(backend where, unsigned long long first,
                          detail::offset_if<!detail::is_scrambled(Type)> offset_value)
        : basic_engine(where, first, offset_value, default_order) {}
    explicit basic_engine(backend where, unsigned long long first, offset_type offset_value,
                          order_type order_value)
        : base(where, Type) {
        this->order(order_value);
        if (offset_value != 0) this->offset(offset_value);
        if (!Quasi) {
            any_engine::seed(first);
        } else if (first > std::numeric_limits<dimensions_num_type>::max()) {
            throw error(ROCRAND_STATUS_OUT_OF_RANGE, std::to_string(first) + " dimensions");
        } else if (detail::is_owen(Type)) {
            this->dimensions(0, static_cast<dimensions_num_type>(first));
        } else {
            this->dimensions(static_cast<dimensions_num_type>(first));
        }
    }

    basic_engine(backend where, unsigned long long first, with_offset start)
        : basic_engine(where, first, start.value, default_order) {}
    basic_engine(unsigned long long first, with_offset start)
        : basic_engine(backend::standard, first, start) {}

    template <rocrand_rng_type T = Type>
    basic_engine(backend where, unsigned long long first, with_seed scramble,
                 with_offset start = with_offset(0))
        : basic_engine(where, first, start) {
        static_assert(detail::is_scrambled(T),
                      "with_seed is for scrambled Sobol; plain Sobol has no seed, and other "
                      "engines take it first");
        any_engine::seed(scramble.value);
    }
    template <rocrand_rng_type T = Type>
    basic_engine(unsigned long long first, with_seed scramble, with_offset start = with_offset(0))
        : basic_engine(backend::standard, first, scramble, start) {}

    CROSSRAND_NOT_A_SEED basic_engine(unsigned long long first,
                                      detail::offset_if<detail::is_scrambled(Type)> offset_value)
        : basic_engine(first, offset_value, default_order) {}
    CROSSRAND_NOT_A_SEED explicit basic_engine(
        backend where, unsigned long long first,
        detail::offset_if<detail::is_scrambled(Type)> offset_value)
        : basic_engine(where, first, offset_value, default_order) {}

    /// Takes `generator` over, and sets it to null.
    explicit basic_engine(rocrand_generator& generator) : base(generator) {}

    basic_engine copy(backend where = backend::standard) const {
        rocrand_generator generator = this->copied_generator(where);
        return basic_engine(generator);
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    static constexpr rocrand_rng_type type() { return Type; }
};

#undef CROSSRAND_NOT_A_SEED

/// Its seed is four words, or a number.
template <unsigned int X = ROCRAND_LFSR113_DEFAULT_SEED_X,
          unsigned int Y = ROCRAND_LFSR113_DEFAULT_SEED_Y,
          unsigned int Z = ROCRAND_LFSR113_DEFAULT_SEED_Z,
          unsigned int W = ROCRAND_LFSR113_DEFAULT_SEED_W>
class lfsr113_engine : public basic_engine<ROCRAND_RNG_PSEUDO_LFSR113, 0> {
public:
    using seed_type = uint4;
    static constexpr seed_type default_seed = {X, Y, Z, W};

    lfsr113_engine(seed_type words = {X, Y, Z, W}, order_type order_value = default_order)
        : lfsr113_engine(backend::standard, words, 0, order_value) {}
    explicit lfsr113_engine(backend where, seed_type words = {X, Y, Z, W},
                            offset_type offset_value = 0, order_type order_value = default_order)
        : basic_engine(where, 0, offset_value, order_value) {
        seed(words);
    }

    lfsr113_engine(unsigned long long number, order_type order_value = default_order)
        : basic_engine(number, order_value) {}
    lfsr113_engine(backend where, unsigned long long number, offset_type offset_value = 0,
                   order_type order_value = default_order)
        : basic_engine(where, number, offset_value, order_value) {}

    explicit lfsr113_engine(rocrand_generator& generator) : basic_engine(generator) {}

    using basic_engine::seed;
    void seed(seed_type words) { check(rocrand_set_seed_uint4(handle(), words)); }

    lfsr113_engine copy(backend where = backend::standard) const {
        rocrand_generator generator = copied_generator(where);
        return lfsr113_engine(generator);
    }
};

#if __cplusplus < 201703L
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi>
constexpr unsigned long long basic_engine<Type, Default, Quasi>::default_seed;
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi>
constexpr unsigned int basic_engine<Type, Default, Quasi>::default_num_dimensions;
template <unsigned int X, unsigned int Y, unsigned int Z, unsigned int W>
constexpr uint4 lfsr113_engine<X, Y, Z, W>::default_seed;
#endif

template <unsigned long long DefaultSeed = ROCRAND_PHILOX4x32_DEFAULT_SEED>
using philox4x32_10_engine = basic_engine<ROCRAND_RNG_PSEUDO_PHILOX4_32_10, DefaultSeed>;
template <unsigned long long DefaultSeed = ROCRAND_XORWOW_DEFAULT_SEED>
using xorwow_engine = basic_engine<ROCRAND_RNG_PSEUDO_XORWOW, DefaultSeed>;
template <unsigned long long DefaultSeed = ROCRAND_MRG32K3A_DEFAULT_SEED>
using mrg32k3a_engine = basic_engine<ROCRAND_RNG_PSEUDO_MRG32K3A, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using mtgp32_engine = basic_engine<ROCRAND_RNG_PSEUDO_MTGP32, DefaultSeed>;
template <unsigned int DefaultNumDimensions = 1>
using sobol32_engine = basic_engine<ROCRAND_RNG_QUASI_SOBOL32, DefaultNumDimensions, true>;
template <unsigned long long DefaultSeed = 0>
using alfg_engine = basic_engine<ROCRAND_RNG_PSEUDO_ALFG, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using gfsr_engine = basic_engine<ROCRAND_RNG_PSEUDO_GFSR, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using xorshift128_engine = basic_engine<ROCRAND_RNG_PSEUDO_XORSHIFT128, DefaultSeed>;
template <unsigned long long DefaultSeed = ROCRAND_MRG31K3P_DEFAULT_SEED>
using mrg31k3p_engine = basic_engine<ROCRAND_RNG_PSEUDO_MRG31K3P, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using mt19937_engine = basic_engine<ROCRAND_RNG_PSEUDO_MT19937, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using threefry2x32_20_engine = basic_engine<ROCRAND_RNG_PSEUDO_THREEFRY2_32_20, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using threefry2x64_20_engine = basic_engine<ROCRAND_RNG_PSEUDO_THREEFRY2_64_20, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using threefry4x32_20_engine = basic_engine<ROCRAND_RNG_PSEUDO_THREEFRY4_32_20, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using threefry4x64_20_engine = basic_engine<ROCRAND_RNG_PSEUDO_THREEFRY4_64_20, DefaultSeed>;
template <unsigned int DefaultNumDimensions = 1>
using scrambled_sobol32_engine =
    basic_engine<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, DefaultNumDimensions, true>;
template <unsigned int DefaultNumDimensions = 1>
using sobol64_engine = basic_engine<ROCRAND_RNG_QUASI_SOBOL64, DefaultNumDimensions, true>;
template <unsigned int DefaultNumDimensions = 1>
using scrambled_sobol64_engine =
    basic_engine<ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64, DefaultNumDimensions, true>;
template <unsigned long long DefaultSeed = 0>
using pcg64dxsm_engine = basic_engine<ROCRAND_RNG_PSEUDO_PCG64_DXSM, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using philox4x32_7_engine = basic_engine<ROCRAND_RNG_PSEUDO_PHILOX4_32_7, DefaultSeed>;
template <unsigned long long DefaultSeed = 0>
using xoshiro256pp_engine = basic_engine<ROCRAND_RNG_PSEUDO_XOSHIRO256PP, DefaultSeed>;
template <unsigned int DefaultNumDimensions = 1>
using owen_sobol32_engine =
    basic_engine<ROCRAND_RNG_QUASI_OWEN_SOBOL32, DefaultNumDimensions, true>;
template <unsigned int DefaultNumDimensions = 1>
using owen_sobol64_engine =
    basic_engine<ROCRAND_RNG_QUASI_OWEN_SOBOL64, DefaultNumDimensions, true>;

using philox4x32_10 = philox4x32_10_engine<>;
using xorwow = xorwow_engine<>;
using mrg32k3a = mrg32k3a_engine<>;
using mtgp32 = mtgp32_engine<>;
using sobol32 = sobol32_engine<>;
using alfg = alfg_engine<>;
using gfsr = gfsr_engine<>;
using xorshift128 = xorshift128_engine<>;
using mrg31k3p = mrg31k3p_engine<>;
using mt19937 = mt19937_engine<>;
using threefry2x32 = threefry2x32_20_engine<>;
using threefry2x64 = threefry2x64_20_engine<>;
using threefry4x32 = threefry4x32_20_engine<>;
using threefry4x64 = threefry4x64_20_engine<>;
using scrambled_sobol32 = scrambled_sobol32_engine<>;
using sobol64 = sobol64_engine<>;
using scrambled_sobol64 = scrambled_sobol64_engine<>;
using lfsr113 = lfsr113_engine<>;
using pcg64dxsm = pcg64dxsm_engine<>;
using philox4x32_7 = philox4x32_7_engine<>;
using xoshiro256pp = xoshiro256pp_engine<>;
using owen_sobol32 = owen_sobol32_engine<>;
using owen_sobol64 = owen_sobol64_engine<>;

using default_random_engine = xorwow;
using random_device = std::random_device;

}  // namespace rocrand_cpp
