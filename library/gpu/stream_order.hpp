// Keeps one generator's work in order, whichever streams the program gives it.
#pragma once

#include <memory>
#include <vector>

#include "../backend/source.hpp"
#include "runtime_scopes.hpp"

namespace crossrand::gpu {

/// The end of the latest work that was captured, for later work in the same capture to follow.
class captured_mark {
public:
    /// Allocates, so it comes before the capture's work.
    void prepare();
    void place(hipStream_t stream);
    void follow(hipStream_t stream);

private:
#ifdef CROSSRAND_RUNTIME_HIP
    // HIP makes a stream that waits for an event the child of the event's stream, and the end of a
    // capture overflows its stack if that makes a cycle. So the graph's own nodes are the mark.
    std::vector<hipGraphNode_t> nodes_;
#else
    owned_event event_;
#endif
};

class stream_order {
public:
    /// A generator with no memory on the GPU has nothing to keep in order.
    void start();
    void prepare_for_captures() { captured_end_.prepare(); }

    /// `capture` is the stream's, as `capture_of` gives it.
    template <class Enqueue>
    void run(const execution& how, uint64 capture, Enqueue enqueue) {
        const use now{stream_named(how.stream), how.stream_setting, capture};
        const bool needs_mark = follow_latest(now);
        enqueue(now.stream);
        if (needs_mark) mark(now);
    }

private:
    struct use {
        hipStream_t stream = nullptr;
        uint64 stream_setting = 0;
        uint64 capture = 0;

        bool may_be_elsewhere(const use& earlier) const;
    };

    bool follow_latest(const use& now);
    void mark(const use& now);
    void leave_null_stream();

    owned_event ordinary_end_;
    captured_mark captured_end_;
    use ordinary_;
    use captured_;
    /// Until the work first leaves the null stream, it records no event.
    enum class null_stream_use { none, unrecorded, left } null_stream_use_ = null_stream_use::none;
    /// Kept to the end, because HIP waits for a stream that it destroys.
    owned_stream behind_null_stream_;
};

}  // namespace crossrand::gpu
