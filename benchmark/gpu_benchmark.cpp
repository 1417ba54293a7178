// Every engine, distribution and type on the GPU, beside the vendor's library and a plain store.
#include <array>
#include <chrono>
#include <iostream>

#include "../catalog/draws.hpp"
#include "gpu_timer.hpp"
#include "rival.hpp"

namespace bench {

void add_store_ceiling(void* output, size_t bytes);
void add_in_kernel();
void add_qmc(void* output);
void add_samplers(void* output);

namespace {

constexpr size_t fill_bytes = size_t{1} << 30;
constexpr unsigned sobol_dimensions = 128;

using maker = std::function<generator()>;

/// Timed with every engine, as rocRAND's own are, and beside the vendor's normals.
constexpr std::array<std::pair<const char*, const char*>, 3> gaussians{
    {{"gaussian_float", "normal_float"},
     {"gaussian_double", "normal_double"},
     {"log_gaussian_float", "lognormal_float"}}};

std::string nearest_in_rival(const std::string& distribution) {
    for (const auto& [ours, theirs] : gaussians) {
        if (distribution == ours) return theirs;
    }
    return distribution;
}

/// Adds `run(state, make)` for this library, and for each of the vendor's orderings.
void add_for_each_library(const std::string& name, const rocrand_cpp::engine_info& info,
                          const catalog::draw& distribution, unsigned dimensions,
                          const std::function<void(benchmark::State&, const maker&)>& run,
                          int repetitions = 1) {
    const std::string rivals_name = nearest_in_rival(distribution.name);
    const auto add = [&](const std::string& library, const maker& make) {
        add_gpu_benchmark(
            name + "/" + library, [=](benchmark::State& state) { run(state, make); }, repetitions);
    };
    add("crossrand", [=]() -> generator {
        const auto engine = std::make_shared<rocrand_cpp::any_engine>(
            catalog::seeded(rocrand_cpp::backend::gpu, info, 0, dimensions));
        return {[=](void* to, size_t count) { distribution.fill(*engine, to, count); },
                [=](unsigned long long seed) { engine->seed(seed); }};
    });
    for (const std::string& ordering : rival_orderings()) {
        const maker make = [=] { return make_rival(ordering, info.name, dimensions, rivals_name); };
        if (make().fill) add(ordering, make);
    }
}

void add_fill(const std::string& name, const rocrand_cpp::engine_info& info,
              const catalog::draw& distribution, void* output, size_t count,
              unsigned dimensions = sobol_dimensions) {
    count -= count % dimensions;
    // The host's time, which drifts, is most of a small fill's.
    const bool is_small = count < 1 << 22;
    add_for_each_library(
        name, info, distribution, dimensions,
        [=](benchmark::State& state, const maker& make) {
            const generator made = make();
            // sobol32 would run out of points.
            const auto rewind = [&] {
                if (info.is_quasi_random()) made.reseed(0);
            };
            time_on_gpu(
                state, [&] { made.fill(output, count); }, count < 1 << 26 ? 50 : 5, rewind);
            state.SetBytesProcessed(static_cast<int64_t>(count * distribution.value_bytes));
        },
        is_small ? 15 : 1);
}

size_t free_device_bytes() {
    size_t free = 0;
    size_t total = 0;
    check(hipMemGetInfo(&free, &total));
    return free;
}

/// The host's time from calling `prepare` to holding 1024 values from the generator that it
/// returns.
void time_first_values(benchmark::State& state, const maker& prepare, void* output) {
    report_median(state, 21, [&] {
        check(hipDeviceSynchronize());
        const auto start = std::chrono::steady_clock::now();
        const filler fill = prepare().fill;
        fill(output, 1024);
        check(hipDeviceSynchronize());
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
}

/// What a generator holds after a full fill. The driver counts in pages of 2 MiB, so many are
/// measured together.
double device_bytes_of(const maker& make, void* output, size_t count) {
    std::vector<filler> generators(32);
    const size_t before = free_device_bytes();
    for (filler& fill : generators) (fill = make().fill)(output, count);
    check(hipDeviceSynchronize());
    return static_cast<double>(before - free_device_bytes()) / 32;
}

void add_starts(const rocrand_cpp::engine_info& info, void* output) {
    const catalog::draw distribution = catalog::draw_named("uniform_float");
    add_for_each_library("start/" + info.name + "/new", info, distribution, sobol_dimensions,
                         [=](benchmark::State& state, const maker& make) {
                             make().fill(output, fill_bytes / 4);
                             time_first_values(state, make, output);
                             state.counters["device_bytes"] =
                                 device_bytes_of(make, output, fill_bytes / 4);
                         });
    if (info.is_quasi_random()) return;
    add_for_each_library("start/" + info.name + "/reseeded", info, distribution, 1,
                         [=](benchmark::State& state, const maker& make) {
                             const generator made = make();
                             unsigned long long seed = 0;
                             time_first_values(
                                 state, [&] { return made.reseed(++seed), made; }, output);
                         });
}

void add_sweeps(const char* engine, const char* distribution_name, void* output) {
    const catalog::draw distribution = catalog::draw_named(distribution_name);
    const rocrand_cpp::engine_info info = rocrand_cpp::engine_named(engine);
    const std::string row = info.name + " " + distribution.name + "/";
    for (const int power : {10, 16, 20, 22, 24, 26}) {
        add_fill("size/" + row + "2^" + std::to_string(power), info, distribution, output,
                 size_t{1} << power);
    }
    if (!info.is_quasi_random()) return;
    for (const unsigned dimensions : {1, 3, 16, 128, 1000, 4096, 20000}) {
        add_fill("dimensions/" + row + std::to_string(dimensions), info, distribution, output,
                 fill_bytes / 4, dimensions);
    }
}

void add_sweeps(void* output) {
    for (const char* engine : {"philox4x32_10", "xoshiro256pp", "xorwow", "mrg32k3a", "mtgp32",
                               "mt19937", "alfg", "gfsr", "sobol32", "sobol64"})
        add_sweeps(engine, "uniform_float", output);
    for (const char* engine : {"philox4x32_10", "sobol32"}) {
        add_sweeps(engine, "normal_float", output);
        add_sweeps(engine, "gaussian_float", output);
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    // 2^20 paths of 256 doubles take twice a fill's bytes.
    rocrand_cpp::buffer<char> output(rocrand_cpp::backend::gpu, 2 * bench::fill_bytes);
    benchmark::AddCustomContext("device", rocrand_cpp::device_name(rocrand_cpp::backend::gpu));
    bench::add_store_ceiling(output.data(), bench::fill_bytes);
    for (const rocrand_cpp::engine_info& info : catalog::all_streams()) {
        std::vector<catalog::draw> draws = catalog::draws_for(info);
        for (const auto& names : bench::gaussians)
            draws.push_back(catalog::draw_named(names.first));
        for (const catalog::draw& distribution : draws) {
            bench::add_fill("fill/" + info.name + "/" + distribution.name, info, distribution,
                            output.data(), bench::fill_bytes / distribution.value_bytes);
        }
        bench::add_starts(info, output.data());
    }
    bench::add_sweeps(output.data());
    bench::add_samplers(output.data());
    bench::add_qmc(output.data());
    bench::add_in_kernel();
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::cerr << "ERROR: " << error.what() << '\n';
    return 1;
}
