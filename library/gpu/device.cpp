#include "device.hpp"

#include "../failure.hpp"

namespace crossrand::gpu {
namespace {

void create_if_absent(hipEvent_t& event) {
    if (event != nullptr) return;
    check(hipEventCreateWithFlags(&event, hipEventDisableTiming), "creating an event");
}

struct destroy_stream {
    void operator()(hipStream_t stream) const { (void)hipStreamDestroy(stream); }
};

auto temporary_stream(unsigned flags) {
    hipStream_t stream = nullptr;
    check(hipStreamCreateWithFlags(&stream, flags), "creating a stream");
    return std::unique_ptr<std::remove_pointer_t<hipStream_t>, destroy_stream>(stream);
}

bool has_device_address(const void* memory) {
    hipPointerAttribute_t attributes{};
    if (hipPointerGetAttributes(&attributes, memory) != hipSuccess) (void)hipGetLastError();
    return attributes.devicePointer != nullptr;
}

}  // namespace

device_source::device_source() {
    check(hipGetDevice(&device_), "finding the current GPU");
    check(hipDeviceGetAttribute(&multiprocessors_, hipDeviceAttributeMultiprocessorCount, device_),
          "querying the GPU");
    check(hipDeviceGetAttribute(&reaches_pageable_memory_, hipDeviceAttributePageableMemoryAccess,
                                device_),
          "querying the GPU");
}

device_source::~device_source() {
    for (const last_use& use : {ordinary_, captured_}) {
        if (use.event != nullptr) (void)hipEventDestroy(use.event);
    }
}

void device_source::restart(const engine_facts& engine, const origin& start, const cursor& at) {
    source::restart(engine, start, at);
    position_is_sent_ = false;
}

void device_source::make_ready(const execution& how) {
    reserve(how);
    if (position_is_sent_ || (!is_resident_ && capture_of(how.stream) == 0)) return;
    uncaptured(how, [this](const execution& outside) {
        create_if_absent(captured_.event);
        send_position(outside);
    });
    is_resident_ = position_is_sent_ = true;
}

void device_source::move(const any_law* law, const call& wanted, const execution& how) {
    if (!is_resident_) return source::move(law, wanted, how);
    prepare(wanted, how);
    if (capture_of(how.stream) != 0) table_is_captured_ = true;
    // The device works out the movement. The grid must cover the largest that it can be.
    cursor furthest;
    furthest.used = wanted.shape.unit_values() - 1;
    carry_out(law, furthest.take(wanted), how);
}

void device_source::synchronize(const execution& how) {
    refuse_capture(how.stream, "saving or loading a generator");
    if (!position_is_sent_) return;
    const on_device current(device_);
    check(hipDeviceSynchronize(), "waiting for the GPU");
    fetch_position(how);
}

// A kernel that touched plain host memory would fault, and take the program's context with it.
void device_source::check_reach(const void* memory, const char* name) {
    if (reaches_pageable_memory_ != 0 || memory == latest_reached_) return;
    const on_device current(device_);
    // CUDA finds no address on the device in a new thread, until that has selected one.
    if (!has_device_address(memory) &&
        (hipSetDevice(device_) != hipSuccess || !has_device_address(memory))) {
        fail(ROCRAND_STATUS_OUT_OF_RANGE,
             "the %s is not memory that the GPU can reach; host memory needs a host generator",
             name);
    }
    latest_reached_ = memory;
}

const uint32* device_source::share(const std::vector<uint32>& table, const execution& how) {
    if (table_is_captured_) table_ = {};
    table_is_captured_ = false;
    allocate(table_, table.size());
    upload(table_.words, table.data(), table.size() * sizeof(uint32), how);
    return table_.words;
}

uint32* device_source::staging(size_t words) {
    allocate(staging_, words);
    return staging_.words;
}

void device_source::allocate(device_words& memory, size_t words) {
    if (words <= memory.size) return;
    // Doubling bounds all that is left behind by what is in use.
    words = std::max(words, 2 * memory.size);
    const on_device current(device_);
    const beside_captures relaxed;
    create_if_absent(ordinary_.event);
    allocations_.reserve(allocations_.size() + 1);
    void* allocated = nullptr;
    check(hipMalloc(&allocated, words * sizeof(uint32)), "allocating the generator's GPU memory");
    allocations_.emplace_back(allocated);
    memory = {static_cast<uint32*>(allocated), words};
}

// Using the null stream itself would spoil a capture, so a stream that waits for it stands in.
void device_source::leave_null_stream() {
    if (null_stream_use_ == null_stream_use::unrecorded) {
        const beside_captures relaxed;
        check(hipEventRecord(ordinary_.event, temporary_stream(hipStreamDefault).get()),
              "recording an event");
    }
    null_stream_use_ = null_stream_use::left;
}

// The event is recorded at once, because the program may destroy a stream before it sets the next.
// That adds a tenth to a small call, so it is spared where there has only been the null stream.
template <class Enqueue>
void device_source::in_order(const execution& how, Enqueue enqueue) {
    const on_device current(device_);
    auto* const stream = static_cast<hipStream_t>(how.stream);
    const uint64 capture = is_resident_ ? capture_of(stream) : 0;
    last_use& last = capture == 0 ? ordinary_ : captured_;
    if (last.event == nullptr) return enqueue(stream);
    if (stream == nullptr && null_stream_use_ != null_stream_use::left) {
        null_stream_use_ = null_stream_use::unrecorded;
        return enqueue(stream);
    }
    leave_null_stream();

    // One handle can name two streams: each thread's own, or a new one in a destroyed one's place.
    const bool may_differ = last.stream != how.stream || stream == hipStreamPerThread ||
                            last.stream_setting != how.stream_setting;
    if (may_differ && last.capture == capture) {
        check(hipStreamWaitEvent(stream, last.event, 0), "waiting for the previous stream");
    }
    enqueue(stream);
    check(hipEventRecord(last.event, stream), "recording an event");
    last = {last.event, how.stream, how.stream_setting, capture};
}

void device_source::uncaptured(const execution& how,
                               const std::function<void(const execution&)>& work) {
    const on_device current(device_);
    if (capture_of(how.stream) == 0) return work(how);
    const beside_captures relaxed;
    const auto stream = temporary_stream(hipStreamNonBlocking);
    work({stream.get(), how.workers});
    check(hipStreamSynchronize(stream.get()), "setting the generator up for a graph");
}

void device_source::upload(void* to, const void* from, size_t bytes, const execution& how) {
    uncaptured(how, [&](const execution& outside) {
        in_order(outside, [&](hipStream_t stream) {
            check(hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream),
                  "copying to the GPU");
        });
    });
}

void device_source::copy_on_device(void* to, const void* from, size_t bytes, const execution& how) {
    in_order(how, [&](hipStream_t stream) {
        check(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream), "copying on the GPU");
    });
}

void device_source::download(void* to, const void* from, size_t bytes, const execution& how) {
    in_order(how, [&](hipStream_t stream) {
        check(hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream),
              "copying from the GPU");
        check(hipStreamSynchronize(stream), "waiting for a stream");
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
