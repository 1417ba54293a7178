// The runtime's errors, and its thread-local settings that a call must put back.
#pragma once

#include <crossrand/runtime.h>

#include <crossrand/base.hpp>

namespace crossrand::gpu {

/// Throws a `failure` that names what was being done.
void check(hipError_t status, const char* doing);

/// The number of the graph capture that the stream is in, or 0.
uint64 capture_of(void* stream);

/// Fails, without spoiling the capture, if the stream is in one.
void refuse_capture(void* stream, const char* doing);

class on_device {
public:
    explicit on_device(int device) : device_(device) {
        check(hipGetDevice(&previous_), "finding the current GPU");
        if (previous_ != device_) check(hipSetDevice(device_), "selecting the generator's GPU");
    }
    on_device(const on_device&) = delete;
    on_device& operator=(const on_device&) = delete;
    ~on_device() {
        if (previous_ != device_) (void)hipSetDevice(previous_);
    }

private:
    int device_;
    int previous_ = 0;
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

}  // namespace crossrand::gpu
