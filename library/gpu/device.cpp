#include "device.hpp"

#include "../failure.hpp"

namespace crossrand::gpu {
namespace {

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

}  // namespace

void check(hipError_t status, const char* doing) {
    if (status == hipSuccess) return;
    (void)hipGetLastError();  // It is reported here, so the program's next check should not see it.
    fail(status == hipErrorOutOfMemory ? ROCRAND_STATUS_ALLOCATION_FAILED
                                       : ROCRAND_STATUS_LAUNCH_FAILURE,
         "%s: %s", doing, hipGetErrorString(status));
}

device_source::device_source() {
    check(hipGetDevice(&device_), "finding the current GPU");
    check(hipDeviceGetAttribute(&multiprocessors_, hipDeviceAttributeMultiprocessorCount, device_),
          "querying the GPU");
    check(hipDeviceGetAttribute(&reaches_pageable_memory_, hipDeviceAttributePageableMemoryAccess,
                                device_),
          "querying the GPU");
}

device_source::~device_source() {
    if (last_use_ != nullptr) (void)hipEventDestroy(last_use_);
}

// A kernel that wrote to plain host memory would fault, and take the program's context with it.
void device_source::check_output(const void* output) {
    if (reaches_pageable_memory_ != 0) return;
    const on_device current(device_);
    hipPointerAttribute_t attributes{};
    if (hipPointerGetAttributes(&attributes, output) != hipSuccess) (void)hipGetLastError();
    if (attributes.devicePointer == nullptr) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the output is not memory that the GPU can write; host memory needs a host generator");
    }
}

const uint32* device_source::share(const std::vector<uint32>& table, const execution& how) {
    // Room to spare, since growing waits for the device and the rate may change at every call.
    if (table.size() > table_.size()) allocate(table_, table.size() + table.size() / 2);
    upload(table_, table.data(), table.size(), how);
    return table_.get();
}

void device_source::allocate(device_words& memory, size_t words) {
    if (words <= memory.size()) return;
    const on_device current(device_);
    if (last_use_ == nullptr) {
        check(hipEventCreateWithFlags(&last_use_, hipEventDisableTiming), "creating an event");
    }
    void* allocated = nullptr;
    check(hipMalloc(&allocated, words * sizeof(uint32)), "allocating the generator's GPU memory");
    memory.memory_.reset(static_cast<uint32*>(allocated));
    memory.size_ = words;
}

// The event is recorded at once, because the program may destroy a stream before it sets the next.
template <class Enqueue>
void device_source::in_order(const execution& how, Enqueue enqueue) {
    const on_device current(device_);
    auto* const stream = static_cast<hipStream_t>(how.stream);
    if (last_use_ != nullptr && how.stream != last_stream_) {
        check(hipStreamWaitEvent(stream, last_use_, 0), "waiting for the previous stream");
    }
    enqueue(stream);
    if (last_use_ != nullptr) check(hipEventRecord(last_use_, stream), "recording an event");
    last_stream_ = how.stream;
}

void device_source::upload(device_words& memory, const uint32* from, size_t words,
                           const execution& how) {
    allocate(memory, words);
    in_order(how, [&](hipStream_t stream) {
        check(hipMemcpyAsync(memory.get(), from, words * sizeof(uint32), hipMemcpyHostToDevice,
                             stream),
              "copying a table to the GPU");
    });
}

void device_source::launch(const void* kernel, uint64 blocks, uint32 threads, void** arguments,
                           const execution& how) {
    // HIP counts a grid's threads in 32 bits.
    const uint64 most_blocks = 0x7fffffff / threads;
    const uint64 grid =
        std::min({blocks, most_blocks, how.workers != 0 ? how.workers : most_blocks});
    in_order(how, [&](hipStream_t stream) {
        check(hipLaunchKernel(kernel, dim3(static_cast<uint32>(grid)), dim3(threads), arguments, 0,
                              stream),
              "launching a kernel");
    });
}

}  // namespace crossrand::gpu
