// Draws that are captured in a graph.
#include "support/fixture.hpp"

namespace {
using namespace support;

class Graphs : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_GPU();
        ASSERT_EQ(hipStreamCreate(&stream), hipSuccess);
    }

    void TearDown() override {
        for (hipGraphExec_t graph : graphs_) EXPECT_EQ(hipGraphExecDestroy(graph), hipSuccess);
        if (stream != nullptr) {
            EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
        }
    }

    /// Returns a function that replays what `work` enqueued.
    std::function<void()> capture(const std::function<void()>& work) {
        hipGraph_t graph = nullptr;
        EXPECT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
        EXPECT_NO_THROW(work());
        EXPECT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
        hipGraphExec_t& made = graphs_.emplace_back();
        EXPECT_EQ(hipGraphInstantiate(&made, graph, nullptr, nullptr, 0), hipSuccess);
        EXPECT_EQ(hipGraphDestroy(graph), hipSuccess);
        return [this, made] { EXPECT_EQ(hipGraphLaunch(made, stream), hipSuccess); };
    }

    hipStream_t stream = nullptr;

private:
    std::vector<hipGraphExec_t> graphs_;
};

TEST_F(Graphs, ThreeReplaysAndADrawAreFourDraws) {
    for (const engine_info& info : all_streams()) {
        size_t turn = 0;
        for (const draw& distribution : draws_and_samplers(info)) {
            const size_t count = 3 * std::array{1001, 1, 1 << 18, 700001}[turn++ % 4];
            any_engine gpu = seeded(backend::gpu, info, 3, 3);
            any_engine cpu = seeded(backend::cpu, info, 3, 3);
            if (turn % 2 == 0) gpu.stream(stream);
            if (turn % 3 == 0) {
                drawn(backend::gpu, gpu, draw_named("bits8"), 3);
                drawn(backend::cpu, cpu, draw_named("bits8"), 3);
            }
            gpu.stream(stream);
            rocrand_cpp::buffer<unsigned char> output(backend::gpu,
                                                      count * distribution.value_bytes);
            const auto replay = capture([&] { distribution.fill(gpu, output.data(), count); });
            for (int i = 0; i < 3; ++i) {
                replay();
                ASSERT_TRUE(same(output.to_host(), drawn(backend::cpu, cpu, distribution, count)))
                    << info.name << " " << distribution.name << " " << i;
            }
            ASSERT_TRUE(same(drawn(backend::gpu, gpu, distribution, count),
                             drawn(backend::cpu, cpu, distribution, count)))
                << info.name << " " << distribution.name;
        }
    }
}

TEST_F(Graphs, EachReplayDrawsTheNextPaths) {
    constexpr size_t count = 1001;
    for (const unsigned times : {12, 2000}) {
        const rocrand_cpp::brownian_motion<float> motion(rocrand_cpp::even_times(times));
        for (const char* name : {"philox4x32_10", "owen_sobol32", "xorwow"}) {
            const engine_info info = rocrand_cpp::engine_named(name);
            any_engine gpu = seeded(backend::gpu, info, 3, times);
            any_engine cpu = seeded(backend::cpu, info, 3, times);
            gpu.stream(stream);
            rocrand_cpp::buffer<float> paths(backend::gpu, count * times);
            std::vector<float> expected(paths.size());
            const auto replay = capture([&] { motion(gpu, paths.data(), count); });
            for (int i = 0; i < 3; ++i) {
                replay();
                motion(cpu, expected.data(), count);
                ASSERT_TRUE(same(paths.to_host(), expected)) << name << " " << times << " " << i;
            }
        }
    }
}

TEST_F(Graphs, ReplaysMixWithOtherLawsDiscardsSeedsAndCheckpoints) {
    constexpr size_t count = 1001;
    const draw normals = draw_named("normal_double");
    const draw rare = draw_of("", rocrand_cpp::poisson_distribution<>(3));
    const draw common = draw_named("poisson_1e5");
    for (const engine_info& info : all_streams()) {
        SCOPED_TRACE(info.name);
        any_engine gpu = seeded(backend::gpu, info, 3);
        any_engine cpu = seeded(backend::cpu, info, 3);
        gpu.stream(stream);
        rocrand_cpp::buffer<unsigned char> output(backend::gpu, 16 * count);
        const auto work = [&](any_engine& engine, unsigned char* to) {
            normals.fill(engine, to, count);
            rare.fill(engine, to + 8 * count, count);
            common.fill(engine, to + 12 * count, count);
            normals.discard(engine, 5000001);
        };
        const auto replay = capture([&] { work(gpu, output.data()); });
        const auto expect_a_replay = [&] {
            bytes expected(output.size());
            work(cpu, expected.data());
            replay();
            return same(output.to_host(), expected);
        };

        EXPECT_TRUE(expect_a_replay());
        EXPECT_TRUE(expect_a_replay());
        const draw other_rate = draw_named("poisson_10");
        EXPECT_EQ(drawn(backend::gpu, gpu, other_rate, 7), drawn(backend::cpu, cpu, other_rate, 7));
        EXPECT_TRUE(expect_a_replay());
        const bytes saved = gpu.save();
        EXPECT_TRUE(same(saved, cpu.save()));
        for (any_engine* engine : {&gpu, &cpu}) engine->seed(4);
        EXPECT_TRUE(expect_a_replay()) << "after a seed";
        for (any_engine* engine : {&gpu, &cpu}) engine->load(saved);
        EXPECT_TRUE(expect_a_replay()) << "after a load";
    }
}

TEST_F(Graphs, AReplayHasTheLatestScrambleWhateverTheDimensionsHaveBeen) {
    constexpr unsigned captured_dimensions = 3;
    constexpr size_t count = 100 * captured_dimensions;
    const draw uniforms = draw_named("uniform_float");
    for (const char* name : {"scrambled_sobol32", "scrambled_sobol64"}) {
        any_engine gpu = seeded(backend::gpu, engine_named(name), 3, 5);
        drawn(backend::gpu, gpu, uniforms, 5);
        gpu.dimensions(captured_dimensions);
        gpu.stream(stream);
        rocrand_cpp::buffer<unsigned char> output(backend::gpu, count * uniforms.value_bytes);
        const auto replay = capture([&] { uniforms.fill(gpu, output.data(), count); });
        unsigned long long seed = 3;
        for (const unsigned dimensions : {3, 1, 40, 2, 500}) {
            gpu.dimensions(dimensions);
            gpu.seed(++seed);
            replay();
            any_engine cpu = seeded(backend::cpu, engine_named(name), seed, captured_dimensions);
            EXPECT_TRUE(same(output.to_host(), drawn(backend::cpu, cpu, uniforms, count)))
                << name << " at " << dimensions;
        }
    }
}

TEST_F(Graphs, DrawsInForkedStreamsFollowEachOther) {
    rocrand_cpp::mtgp32 gpu(backend::gpu, 3);
    rocrand_cpp::mtgp32 cpu(backend::cpu, 3);
    constexpr size_t count = 1 << 22;
    rocrand_cpp::buffer<unsigned> words(backend::gpu, 4 * count);
    std::array<hipStream_t, 2> sides{};
    hipEvent_t event = nullptr;
    ASSERT_EQ(hipEventCreate(&event), hipSuccess);
    for (hipStream_t& side : sides) ASSERT_EQ(hipStreamCreate(&side), hipSuccess);
    const auto join = [&](hipStream_t earlier, hipStream_t later) {
        EXPECT_EQ(hipEventRecord(event, earlier), hipSuccess);
        EXPECT_EQ(hipStreamWaitEvent(later, event, 0), hipSuccess);
    };
    capture([&] {
        for (hipStream_t side : sides) join(stream, side);
        for (size_t i = 0; i < 4; ++i) {
            gpu.stream(sides[i % 2]);
            gpu(words.data() + i * count, count);
        }
        for (hipStream_t side : sides) join(side, stream);
    })();
    EXPECT_TRUE(same(words.to_host(), drawn_words(backend::cpu, cpu, words.size())));
}

// Halves come two to a word, and only the device knows with which of them a replay begins.
TEST_F(Graphs, ReplaysWithAnArrayOfParametersGoOnInsideAPair) {
    const draw standard = draw_of("", rocrand_cpp::normal_distribution<half>());
    constexpr size_t count = 1001;
    for (const engine_info& info : all_streams()) {
        any_engine gpu = seeded(backend::gpu, info, 3);
        any_engine cpu = seeded(backend::cpu, info, 3);
        gpu.stream(stream);
        const rocrand_cpp::buffer<double> zero(backend::gpu, std::vector<double>{0});
        const crossrand_argument mean =
            crossrand_array(zero.data(), CROSSRAND_DOUBLE, 0, nullptr, nullptr);
        rocrand_cpp::buffer<unsigned char> output(backend::gpu, 2 * count);
        const auto replay = capture([&] {
            rocrand_cpp::check(crossrand_draw(gpu.handle(), CROSSRAND_NORMAL, output.data(),
                                              CROSSRAND_HALF, 1, &count, &mean, 1));
        });
        for (int i = 0; i < 3; ++i) {
            replay();
            ASSERT_TRUE(same(output.to_host(), drawn(backend::cpu, cpu, standard, count)))
                << info.name;
        }
    }
}

TEST_F(Graphs, Sobol32StartsAgainAfterItsLastPoint) {
    rocrand_cpp::sobol32 engine(backend::gpu, 1, (1ULL << 32) - 2);
    engine.stream(stream);
    rocrand_cpp::buffer<unsigned> words(backend::gpu, 2);
    const auto replay = capture([&] { engine(words.data(), 2); });
    replay();
    replay();
    EXPECT_EQ(words.to_host(), (std::vector<unsigned>{0, 0x80000000}));
    any_engine host = engine.copy(backend::cpu);
    EXPECT_EQ(drawn_words(backend::cpu, host, 1)[0], 0xc0000000);
}

TEST_F(Graphs, WhatCannotBeCapturedIsRefusedAndSparesTheCapture) {
    rocrand_generator generator = nullptr;
    rocrand_cpp::check(rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_XORWOW));
    any_engine host(generator);
    rocrand_cpp::xorwow engine;
    host.stream(stream);
    engine.stream(stream);
    rocrand_cpp::buffer<unsigned> word(backend::gpu, 1);
    capture([&] {
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "captured", [&] { engine.save(); });
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "captured",
                     [&] { drawn_words(backend::cpu, host, 1); });
        engine(word.data(), 1);
    })();
    EXPECT_EQ(word.to_host()[0], 1658062815U);
}

}  // namespace
