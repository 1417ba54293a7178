// Every distribution and type behind one run-time interface, for the tests and the benchmarks.
#pragma once

#include <functional>
#include <rocrand.hpp>
#include <string>
#include <vector>

namespace support {

struct draw {
    std::string name;
    crossrand_distribution kind;
    size_t value_bytes;
    std::function<void(rocrand_cpp::any_engine&, void*, size_t)> fill;

    void discard(rocrand_cpp::any_engine& engine, unsigned long long count) const {
        rocrand_cpp::check(crossrand_discard(engine.handle(), kind, count));
    }
};

template <class Distribution>
draw draw_of(const std::string& name, Distribution distribution) {
    using value = typename Distribution::result_type;
    return {name, Distribution::kind(), sizeof(value),
            [distribution](rocrand_cpp::any_engine& engine, void* output, size_t count) {
                distribution(engine, static_cast<value*>(output), count);
            }};
}

/// Normals have the given mean and deviation.
inline std::vector<draw> all_draws(float mean = 0, float stddev = 1) {
    using namespace rocrand_cpp;
    return {
        draw_of("bits8", uniform_int_distribution<unsigned char>()),
        draw_of("bits16", uniform_int_distribution<unsigned short>()),
        draw_of("bits32", uniform_int_distribution<unsigned int>()),
        draw_of("uniform_half", uniform_real_distribution<half>()),
        draw_of("uniform_float", uniform_real_distribution<float>()),
        draw_of("uniform_double", uniform_real_distribution<double>()),
        draw_of("normal_half", normal_distribution<half>(mean, stddev)),
        draw_of("normal_float", normal_distribution<float>(mean, stddev)),
        draw_of("normal_double", normal_distribution<double>(mean, stddev)),
        draw_of("lognormal_half", lognormal_distribution<half>(mean, stddev)),
        draw_of("lognormal_float", lognormal_distribution<float>(mean, stddev)),
        draw_of("lognormal_double", lognormal_distribution<double>(mean, stddev)),
        draw_of("poisson_10", poisson_distribution<>(10)),
        draw_of("poisson_1e5", poisson_distribution<>(1e5)),
    };
}

/// Those above, and 64-bit integers if the engine has them.
inline std::vector<draw> draws_for(const rocrand_cpp::engine_info& info, float mean = 0,
                                   float stddev = 1) {
    std::vector<draw> draws = all_draws(mean, stddev);
    if (info.has_wide_words()) {
        draws.push_back(
            draw_of("bits64", rocrand_cpp::uniform_int_distribution<unsigned long long>()));
    }
    return draws;
}

/// Every engine, then cuRAND's streams under names of their own.
inline std::vector<rocrand_cpp::engine_info> all_streams() {
    std::vector<rocrand_cpp::engine_info> streams = rocrand_cpp::all_engines();
    streams.insert(streams.end(), {{"curand_philox", ROCRAND_RNG_PSEUDO_PHILOX4_32_10},
                                   {"curand_xorwow", ROCRAND_RNG_PSEUDO_XORWOW},
                                   {"curand_mrg32k3a", ROCRAND_RNG_PSEUDO_MRG32K3A},
                                   {"curand_mrg32k3a_legacy", ROCRAND_RNG_PSEUDO_MRG32K3A}});
    return streams;
}

inline rocrand_cpp::any_engine seeded(rocrand_cpp::backend where,
                                      const rocrand_cpp::engine_info& info, unsigned long long seed,
                                      unsigned dimensions = 1) {
    rocrand_cpp::any_engine engine(where, info.type);
    engine.seed(seed);
    if (info.is_quasi_random()) engine.dimensions(dimensions);
    if (info.name.rfind("curand_", 0) == 0) {
        engine.order(info.name.find("legacy") != std::string::npos
                         ? CROSSRAND_ORDERING_CURAND_LEGACY
                         : CROSSRAND_ORDERING_CURAND_DEFAULT);
    }
    return engine;
}

inline draw draw_named(const std::string& name) {
    for (const draw& candidate : draws_for({"", ROCRAND_RNG_QUASI_SOBOL64})) {
        if (candidate.name == name) return candidate;
    }
    throw std::invalid_argument("no distribution " + name);
}

inline bool has_gpu() {
    return rocrand_cpp::resolve(rocrand_cpp::backend::automatic) == rocrand_cpp::backend::gpu;
}

}  // namespace support
