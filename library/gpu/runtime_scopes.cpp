#include "runtime_scopes.hpp"

#include "../support/failure.hpp"

namespace crossrand::gpu {

void check(hipError_t status, const char* doing) {
    if (status == hipSuccess) return;
    (void)hipGetLastError();  // It is reported here, so the program's next check should not see it.
    fail(status == hipErrorOutOfMemory ? ROCRAND_STATUS_ALLOCATION_FAILED
                                       : ROCRAND_STATUS_LAUNCH_FAILURE,
         "%s: %s", doing, hipGetErrorString(status));
}

int current_device() {
    int device = 0;
    check(hipGetDevice(&device), "finding the current GPU");
    return device;
}

uint64 capture_of(void* stream) {
    if (stream_named(stream) == nullptr) return 0;
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long number = 0;
    check(hipStreamGetCaptureInfo(stream_named(stream), &status, &number), "querying the stream");
    return status == hipStreamCaptureStatusNone ? 0 : number + 1;
}

void refuse_capture(void* stream, const char* doing) {
    if (capture_of(stream) == 0) return;
    fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s cannot be captured in a graph", doing);
}

void require_sound_captures() {
#ifdef CROSSRAND_RUNTIME_HIP
    int version = 0;
    check(hipRuntimeGetVersion(&version), "querying the runtime");
    if (version >= 60200000) return;
    fail(ROCRAND_STATUS_OUT_OF_RANGE,
         "a draw cannot be captured on HIP %d.%d, which lets no library allocate beside a capture; "
         "that needs ROCm 6.2 or later",
         version / 10000000, version / 100000 % 100);
#endif
}

owned_event make_event() {
    hipEvent_t event = nullptr;
    check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
    return owned_event(event);
}

owned_stream make_stream(unsigned flags) {
    hipStream_t stream = nullptr;
    check(hipStreamCreateWithFlags(&stream, flags), "creating a stream");
    return owned_stream(stream);
}

}  // namespace crossrand::gpu
