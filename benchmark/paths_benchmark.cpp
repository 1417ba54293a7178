// Brownian paths of 256 steps on one CPU thread, beside QuantLib's where that is installed.
#include <benchmark/benchmark.h>

#include "../catalog/draws.hpp"

#ifdef CROSSRAND_WITH_QUANTLIB
#include <ql/math/randomnumbers/rngtraits.hpp>
#include <ql/methods/montecarlo/brownianbridge.hpp>
#endif

namespace {

using rocrand_cpp::construction;

constexpr size_t steps = 256;
constexpr size_t paths = 1 << 14;

template <class Real, class Fill>
void time_fills(benchmark::State& state, Fill fill) {
    std::vector<Real> output(paths * steps);
    for ([[maybe_unused]] auto iteration : state) {
        fill(output.data());
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(output.size()));
}

template <class Real>
void add_ours(const std::string& name, const char* engine_name, construction by) {
    benchmark::RegisterBenchmark((name + "/" + engine_name).c_str(), [=](benchmark::State& state) {
        auto engine = catalog::seeded(rocrand_cpp::backend::cpu,
                                      rocrand_cpp::engine_named(engine_name), 1, steps);
        engine.workers(1);
        const rocrand_cpp::brownian_motion<Real> motion(rocrand_cpp::even_times(steps), by);
        time_fills<Real>(state, [&](Real* output) { motion(engine, output, paths); });
    });
}

#ifdef CROSSRAND_WITH_QUANTLIB
/// What its PathGenerator does before the process's own steps, with nothing copied in between.
template <class Policy>
void quantlib(benchmark::State& state) {
    const auto normals = Policy::make_sequence_generator(steps, 1);
    const QuantLib::BrownianBridge bridge(rocrand_cpp::even_times(steps));
    time_fills<double>(state, [&](double* output) {
        for (size_t path = 0; path < paths; ++path) {
            const std::vector<double>& next = normals.nextSequence().value;
            bridge.transform(next.begin(), next.end(), output + path * steps);
        }
    });
}
BENCHMARK(quantlib<QuantLib::LowDiscrepancy>)->Name("bridge_double/QuantLib_sobol");
BENCHMARK(quantlib<QuantLib::PseudoRandom>)->Name("bridge_double/QuantLib_mt19937");
#endif

}  // namespace

int main(int argc, char** argv) {
    for (const char* engine : {"scrambled_sobol32", "owen_sobol32", "philox4x32_10"}) {
        add_ours<double>("bridge_double", engine, construction::bridge);
        add_ours<float>("bridge_float", engine, construction::bridge);
    }
    add_ours<double>("steps_double", "scrambled_sobol32", construction::steps);
    add_ours<double>("pca_double", "scrambled_sobol32", construction::pca);
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
