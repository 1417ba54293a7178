#include "runtime_scopes.hpp"

#include "../failure.hpp"

namespace crossrand::gpu {

void check(hipError_t status, const char* doing) {
    if (status == hipSuccess) return;
    (void)hipGetLastError();  // It is reported here, so the program's next check should not see it.
    fail(status == hipErrorOutOfMemory ? ROCRAND_STATUS_ALLOCATION_FAILED
                                       : ROCRAND_STATUS_LAUNCH_FAILURE,
         "%s: %s", doing, hipGetErrorString(status));
}

uint64 capture_of(void* stream) {
    if (stream == nullptr) return 0;
    hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
    unsigned long long number = 0;
    check(hipStreamGetCaptureInfo(static_cast<hipStream_t>(stream), &status, &number),
          "querying the stream");
    return status == hipStreamCaptureStatusNone ? 0 : number + 1;
}

void refuse_capture(void* stream, const char* doing) {
    if (capture_of(stream) == 0) return;
    fail(ROCRAND_STATUS_OUT_OF_RANGE, "%s cannot be captured in a graph", doing);
}

}  // namespace crossrand::gpu
