// The device headers under NVRTC or hipRTC, with no include path but ours. It needs no GPU.
#include <crossrand/runtime.h>
#include <gtest/gtest.h>

#ifdef CROSSRAND_RUNTIME_CUDA
#include <nvrtc.h>
#define RTC(name) nvrtc##name
#define ARCHITECTURE "--gpu-architecture=compute_90"
#else
#include <hip/hiprtc.h>
#define RTC(name) hiprtc##name
#define ARCHITECTURE "--gpu-architecture=gfx90a"
#endif

namespace {

const char* const source = R"(
#include <rocrand_mtgp32_11213.h>
#include <rocrand_normal.h>
#include <compat/curand/curand_kernel.h>
#include <compat/hiprand/hiprand_kernel.h>
#include <crossrand/qmc.hpp>
#include "support/exercise_distributions.hpp"

__device__ hiprandState states[64];
__device__ curandStateMRG32k3a_t other_states[64];

extern "C" __global__ void kernel(rocrand_discrete_distribution tables, unsigned* words,
                                  rocrand_state_mtgp32* block) {
    support::exercise<rocrand_state_philox4x32_10>(threadIdx.x, tables, words);
    support::exercise<rocrand_state_mrg32k3a>(threadIdx.x, tables, words + 256);
    support::exercise_distributions(threadIdx.x, words + 768);
    hiprand_init(1, threadIdx.x, 0, &states[threadIdx.x]);
    words[514] = hiprand(&states[threadIdx.x]) + curand(&other_states[threadIdx.x]);
    words[515] = crossrand::sobol_sequence<>(crossrand::scramble::owen, 1).coordinate(threadIdx.x, 5);
    words[513] = crossrand::random_key(1).fold("kick", threadIdx.x)();
    words[512] = rocrand(block) + crossrand::xorwow(1, threadIdx.x)() + crossrand::alfg(threadIdx.x)();
})";

TEST(RuntimeCompiler, CompilesTheDeviceHeaders) {
    RTC(Program) program = nullptr;
    ASSERT_EQ(RTC(CreateProgram)(&program, source, "kernel.cpp", 0, nullptr, nullptr), 0);
    const char* options[] = {ARCHITECTURE, "-std=c++17", "-I" CROSSRAND_SOURCE "/include",
                             "-I" CROSSRAND_SOURCE "/include/rocrand",
                             "-I" CROSSRAND_SOURCE "/test"};
    const int status = RTC(CompileProgram)(program, std::size(options), options);
    size_t size = 0;
    RTC(GetProgramLogSize)(program, &size);
    std::string log(size + 1, '\0');
    RTC(GetProgramLog)(program, log.data());
    EXPECT_EQ(status, 0) << log;
    RTC(DestroyProgram)(&program);
}

}  // namespace
