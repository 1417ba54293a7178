#pragma once

#include <random>
#include <type_traits>

#include "../rocrand_seeds.h"
#include "any_engine.hpp"

namespace rocrand_cpp {

/// A named engine. Its first argument is the seed or, if it is quasi-random, the dimensions.
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi = false>
class basic_engine : public any_engine {
public:
    using result_type =
        typename std::conditional<has_wide_words(Type), unsigned long long, unsigned int>::type;

    static constexpr seed_type default_seed = Quasi ? 0 : Default;
    static constexpr dimensions_num_type default_num_dimensions = Quasi ? Default : 1;
    static constexpr order_type default_order =
        Quasi ? ROCRAND_ORDERING_QUASI_DEFAULT : ROCRAND_ORDERING_PSEUDO_DEFAULT;

    /// On the GPU in a GPU build, else on the CPU.
    basic_engine(unsigned long long first = Default, offset_type offset_value = 0,
                 order_type order_value = default_order)
        : basic_engine(backend::standard, first, offset_value, order_value) {}

    /// The form that rocRAND has for the engines without an offset.
    basic_engine(unsigned long long first, order_type order_value)
        : basic_engine(first, 0, order_value) {}

    explicit basic_engine(backend where, unsigned long long first = Default,
                          offset_type offset_value = 0, order_type order_value = default_order)
        : any_engine(where, Type) {
        order(order_value);
        if (offset_value != 0) offset(offset_value);
        if (!Quasi) {
            seed(first);
        } else if (first > std::numeric_limits<dimensions_num_type>::max()) {
            throw error(ROCRAND_STATUS_OUT_OF_RANGE, std::to_string(first) + " dimensions");
        } else {
            dimensions(static_cast<dimensions_num_type>(first));
        }
    }

    /// Takes `generator` over, and sets it to null.
    explicit basic_engine(rocrand_generator& generator) : any_engine(generator) {}

    basic_engine copy(backend where = backend::standard) const {
        rocrand_generator generator = copied_generator(where);
        return basic_engine(generator);
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    static constexpr rocrand_rng_type type() { return Type; }
};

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

using default_random_engine = xorwow;
using random_device = std::random_device;

}  // namespace rocrand_cpp
