// Every engine, distribution and type on the GPU, beside the vendor's library and a plain store.
#include <chrono>
#include <iostream>

#include "../catalog/draws.hpp"
#include "gpu_timer.hpp"
#include "rival.hpp"

namespace bench {

void add_store_ceiling(void* output, size_t bytes);
void add_in_kernel();
void add_samplers(void* output);

namespace {

constexpr size_t fill_bytes = size_t{1} << 30;
constexpr unsigned sobol_dimensions = 128;

using maker = std::function<filler()>;

void time_fill(benchmark::State& state, const maker& make, void* output, size_t value_bytes) {
    const filler fill = make();
    time_on_gpu(state, [&] { fill(output, fill_bytes / value_bytes); });
    state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(fill_bytes));
}

size_t free_device_bytes() {
    size_t free = 0;
    size_t total = 0;
    check(hipMemGetInfo(&free, &total));
    return free;
}

/// From no generator to 1024 values; and the device memory that one holds after a full fill.
void time_start(benchmark::State& state, const maker& make, void* output, size_t value_bytes) {
    make()(output, fill_bytes / value_bytes);
    for ([[maybe_unused]] auto iteration : state) {
        check(hipDeviceSynchronize());
        const auto start = std::chrono::steady_clock::now();
        const filler fill = make();
        fill(output, 1024);
        check(hipDeviceSynchronize());
        state.SetIterationTime(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }

    // The driver counts in pages of 2 MiB, so many generators are measured together.
    std::vector<filler> generators(64);
    const size_t before = free_device_bytes();
    for (filler& fill : generators) (fill = make())(output, fill_bytes / value_bytes);
    check(hipDeviceSynchronize());
    state.counters["device_bytes"] = static_cast<double>(before - free_device_bytes()) / 64;
}

void add_cell(const rocrand_cpp::engine_info& info, const catalog::draw& law, void* output) {
    std::vector<std::pair<std::string, maker>> libraries = {
        {"crossrand", [=] {
             const auto engine = std::make_shared<rocrand_cpp::any_engine>(
                 catalog::seeded(rocrand_cpp::backend::gpu, info, 0, sobol_dimensions));
             return [=](void* to, size_t count) { law.fill(*engine, to, count); };
         }}};
    for (const std::string& ordering : rival_orderings()) {
        const maker make = [=] {
            return make_rival(ordering, info.name, sobol_dimensions, law.name);
        };
        if (make()) libraries.emplace_back(ordering, make);
    }
    for (const auto& [library, make] : libraries) {
        const std::string name = info.name + "/" + law.name + "/" + library;
        add_gpu_benchmark("fill/" + name, [=, make = make](benchmark::State& state) {
            time_fill(state, make, output, law.value_bytes);
        });
        if (law.kind != (info.has_wide_words() ? CROSSRAND_BITS_64 : CROSSRAND_BITS_32)) continue;
        add_gpu_benchmark("start/" + name, [=, make = make](benchmark::State& state) {
            time_start(state, make, output, law.value_bytes);
        });
    }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
    rocrand_cpp::buffer<char> output(rocrand_cpp::backend::gpu, bench::fill_bytes);
    benchmark::AddCustomContext("device", rocrand_cpp::device_name(rocrand_cpp::backend::gpu));
    bench::add_store_ceiling(output.data(), output.size());
    for (const rocrand_cpp::engine_info& info : catalog::all_streams()) {
        for (const catalog::draw& law : catalog::draws_for(info))
            bench::add_cell(info, law, output.data());
    }
    bench::add_samplers(output.data());
    bench::add_in_kernel();
    benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
    std::cerr << "ERROR: " << error.what() << '\n';
    return 1;
}
