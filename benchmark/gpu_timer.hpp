#pragma once

#include <benchmark/benchmark.h>
#include <crossrand/runtime.h>

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace bench {

inline void check(hipError_t status) {
    if (status != hipSuccess) throw std::runtime_error(hipGetErrorString(status));
}

/// Reports the median of what `seconds()` returns, which a stray pause of the host cannot move.
inline void report_median(benchmark::State& state, size_t runs,
                          const std::function<double()>& seconds) {
    std::vector<double> times(runs);
    for ([[maybe_unused]] auto iteration : state) {
        std::generate(times.begin(), times.end(), seconds);
        std::sort(times.begin(), times.end());
        state.SetIterationTime(times[runs / 2]);
    }
}

/// Times `launch` with device events, after a warm-up. Several launches are queued at a time, so
/// the result is the host's time a call or the device's, whichever is longer.
inline void time_on_gpu(
    benchmark::State& state, const std::function<void()>& launch, int launches = 5,
    const std::function<void()>& rewind = [] {}) {
    hipEvent_t start = nullptr;
    hipEvent_t stop = nullptr;
    check(hipEventCreate(&start));
    check(hipEventCreate(&stop));
    report_median(state, 5, [&] {
        rewind();
        launch();
        check(hipEventRecord(start, nullptr));
        for (int i = 0; i < launches; ++i) launch();
        check(hipEventRecord(stop, nullptr));
        check(hipEventSynchronize(stop));
        check(hipGetLastError());
        float milliseconds = 0;
        check(hipEventElapsedTime(&milliseconds, start, stop));
        return milliseconds * 1e-3 / launches;
    });
    check(hipEventDestroy(start));
    check(hipEventDestroy(stop));
}

template <class Run>
void add_gpu_benchmark(const std::string& name, Run run, int repetitions = 1) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseManualTime()
        ->Iterations(1)
        ->Repetitions(repetitions)
        ->Unit(benchmark::kMicrosecond);
}

}  // namespace bench
