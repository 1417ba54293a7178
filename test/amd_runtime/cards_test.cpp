// Machines with two cards, and cards that the build has no code for.
#include "fixture.hpp"

namespace {
using namespace support;
using testing::Each;
using TwoCards = AmdRuntime;

int current_gpu() {
    int device = -1;
    EXPECT_HIP(hipGetDevice(&device));
    return device;
}

template <class Make>
auto made_on(int gpu, Make make) {
    const int before = current_gpu();
    EXPECT_HIP(hipSetDevice(gpu));
    auto made = make();
    EXPECT_HIP(hipSetDevice(before));
    return made;
}

rocrand_cpp::buffer<float> buffer_on(int gpu, size_t count) {
    return made_on(gpu, [&] { return rocrand_cpp::buffer<float>(backend::gpu, count); });
}

TEST_F(TwoCards, AGeneratorStaysOnItsCardAndLeavesTheCurrentOneAlone) {
    for (const int gpu : {0, 1}) {
        rocrand_cpp::buffer<float> memory = buffer_on(gpu, count);
        hipStream_t stream = made_on(gpu, [] { return new_stream(); });
        const int other = 1 - gpu;
        EXPECT_HIP(hipSetDevice(other));
        for (const engine_info& info : all_streams()) {
            SCOPED_TRACE(info.name);
            const size_t on_other = stand_in::allocations_on(other);
            any_engine engine = made_on(gpu, [&] { return seeded(backend::gpu, info, 3); });
            for (hipStream_t its : {hipStream_t{}, stream, hipStreamPerThread}) {
                engine.stream(its);
                for (const draw& each : draws_and_samplers(info))
                    each.fill(engine, memory.data(), 99);
                draw_named("bits32").discard(engine, 1 << 20);
            }
            EXPECT_EQ(current_gpu(), other);
            EXPECT_EQ(stand_in::allocations_on(other), on_other);
            EXPECT_THAT(finish().kernels, AllOf(Not(testing::IsEmpty()), Each(gpu)));
        }
    }
}

TEST_F(TwoCards, ACopyIsOnItsOriginalsCard) {
    rocrand_cpp::buffer<float> memory = buffer_on(1, count);
    any_engine original =
        made_on(1, [] { return any_engine(backend::gpu, ROCRAND_RNG_PSEUDO_XORWOW); });
    any_engine copy = original.copy();
    draw_into(memory.data(), copy);
    EXPECT_THAT(finish().kernels, AllOf(Not(testing::IsEmpty()), Each(1)));
}

TEST_F(TwoCards, GeneratorsOnTwoCardsRunSideBySide) {
    any_engine first = warm_engine();
    rocrand_cpp::buffer<float> memory = buffer_on(1, count);
    any_engine second =
        made_on(1, [] { return any_engine(backend::gpu, ROCRAND_RNG_PSEUDO_PHILOX4_32_10); });
    stand_in::hold_kernels();
    draw_into(output.data(), first);
    draw_into(memory.data(), second);
    const stand_in::activity seen = finish();
    EXPECT_THAT(seen.kernels, testing::UnorderedElementsAre(0, 1));
    EXPECT_EQ(seen.overlaps, 1);
}

TEST_F(TwoCards, AnotherCardsStreamIsRefusedAndItsMemoryNeedsPeerAccess) {
    any_engine engine = warm_engine();
    rocrand_cpp::buffer<float> memory = buffer_on(1, count);
    expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "the stream is of GPU 1",
                 [&] { draw_on(made_on(1, [] { return new_stream(); }), engine); });
    engine.stream(nullptr);
    for (int attempt = 0; attempt < 2; ++attempt) {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "the output is on GPU 1",
                     [&] { draw_into(memory.data(), engine); });
    }
    EXPECT_TRUE(finish().kernels.empty());

    EXPECT_HIP(hipDeviceEnablePeerAccess(1, 0));
    draw_into(memory.data(), engine);
    EXPECT_THAT(finish().kernels, testing::ElementsAre(0));
    EXPECT_HIP(hipDeviceDisablePeerAccess(1));
}

// Here GPU 0 is a gfx908, which no build has code for. A second GPU, if there is one, has code.
TEST(WrongCard, AutomaticIsTheCpuAndTheGpuIsRefusedWithTheFlag) {
    ASSERT_EQ(rocrand_cpp::resolve(backend::automatic), backend::cpu);
    any_engine engine(backend::automatic, ROCRAND_RNG_PSEUDO_MT19937);
    engine.seed(5489);
    // The C++ standard gives the ten thousandth word.
    EXPECT_EQ(drawn_words(backend::automatic, engine, 10000).back(), 4123659995U);
    for (const char* cause : {"Stand-in card, has architecture gfx908", "-DGPU_TARGETS=gfx908"}) {
        expect_error(ROCRAND_STATUS_NO_DEVICE, cause,
                     [] { const any_engine refused(backend::gpu, ROCRAND_RNG_PSEUDO_XORWOW); });
    }
    rocrand_generator generator = nullptr;
    EXPECT_EQ(rocrand_create_generator(&generator, ROCRAND_RNG_PSEUDO_XORWOW),
              ROCRAND_STATUS_NO_DEVICE);
    EXPECT_TRUE(stand_in::take_activity().kernels.empty());
}

TEST(MixedCards, TheErrorNamesTheCardThatStopsTheOther) {
    EXPECT_HIP(hipSetDevice(1));
    EXPECT_EQ(rocrand_cpp::resolve(backend::automatic), backend::cpu);
    for (const char* cause :
         {"GPU 0, Stand-in card, has architecture gfx908", "HIP_VISIBLE_DEVICES"}) {
        expect_error(ROCRAND_STATUS_NO_DEVICE, cause, [] { rocrand_cpp::resolve(backend::gpu); });
    }
}

}  // namespace
