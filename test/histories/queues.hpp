// Where the subject's work runs: GPU streams and graphs, or plain calls on the CPU.
#pragma once

#include <cstring>
#include <memory>

#include "../support/fixture.hpp"

namespace histories {

/// Runs captured work again, in the given queue.
using replay = std::function<void(size_t queue)>;

/// The CPU's, which do everything at once.
class queues {
public:
    static constexpr size_t count = 5;
    /// Those from 1 up to this one can capture.
    static constexpr size_t last_capturing = 3;

    queues() = default;
    queues(const queues&) = delete;
    queues& operator=(const queues&) = delete;
    virtual ~queues() = default;

    virtual void assign(rocrand_cpp::any_engine& /*engine*/, size_t /*queue*/) {}
    virtual void wait_for_all() {}
    virtual void copy(size_t /*queue*/, void* to, const void* from, size_t size) {
        std::memcpy(to, from, size);
    }
    virtual replay capture(size_t /*queue*/, const std::function<void()>& work) {
        return [work](size_t /*queue*/) { work(); };
    }
};

#if CROSSRAND_GPU_BUILD
/// The default stream, a blocking one, two that do not block, and the thread's own.
class gpu_streams : public queues {
public:
    gpu_streams() {
        require(hipStreamCreate(&streams_[1]));
        require(hipStreamCreateWithFlags(&streams_[2], hipStreamNonBlocking));
        require(hipStreamCreateWithFlags(&streams_[3], hipStreamNonBlocking));
        streams_[4] = hipStreamPerThread;
    }

    ~gpu_streams() override {
        for (size_t i = 1; i <= last_capturing; ++i)
            EXPECT_EQ(hipStreamDestroy(streams_[i]), hipSuccess);
    }

    void assign(rocrand_cpp::any_engine& engine, size_t queue) override {
        engine.stream(streams_[queue]);
    }
    void wait_for_all() override { require(hipDeviceSynchronize()); }
    void copy(size_t queue, void* to, const void* from, size_t size) override {
        require(hipMemcpyAsync(to, from, size, hipMemcpyDeviceToDevice, streams_[queue]));
    }

    replay capture(size_t queue, const std::function<void()>& work) override {
        require(hipStreamBeginCapture(streams_[queue], hipStreamCaptureModeGlobal));
        // The capture must end even if the work fails.
        EXPECT_NO_THROW(work());
        hipGraph_t graph = nullptr;
        require(hipStreamEndCapture(streams_[queue], &graph));
        hipGraphExec_t made = nullptr;
        require(hipGraphInstantiate(&made, graph, nullptr, nullptr, 0));
        const std::shared_ptr<std::remove_pointer_t<hipGraphExec_t>> kept(made,
                                                                          hipGraphExecDestroy);
        require(hipGraphDestroy(graph));
        return [this, kept](size_t in) { require(hipGraphLaunch(kept.get(), streams_[in])); };
    }

private:
    static void require(hipError_t status) {
        if (status != hipSuccess) throw std::runtime_error(hipGetErrorString(status));
    }

    std::array<hipStream_t, count> streams_{};
};
#endif

inline std::unique_ptr<queues> queues_of([[maybe_unused]] rocrand_cpp::backend where) {
#if CROSSRAND_GPU_BUILD
    if (where == rocrand_cpp::backend::gpu) return std::make_unique<gpu_streams>();
#endif
    return std::make_unique<queues>();
}

}  // namespace histories
