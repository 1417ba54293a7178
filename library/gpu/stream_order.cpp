#include "stream_order.hpp"

namespace crossrand::gpu {
namespace {

void wait_for_event(hipStream_t stream, hipEvent_t event) {
    const hipError_t status = hipStreamWaitEvent(stream, event, 0);
#ifdef CROSSRAND_RUNTIME_HIP
    // HIP refuses once the event's stream has begun a capture, and every plain wait would spoil
    // that capture. Freeing memory waits for the device, and is allowed.
    if (status == hipErrorStreamCaptureIsolation) {
        (void)hipGetLastError();
        const beside_captures relaxed;
        void* memory = nullptr;
        check(hipMalloc(&memory, 1), "waiting for the GPU");
        return check(hipFree(memory), "waiting for the GPU");
    }
#endif
    check(status, "waiting for the previous stream");
}

}  // namespace

#ifdef CROSSRAND_RUNTIME_HIP
void captured_mark::prepare() { nodes_.reserve(1); }

void captured_mark::place(hipStream_t stream) {
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long number = 0;
    hipGraph_t graph = nullptr;
    const hipGraphNode_t* latest = nullptr;
    size_t count = 0;
    check(hipStreamGetCaptureInfo_v2(stream, &status, &number, &graph, &latest, &count),
          "querying the capture");
    nodes_.assign(latest, latest + count);
}

void captured_mark::follow(hipStream_t stream) {
    check(hipStreamUpdateCaptureDependencies(stream, nodes_.data(), nodes_.size(),
                                             hipStreamAddCaptureDependencies),
          "ordering the captured draws");
}
#else
void captured_mark::prepare() {
    if (!event_) event_ = make_event();
}

void captured_mark::place(hipStream_t stream) {
    check(hipEventRecord(event_.get(), stream), "recording an event");
}

void captured_mark::follow(hipStream_t stream) { wait_for_event(stream, event_.get()); }
#endif

void stream_order::start() {
    if (!ordinary_end_) ordinary_end_ = make_event();
}

// One handle can name two streams: each thread's own, or a new one in a destroyed one's place.
bool stream_order::use::may_be_elsewhere(const use& earlier) const {
    return stream != earlier.stream || stream == hipStreamPerThread ||
           stream_setting != earlier.stream_setting;
}

bool stream_order::follow_latest(const use& now) {
    if (!ordinary_end_) return false;
    // An event adds a tenth to a small call, so it is spared where there is only the null stream.
    if (now.stream == nullptr && null_stream_use_ != null_stream_use::left) {
        null_stream_use_ = null_stream_use::unrecorded;
        return false;
    }
    leave_null_stream();
    if (now.capture == 0) {
        if (now.may_be_elsewhere(ordinary_)) wait_for_event(now.stream, ordinary_end_.get());
    } else if (now.capture == captured_.capture && now.may_be_elsewhere(captured_)) {
        captured_end_.follow(now.stream);
    }
    return true;
}

// At once, because the program may destroy a stream before it sets the next.
void stream_order::mark(const use& now) {
    if (now.capture == 0) {
        check(hipEventRecord(ordinary_end_.get(), now.stream), "recording an event");
        ordinary_ = now;
    } else {
        captured_end_.place(now.stream);
        captured_ = now;
    }
}

// Using the null stream itself would spoil a capture, so a stream that waits for it stands in.
void stream_order::leave_null_stream() {
    if (null_stream_use_ == null_stream_use::unrecorded) {
        const beside_captures relaxed;
        behind_null_stream_ = make_stream(hipStreamDefault);
        check(hipEventRecord(ordinary_end_.get(), behind_null_stream_.get()), "recording an event");
    }
    null_stream_use_ = null_stream_use::left;
}

}  // namespace crossrand::gpu
