#include "gpu.hpp"

#include <algorithm>

namespace binding::gpu {
namespace {

void check_runtime(hipError_t status, const std::string& doing) {
    if (status == hipSuccess) return;
    (void)hipGetLastError();
    throw failure(ROCRAND_STATUS_LAUNCH_FAILURE, doing + ": " + hipGetErrorString(status));
}

}  // namespace

#ifdef CROSSRAND_RUNTIME_CUDA
const char* const platform = "cuda";
constexpr size_t most_copied_rows = SIZE_MAX / 2;
#else
const char* const platform = "hip";
// HIP's copy kernel takes 16 rows a block, and gfx12 counts blocks along that axis in 16 bits.
constexpr size_t most_copied_rows = 1 << 19;
#endif

int count() {
    int devices = 0;
    check_runtime(hipGetDeviceCount(&devices), "counting the GPUs");
    return devices;
}

int current() {
    int device = 0;
    check_runtime(hipGetDevice(&device), "finding the current GPU");
    return device;
}

void select(int device) { check_runtime(hipSetDevice(device), "choosing a GPU"); }

void wait_for_device() { check_runtime(hipDeviceSynchronize(), "waiting for the GPU"); }

void wait_for(hipStream_t stream) {
    check_runtime(hipStreamSynchronize(stream), "waiting for a stream");
}

void order(hipStream_t earlier, hipStream_t later) {
#ifdef hipStreamLegacy
    // It is the null stream, and HIP crashes in a wait for an event recorded under this name.
    if (earlier == hipStreamLegacy) earlier = nullptr;
#endif
    if (earlier == later) return;
    hipEvent_t event = nullptr;
    check_runtime(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
    hipError_t status = hipEventRecord(event, earlier);
    if (status == hipSuccess) status = hipStreamWaitEvent(later, event, 0);
    (void)hipEventDestroy(event);
    check_runtime(status, "ordering two streams");
}

void copy(void* to, const void* from, size_t bytes, hipStream_t stream) {
    check_runtime(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "copying GPU memory");
}

// As a copy of rows of four bytes, which needs no kernel of ours.
void widen(void* to, const void* from, size_t count, hipStream_t stream) {
    check_runtime(hipMemsetAsync(to, 0, 8 * count, stream), "clearing GPU memory");
    for (size_t done = 0; done < count; done += most_copied_rows) {
        check_runtime(hipMemcpy2DAsync(static_cast<uint64_t*>(to) + done, 8,
                                       static_cast<const uint32_t*>(from) + done, 4, 4,
                                       std::min(count - done, most_copied_rows),
                                       hipMemcpyDeviceToDevice, stream),
                      "widening counts");
    }
}

}  // namespace binding::gpu
