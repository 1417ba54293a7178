// The runtime's errors and handles, and its thread-local settings that a call must put back.
#pragma once

#include <crossrand/runtime.h>

#include <crossrand/base.hpp>
#include <memory>

namespace crossrand::gpu {

/// Throws a `failure` that names what was being done.
void check(hipError_t status, const char* doing);

int current_device();

/// The stream that a program's handle names.
inline hipStream_t stream_named(void* handle) {
#ifdef hipStreamLegacy
    // It is the null stream, and HIP crashes in a wait for an event recorded under this name.
    if (handle == hipStreamLegacy) return nullptr;
#endif
    return static_cast<hipStream_t>(handle);
}

/// The number of the graph capture that the stream is in, or 0.
uint64 capture_of(void* stream);

/// Fails, without spoiling the capture, if the stream is in one.
void refuse_capture(void* stream, const char* doing);

/// Fails on a runtime whose captures cannot be relied on.
void require_sound_captures();

class on_device {
public:
    explicit on_device(int device) : device_(device), previous_(current_device()) {
        if (previous_ != device_) check(hipSetDevice(device_), "selecting the generator's GPU");
    }
    on_device(const on_device&) = delete;
    on_device& operator=(const on_device&) = delete;
    ~on_device() {
        if (previous_ != device_) (void)hipSetDevice(previous_);
    }

private:
    int device_;
    int previous_;
};

/// While it lives, this thread may allocate and wait although some stream is being captured.
class beside_captures {
public:
    beside_captures() { (void)hipThreadExchangeStreamCaptureMode(&mode_); }
    beside_captures(const beside_captures&) = delete;
    beside_captures& operator=(const beside_captures&) = delete;
    ~beside_captures() { (void)hipThreadExchangeStreamCaptureMode(&mode_); }

private:
    hipStreamCaptureMode mode_ = hipStreamCaptureModeRelaxed;
};

struct release_device_memory {
    void operator()(void* memory) const {
        const beside_captures relaxed;
        (void)hipFree(memory);
    }
};

struct destroy_handle {
    void operator()(hipEvent_t event) const { (void)hipEventDestroy(event); }
    void operator()(hipStream_t stream) const { (void)hipStreamDestroy(stream); }
};
using owned_event = std::unique_ptr<std::remove_pointer_t<hipEvent_t>, destroy_handle>;
using owned_stream = std::unique_ptr<std::remove_pointer_t<hipStream_t>, destroy_handle>;

owned_event make_event();
owned_stream make_stream(unsigned flags);

}  // namespace crossrand::gpu
