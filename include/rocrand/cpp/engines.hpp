#pragma once

#include <array>
#include <limits>
#include <memory>
#include <random>
#include <vector>

#include "../rocrand_seeds.h"
#include "backend.hpp"

namespace rocrand_cpp {

/// An engine chosen at run time, and the base of the named ones. It owns a generator of the C API,
/// whose header describes each setting. It moves, but never copies.
class any_engine {
public:
    using result_type = unsigned int;
    using seed_type = unsigned long long;
    using offset_type = unsigned long long;
    using order_type = rocrand_ordering;
    using dimensions_num_type = unsigned int;

    any_engine(backend where, rocrand_rng_type type) {
        rocrand_generator generator = nullptr;
        check(crossrand_create_generator(&generator, type, static_cast<crossrand_backend>(where)));
        generator_.reset(generator);
    }

    /// Takes `generator` over, and sets it to null.
    explicit any_engine(rocrand_generator& generator) : generator_(generator) {
        if (generator == nullptr) throw error(ROCRAND_STATUS_NOT_CREATED, "the generator is null");
        generator = nullptr;
    }

    void seed(seed_type value) { check(rocrand_set_seed(handle(), value)); }
    /// For alfg and gfsr: the first 127 words of the stream.
    void seed_words(const std::array<unsigned int, 127>& words) {
        check(crossrand_set_seed_words(handle(), words.data(), words.size()));
    }
    void offset(offset_type value) { check(rocrand_set_offset(handle(), value)); }
    void order(order_type value) { check(rocrand_set_ordering(handle(), value)); }
    void stream(hipStream_t value) { check(rocrand_set_stream(handle(), value)); }
    void workers(unsigned int value) { check(crossrand_set_workers(handle(), value)); }
    void dimensions(dimensions_num_type value) {
        check(rocrand_set_quasi_random_generator_dimensions(handle(), value));
    }

    void operator()(result_type* output, size_t size) {
        check(rocrand_generate(handle(), output, size));
    }

    /// Leaves the engine as drawing `count` values from `distribution` would.
    template <class Distribution>
    void discard(const Distribution& /*distribution*/, unsigned long long count) {
        check(crossrand_discard(handle(), Distribution::kind(), count));
    }

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    rocrand_generator handle() const noexcept { return generator_.get(); }

private:
    struct destroy {
        void operator()(rocrand_generator generator) const noexcept {
            rocrand_destroy_generator(generator);
        }
    };

    std::unique_ptr<rocrand_generator_base_type, destroy> generator_;
};

struct engine_info {
    std::string name;
    rocrand_rng_type type;

    bool is_quasi_random() const { return type / 100 == ROCRAND_RNG_QUASI_DEFAULT / 100; }
};

inline std::vector<engine_info> all_engines() {
    std::vector<engine_info> engines;
    rocrand_rng_type type = ROCRAND_RNG_PSEUDO_DEFAULT;
    while (const char* name = crossrand_get_engine(engines.size(), &type)) {
        engines.push_back({name, type});
    }
    return engines;
}

/// A named engine. Its first argument is the seed or, if it is quasi-random, the dimensions.
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi = false>
class basic_engine : public any_engine {
public:
    static constexpr seed_type default_seed = Quasi ? 0 : Default;
    static constexpr dimensions_num_type default_num_dimensions = Quasi ? Default : 1;
    static constexpr order_type default_order =
        Quasi ? ROCRAND_ORDERING_QUASI_DEFAULT : ROCRAND_ORDERING_PSEUDO_DEFAULT;

    basic_engine(unsigned long long first = Default, offset_type offset_value = 0,
                 order_type order_value = default_order)
        : basic_engine(backend::standard, first, offset_value, order_value) {}

    /// The form that mtgp32, which has no offset, has in rocRAND.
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

    explicit basic_engine(rocrand_generator& generator) : any_engine(generator) {}

    static constexpr rocrand_rng_type type() { return Type; }
};

#if __cplusplus < 201703L
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi>
constexpr unsigned long long basic_engine<Type, Default, Quasi>::default_seed;
template <rocrand_rng_type Type, unsigned long long Default, bool Quasi>
constexpr unsigned int basic_engine<Type, Default, Quasi>::default_num_dimensions;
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

using philox4x32_10 = philox4x32_10_engine<>;
using xorwow = xorwow_engine<>;
using mrg32k3a = mrg32k3a_engine<>;
using mtgp32 = mtgp32_engine<>;
using sobol32 = sobol32_engine<>;
using alfg = alfg_engine<>;
using gfsr = gfsr_engine<>;
using xorshift128 = xorshift128_engine<>;

using default_random_engine = xorwow;
using random_device = std::random_device;

}  // namespace rocrand_cpp
