// The ways in which programs capture draws in a graph.
#include <thread>

#include "fixture.hpp"

namespace {
using namespace support;

class Captures : public AmdRuntime {
protected:
    hipGraph_t captured(const std::function<void()>& work) const {
        hipGraph_t graph = nullptr;
        EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
        EXPECT_NO_THROW(work());
        EXPECT_HIP(hipStreamEndCapture(stream, &graph));
        return graph;
    }

    /// Returns how many kernels one replay runs, none of which may overlap.
    size_t replayed(hipGraph_t graph) const {
        hipGraphExec_t ready = nullptr;
        EXPECT_HIP(hipGraphInstantiate(&ready, graph, nullptr, nullptr, 0));
        finish();
        EXPECT_HIP(hipGraphLaunch(ready, stream));
        EXPECT_HIP(hipStreamSynchronize(stream));
        EXPECT_TRUE(is_one_chain(graph));
        return finish().kernels.size();
    }

    static void join(hipStream_t earlier, hipStream_t later) {
        hipEvent_t event = nullptr;
        EXPECT_HIP(hipEventCreate(&event));
        EXPECT_HIP(hipEventRecord(event, earlier));
        EXPECT_HIP(hipStreamWaitEvent(later, event, 0));
    }

    hipStream_t stream = new_stream();

private:
    /// Whether each node depends on the one that was captured before it.
    static bool is_one_chain(hipGraph_t graph) {
        std::vector<hipGraphNode_t> nodes(64);
        size_t size = nodes.size();
        EXPECT_HIP(hipGraphGetNodes(graph, nodes.data(), &size));
        for (size_t i = 1; i < size; ++i) {
            std::vector<hipGraphNode_t> earlier(nodes.size());
            size_t most = earlier.size();
            EXPECT_HIP(hipGraphNodeGetDependencies(nodes[i], earlier.data(), &most));
            if (std::count(earlier.begin(), earlier.end(), nodes[i - 1]) == 0) return false;
        }
        return true;
    }
};

/// One plans the draw, and one makes it.
constexpr size_t kernels_of_a_draw = 2;

TEST_F(Captures, EveryEngineIsCapturedColdAndAfterADraw) {
    for (const engine_info& info : all_streams()) {
        for (const char* name : {"normal_float", "poisson_10", "bernoulli"}) {
            for (const bool is_warm : {false, true}) {
                SCOPED_TRACE(info.name + " " + name + (is_warm ? " warm" : " cold"));
                any_engine engine = seeded(backend::gpu, info, 3);
                engine.stream(stream);
                const auto fill = [&] { draw_named(name).fill(engine, output.data(), count); };
                if (is_warm) fill();
                EXPECT_GE(replayed(captured(fill)), kernels_of_a_draw);
            }
        }
    }
}

TEST_F(Captures, SettingUpWaitsForEarlierDraws) {
    for (hipStream_t earlier : {stream, new_stream(), hipStream_t{}}) {
        any_engine engine = warm_engine(earlier);
        stand_in::hold_kernels();
        draw_on(earlier, engine);
        std::thread later([] {
            std::this_thread::sleep_for(std::chrono::milliseconds(200));
            stand_in::release_kernels();
        });
        hipGraph_t graph = captured([&] { draw_on(stream, engine); });
        later.join();
        EXPECT_EQ(finish().overlaps, 0);
        EXPECT_EQ(replayed(graph), kernels_of_a_draw);
    }
}

TEST_F(Captures, ABlockingStreamIsCapturedAfterADrawOnTheNullStream) {
    stream = new_stream(hipStreamDefault);
    any_engine engine = warm_engine();
    EXPECT_EQ(replayed(captured([&] { draw_on(stream, engine); })), kernels_of_a_draw);
}

TEST_F(Captures, DrawsInForkedStreamsFollowEachOther) {
    constexpr size_t draws = 4;
    for (const size_t forks : {1, 2, 3}) {
        any_engine engine = warm_engine();
        std::vector<hipStream_t> sides(forks);
        for (hipStream_t& side : sides) side = new_stream();
        hipGraph_t graph = captured([&] {
            for (hipStream_t side : sides) join(stream, side);
            for (size_t i = 0; i < draws; ++i) draw_on(sides[i % forks], engine);
            for (hipStream_t side : sides) join(side, stream);
        });
        EXPECT_EQ(replayed(graph), draws * kernels_of_a_draw) << forks;
    }
}

TEST_F(Captures, AGeneratorLeavesAStreamThatHasBegunACapture) {
    any_engine engine = warm_engine(stream);
    hipStream_t other = new_stream();
    captured([&] {
        EXPECT_HIP(hipMemsetAsync(output.data(), 0, 4, stream));
        draw_on(other, engine);
    });
    EXPECT_EQ(finish().kernels.size(), 1U);
}

using OldRuntime = Captures;

TEST_F(OldRuntime, RefusesACaptureAndStillDraws) {
    any_engine engine = warm_engine(stream);
    captured([&] {
        EXPECT_HIP(hipMemsetAsync(output.data(), 0, 4, stream));
        expect_error(ROCRAND_STATUS_OUT_OF_RANGE, "ROCm 6.2", [&] { draw_on(stream, engine); });
    });
    draw_on(stream, engine);
    EXPECT_EQ(finish().kernels.size(), 1U);
}

}  // namespace
