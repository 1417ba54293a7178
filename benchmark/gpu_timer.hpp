#pragma once

#include <benchmark/benchmark.h>
#include <crossrand/runtime.h>

#include <functional>
#include <stdexcept>

namespace bench {

inline void check(hipError_t status) {
    if (status != hipSuccess) throw std::runtime_error(hipGetErrorString(status));
}

/// Times `launch` with device events, after a warm-up. Several launches are queued at a time, so
/// that the device never waits for the host.
inline void time_on_gpu(benchmark::State& state, const std::function<void()>& launch) {
    constexpr int launches = 5;
    hipEvent_t start = nullptr;
    hipEvent_t stop = nullptr;
    check(hipEventCreate(&start));
    check(hipEventCreate(&stop));
    for ([[maybe_unused]] auto iteration : state) {
        launch();
        check(hipEventRecord(start, nullptr));
        for (int i = 0; i < launches; ++i) launch();
        check(hipEventRecord(stop, nullptr));
        check(hipEventSynchronize(stop));
        check(hipGetLastError());
        float milliseconds = 0;
        check(hipEventElapsedTime(&milliseconds, start, stop));
        state.SetIterationTime(milliseconds * 1e-3 / launches);
    }
    check(hipEventDestroy(start));
    check(hipEventDestroy(stop));
}

template <class Run>
void add_gpu_benchmark(const std::string& name, Run run) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseManualTime()
        ->Iterations(4)
        ->Unit(benchmark::kMicrosecond);
}

}  // namespace bench
