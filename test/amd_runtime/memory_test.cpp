// Kinds of memory, a second runtime, resets, and the end of the program.
#include <dlfcn.h>

#include "fixture.hpp"

namespace {
using namespace support;
using Memory = AmdRuntime;

TEST_F(Memory, EachKindThatAGpuCanWriteIsAccepted) {
    any_engine engine = warm_engine();
    constexpr size_t size = count * sizeof(float);
    std::array<float*, 4> kinds{};
    std::vector<float> registered(count);
    EXPECT_HIP(hipHostMalloc(&kinds[0], size));
    EXPECT_HIP(hipMallocManaged(&kinds[1], size));
    EXPECT_HIP(hipMallocAsync(&kinds[2], size, nullptr));
    EXPECT_HIP(hipHostRegister(kinds[3] = registered.data(), size, 0));
    for (float* memory : kinds) draw_into(memory, engine);
    EXPECT_EQ(finish().kernels.size(), kinds.size());
    EXPECT_HIP(hipHostUnregister(registered.data()));
}

TEST_F(Memory, AHostAddressThatAGpuCannotWriteIsRefused) {
    any_engine engine = warm_engine();
    std::vector<float> host(count);
    const auto draw_to_host = [&] { draw_into(host.data(), engine); };
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "needs a host generator", draw_to_host);

    stand_in::move_registered_memory(true);
    EXPECT_HIP(hipHostRegister(host.data(), count * sizeof(float), 0));
    stand_in::move_registered_memory(false);
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "hipHostGetDevicePointer", draw_to_host);
    EXPECT_TRUE(finish().kernels.empty());

    void* on_gpu = nullptr;
    EXPECT_HIP(hipHostGetDevicePointer(&on_gpu, host.data(), 0));
    draw_into(static_cast<float*>(on_gpu), engine);
    EXPECT_EQ(finish().kernels.size(), 1U);
    EXPECT_HIP(hipHostUnregister(host.data()));
}

TEST_F(Memory, WhatAutomaticAllocatedGoesBackToTheGpu) {
    void* memory = nullptr;
    rocrand_cpp::check(crossrand_allocate(CROSSRAND_BACKEND_AUTO, &memory, 1 << 22, 4));
    const size_t before = stand_in::allocations_on(0);
    rocrand_cpp::check(crossrand_free(CROSSRAND_BACKEND_AUTO, memory));
    EXPECT_EQ(stand_in::allocations_on(0), before - 1);
}

// Each of the rest has a process of its own.

TEST(Reset, EnginesWorkAgain) {
    for (int round = 0; round < 2; ++round) {
        for (const engine_info& info : all_streams()) {
            any_engine engine = seeded(backend::gpu, info, 3);
            rocrand_cpp::buffer<unsigned> words(backend::gpu, 999);
            engine(words.data(), words.size());
            EXPECT_HIP(hipDeviceSynchronize());
            EXPECT_FALSE(stand_in::take_activity().kernels.empty()) << info.name;
        }
        EXPECT_HIP(hipDeviceReset());
    }
}

// The exit status is the test. These are older than the runtime's own statics, and so outlive them.
std::unique_ptr<any_engine> lasting_engine;
std::unique_ptr<rocrand_cpp::buffer<unsigned>> lasting_words;

TEST(Exit, AStaticGeneratorIsDestroyedAfterMain) {
    lasting_engine = std::make_unique<any_engine>(backend::gpu, ROCRAND_RNG_PSEUDO_XORWOW);
    lasting_words = std::make_unique<rocrand_cpp::buffer<unsigned>>(backend::gpu, 999);
    for (hipStream_t stream : {hipStream_t{}, new_stream()}) {
        lasting_engine->stream(stream);
        EXPECT_NO_THROW((*lasting_engine)(lasting_words->data(), lasting_words->size()));
    }
}

using SecondRuntime = AmdRuntime;

TEST_F(SecondRuntime, ItsMemoryAndStreamsAreRefusedWithTheCause) {
    any_engine engine = warm_engine();
    void* const other = dlopen(std::getenv("OTHER_HIP"), RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    ASSERT_NE(other, nullptr) << dlerror();
    // A runtime that brings its own driver has memory that ours knows no better than this.
    std::vector<float> memory(count);
    hipStream_t stream = nullptr;
    EXPECT_HIP(
        reinterpret_cast<decltype(&hipStreamCreate)>(dlsym(other, "hipStreamCreate"))(&stream));
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "another HIP runtime",
                 [&] { draw_into(memory.data(), engine); });
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "another HIP runtime",
                 [&] { draw_on(stream, engine); });
    draw_on(nullptr, engine);
    EXPECT_EQ(finish().kernels.size(), 1U);
}

}  // namespace
