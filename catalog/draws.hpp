// Every distribution and type behind one run-time interface, for the tests, the benchmarks and
// the command line.
#pragma once

#include <cstdint>
#include <functional>
#include <rocrand.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace catalog {

struct draw {
    std::string name;
    crossrand_distribution kind;
    crossrand_type type;
    size_t value_bytes;
    std::function<void(rocrand_cpp::any_engine&, void*, size_t)> fill;

    void discard(rocrand_cpp::any_engine& engine, unsigned long long count) const {
        rocrand_cpp::check(crossrand_discard(engine.handle(), kind, count));
    }

    /// False for 64-bit words from a 32-bit engine, and for rejection from a quasi-random one.
    bool suits(const rocrand_cpp::any_engine& engine) const {
        return crossrand_discard(engine.handle(), kind, 0) == ROCRAND_STATUS_SUCCESS;
    }
};

template <class Distribution>
draw draw_of(const std::string& name, Distribution distribution) {
    using value = typename Distribution::result_type;
    return {name, Distribution::kind(), rocrand_cpp::detail::type_of<value>(), sizeof(value),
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

/// The distributions that rocRAND lacks, with one set of parameters for a call.
inline std::vector<draw> sampler_draws() {
    using namespace rocrand_cpp;
    std::vector<draw> draws = {
        draw_of("integers_int8", integer_distribution<int8_t>(-100, 99)),
        draw_of("integers_uint16", integer_distribution<uint16_t>(1, 60000)),
        draw_of("integers_int32", integer_distribution<int32_t>(0, 999)),
        draw_of("integers_int64", integer_distribution<int64_t>(0, 999)),
        draw_of("integers_uint64", integer_distribution<uint64_t>(5, 3ULL << 62)),
        draw_of("interval_half", interval_distribution<half>(-1, 3)),
        draw_of("interval_bfloat16", interval_distribution<bfloat16>(0, 1, CROSSRAND_OPEN_OPEN)),
        draw_of("uniform_bfloat16", uniform_real_distribution<bfloat16>()),
        draw_of("normal_bfloat16", normal_distribution<bfloat16>(0.25F, 1.5F)),
        draw_of("lognormal_bfloat16", lognormal_distribution<bfloat16>(0.25F, 1.5F)),
        draw_of("bernoulli", bernoulli_distribution<>(0.3)),
        draw_of("packed_bernoulli", packed_bernoulli_distribution<>(0.3)),
        draw_of("binomial_20", binomial_distribution<>(20, 0.7)),
        draw_of("binomial_100", binomial_distribution<>(100, 0.3)),
        draw_of("geometric_uint32", geometric_distribution<>(0.1)),
        draw_of("geometric_uint64", geometric_distribution<uint64_t>(1e-12)),
    };
    const auto add_reals = [&draws](auto zero, const std::string& type) {
        using T = decltype(zero);
        draws.insert(
            draws.end(),
            {
                draw_of("interval" + type,
                        interval_distribution<T>(-0.1, 3, CROSSRAND_OPEN_CLOSED)),
                draw_of("exponential" + type, exponential_distribution<T>(1.5)),
                draw_of("gamma" + type, gamma_distribution<T>(2.5, 3)),
                draw_of("small_gamma" + type, gamma_distribution<T>(0.01, 1)),
                draw_of("beta" + type, beta_distribution<T>(0.5, 3)),
                draw_of("student_t" + type, student_t_distribution<T>(1.5)),
                draw_of("cauchy" + type, cauchy_distribution<T>(1, 2)),
                draw_of("weibull" + type, weibull_distribution<T>(1.5, 2)),
                draw_of("truncated_wide" + type, truncated_normal_distribution<T>(1, 2, -3, 5)),
                draw_of("truncated_narrow" + type, truncated_normal_distribution<T>(1, 2, -1, 0)),
                draw_of("truncated_tail" + type, truncated_normal_distribution<T>(0, 1, 8, 9)),
            });
    };
    add_reals(0.0F, "_float");
    add_reals(0.0, "_double");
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
