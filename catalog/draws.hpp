// Every distribution and type behind one run-time interface, for the tests, the benchmarks and
// the command line.
#pragma once

#include <functional>
#include <stdexcept>

#include "cases.hpp"

namespace catalog {

struct draw {
    std::string name;
    crossrand_distribution kind;
    crossrand_type type;
    size_t value_bytes;
    std::function<void(rocrand_cpp::any_engine&, void*, size_t)> fill;
    /// The values in one draw. A count is a multiple of it.
    size_t width = 1;

    void discard(rocrand_cpp::any_engine& engine, unsigned long long count) const {
        rocrand_cpp::check(crossrand_discard(engine.handle(), kind, count));
    }

    /// False for 64-bit words from a 32-bit engine. A quasi-random one suits no rejection, and only
    /// vectors as wide as its points.
    bool suits(const rocrand_cpp::any_engine& engine) const {
        crossrand_settings settings{};
        rocrand_cpp::check(crossrand_get_settings(engine.handle(), &settings));
        const bool is_quasi = rocrand_cpp::engine_info{"", settings.type}.is_quasi_random();
        if (is_quasi && width != 1 && width != settings.dimensions) return false;
        return crossrand_discard(engine.handle(), kind, 0) == ROCRAND_STATUS_SUCCESS;
    }
};

template <class Distribution>
draw draw_of(const std::string& name, Distribution distribution) {
    using value = typename Distribution::result_type;
    return {name, distribution.kind(), rocrand_cpp::detail::type_of<value>(), sizeof(value),
            [distribution](rocrand_cpp::any_engine& engine, void* output, size_t count) {
                distribution(engine, static_cast<value*>(output), count);
            }};
}

/// It serves every back end, so a case with lists copies them at each fill.
inline draw draw_of(const described_case& given) {
    using rocrand_cpp::any_distribution;
    const any_distribution on_cpu(rocrand_cpp::backend::cpu, given.number, given.type,
                                  given.values);
    const auto fill = [given](rocrand_cpp::any_engine& engine, void* output, size_t count) {
        any_distribution(engine.where(), given.number, given.type, given.values)(engine, output,
                                                                                 count);
    };
    return {given.name, on_cpu.kind(), given.type, rocrand_cpp::size_of(given.type),
            fill,       on_cpu.width()};
}

inline std::vector<draw> draws_of(const std::vector<described_case>& cases) {
    std::vector<draw> draws;
    draws.reserve(cases.size());
    for (const described_case& given : cases) draws.push_back(draw_of(given));
    return draws;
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

/// The distributions that rocRAND lacks. A call may be cut at any value.
inline std::vector<draw> sampler_draws() { return draws_of(value_cases()); }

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
    static const std::vector<draw> lists[] = {draws_for({"", ROCRAND_RNG_QUASI_SOBOL64}),
                                              sampler_draws()};
    for (const std::vector<draw>& list : lists) {
        for (const draw& candidate : list) {
            if (candidate.name == name) return candidate;
        }
    }
    throw std::invalid_argument("no distribution " + name);
}

inline bool has_gpu() {
    return rocrand_cpp::resolve(rocrand_cpp::backend::automatic) == rocrand_cpp::backend::gpu;
}

}  // namespace catalog
