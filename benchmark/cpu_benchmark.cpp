// Every engine and distribution on the CPU, beside <random>, Random123, and MKL and cuRAND's host
// generator where they are installed.
#include <Random123/philox.h>
#include <benchmark/benchmark.h>

#include <Random123/boxmuller.hpp>
#include <Random123/uniform.hpp>
#include <iostream>

#include "../catalog/draws.hpp"
#include "rival.hpp"

#ifdef CROSSRAND_WITH_MKL
#include <mkl_vsl.h>
#endif

namespace {
using bench::filler;
using rocrand_cpp::any_engine;
using rocrand_cpp::backend;

constexpr size_t cached_values = 65536;
constexpr size_t threaded_values = 1 << 22;

void add_fill(const std::string& name, const filler& fill, size_t count = cached_values) {
    if (!fill) return;
    benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        rocrand_cpp::buffer<double> output(backend::cpu, count);
        // Enough to seed every strand and touch every page.
        for (int i = 0; i < 4; ++i) fill(output.data(), count);
        for ([[maybe_unused]] auto iteration : state) {
            fill(output.data(), count);
            benchmark::ClobberMemory();
        }
        state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(count));
    })->UseRealTime();
}

filler ours(rocrand_rng_type type, const catalog::draw& distribution, unsigned threads) {
    const auto engine = std::make_shared<any_engine>(backend::cpu, type);
    engine->workers(threads);
    return [=](void* output, size_t count) {
        // A long timing would use up its 2^32 points.
        if (type == ROCRAND_RNG_QUASI_SOBOL32) engine->offset(0);
        distribution.fill(*engine, output, count);
    };
}

template <class Distribution>
filler standard_library(Distribution distribution) {
    return [=, engine = std::mt19937()](void* output, size_t count) mutable {
        auto* const values = static_cast<typename Distribution::result_type*>(output);
        for (size_t i = 0; i < count; ++i) values[i] = distribution(engine);
    };
}

/// `convert` makes 16 bytes of values from one block.
template <class Value, class Convert>
filler random123(Convert convert) {
    return [=, counter = r123::Philox4x32::ctr_type{}](void* output, size_t count) mutable {
        for (size_t i = 0; i < count; i += 16 / sizeof(Value)) {
            convert(r123::Philox4x32()(counter.incr(), {{1, 2}}), static_cast<Value*>(output) + i);
        }
    };
}

void add_header_libraries() {
    using block = r123::Philox4x32::ctr_type;
    add_fill("fill/mt19937/uniform_float/std",
             standard_library(std::uniform_real_distribution<float>()));
    add_fill("fill/mt19937/normal_float/std", standard_library(std::normal_distribution<float>()));
    add_fill("fill/mt19937/normal_double/std",
             standard_library(std::normal_distribution<double>()));
    add_fill("fill/philox4x32_10/uniform_float/random123",
             random123<float>([](block x, float* values) {
                 for (int i = 0; i < 4; ++i) values[i] = r123::u01<float>(x[i]);
             }));
    add_fill("fill/philox4x32_10/normal_float/random123",
             random123<float>([](block x, float* values) {
                 for (int i = 0; i < 4; i += 2) {
                     const r123::float2 pair = r123::boxmuller(x[i], x[i + 1]);
                     values[i] = pair.x;
                     values[i + 1] = pair.y;
                 }
             }));
    add_fill("fill/philox4x32_10/normal_double/random123",
             random123<double>([](block x, double* values) {
                 const r123::double2 pair =
                     r123::boxmuller(uint64_t{x[0]} << 32 | x[1], uint64_t{x[2]} << 32 | x[3]);
                 values[0] = pair.x;
                 values[1] = pair.y;
             }));
}

#ifdef CROSSRAND_WITH_MKL
void add_mkl(const std::string& engine, int generator) {
    VSLStreamStatePtr made = nullptr;
    if (vslNewStream(&made, generator, 1) != VSL_STATUS_OK)
        throw std::runtime_error("MKL has no " + engine);
    const std::shared_ptr<void> stream(made, [](void* owned) { vslDeleteStream(&owned); });
    const auto add = [&](const std::string& name, auto function, int method, auto zero) {
        add_fill("fill/" + engine + "/" + name, [=](void* output, size_t count) {
            if (function(method, stream.get(), static_cast<int>(count),
                         static_cast<decltype(zero)*>(output), 0, 1) != VSL_STATUS_OK) {
                throw std::runtime_error("MKL failed at " + name);
            }
        });
    };
    add("uniform_float/mkl", vsRngUniform, VSL_RNG_METHOD_UNIFORM_STD, 0.0F);
    add("uniform_double/mkl", vdRngUniform, VSL_RNG_METHOD_UNIFORM_STD, 0.0);
    for (const auto& [name, method] : {std::pair("boxmuller", VSL_RNG_METHOD_GAUSSIAN_BOXMULLER),
                                       {"boxmuller2", VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2},
                                       {"icdf", VSL_RNG_METHOD_GAUSSIAN_ICDF}}) {
        add(std::string("normal_float/mkl_") + name, vsRngGaussian, method, 0.0F);
        add(std::string("normal_double/mkl_") + name, vdRngGaussian, method, 0.0);
    }
}
#endif

void add_engine(const rocrand_cpp::engine_info& info) {
    for (const catalog::draw& distribution : catalog::all_draws()) {
        const std::string cell = "fill/" + info.name + "/" + distribution.name;
        add_fill(cell + "/crossrand", ours(info.type, distribution, 1));
#ifdef CROSSRAND_WITH_CURAND
        if (info.type == ROCRAND_RNG_PSEUDO_PHILOX4_32_10 ||
            info.type == ROCRAND_RNG_PSEUDO_MRG32K3A) {
            add_fill(cell + "/curand_host",
                     bench::make_rival("curand_host", info.name, 1, distribution.name).fill);
        }
#endif
    }
    for (const unsigned threads : {1, 2}) {
        add_fill("threads/" + info.name + "/" + std::to_string(threads),
                 ours(info.type, catalog::draw_named("lognormal_float"), threads), threaded_values);
    }
    add_fill("one_value/" + info.name, ours(info.type, catalog::draw_named("uniform_float"), 0), 1);
    add_fill(
        "start/" + info.name,
        [type = info.type](void* output, size_t count) {
            any_engine(backend::cpu, type)(static_cast<unsigned*>(output), count);
        },
        1024);
}

/// The cases of the distributions that rocRAND lacks.
void add_samplers() {
    for (const auto& cases : {catalog::value_cases(), catalog::vector_cases()}) {
        for (const catalog::draw& distribution : catalog::draws_of(cases)) {
            add_fill("sampler/" + distribution.name + "/philox4x32_10/crossrand",
                     ours(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, distribution, 1),
                     cached_values - cached_values % distribution.width);
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    benchmark::AddCustomContext("device", rocrand_cpp::device_name(backend::cpu));
    for (const rocrand_cpp::engine_info& info : rocrand_cpp::all_engines()) add_engine(info);
    add_samplers();
    add_header_libraries();
#ifdef CROSSRAND_WITH_MKL
    add_mkl("philox4x32_10", VSL_BRNG_PHILOX4X32X10);
    add_mkl("mrg32k3a", VSL_BRNG_MRG32K3A);
#endif
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::cerr << "ERROR: " << error.what() << '\n';
    return 1;
}
