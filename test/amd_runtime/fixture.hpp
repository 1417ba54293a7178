// Tests of the library's host code on AMD's own HIP runtime, over the stand-in driver. No kernel
// computes anything, so they look at what is launched, where and when, and not at values.
#pragma once

#include <gmock/gmock.h>

#include "../support/fixture.hpp"
#include "driver/controls.hpp"

#define EXPECT_HIP(call) EXPECT_EQ(call, hipSuccess)

namespace support {

inline hipStream_t new_stream(unsigned flags = hipStreamNonBlocking) {
    hipStream_t stream = nullptr;
    EXPECT_HIP(hipStreamCreateWithFlags(&stream, flags));
    return stream;
}

class AmdRuntime : public testing::Test {
protected:
    static constexpr size_t count = 4096;

    void TearDown() override {
        EXPECT_HIP(hipSetDevice(0));
        finish();
    }

    /// Lets all the work end, and returns what has run since the last call.
    static stand_in::activity finish() {
        stand_in::release_kernels();
        EXPECT_HIP(hipDeviceSynchronize());
        stand_in::activity seen = stand_in::take_activity();
        EXPECT_THAT(seen.broken_limits, testing::IsEmpty());
        return seen;
    }

    /// An engine whose state is on the GPU, and that has made its first draw.
    any_engine warm_engine(hipStream_t stream = nullptr) {
        any_engine engine(backend::gpu, ROCRAND_RNG_PSEUDO_XORWOW);
        draw_on(stream, engine);
        finish();
        return engine;
    }

    void draw_on(hipStream_t stream, any_engine& engine) {
        engine.stream(stream);
        draw_into(output.data(), engine);
    }

    static void draw_into(float* memory, any_engine& engine) {
        rocrand_cpp::normal_distribution<float>()(engine, memory, count);
    }

    rocrand_cpp::buffer<float> output{backend::gpu, 2 * count};
};

}  // namespace support
