#include "device.hpp"

#include "reach.hpp"

namespace crossrand::gpu {

device_source::device_source() {
    check(hipDeviceGetAttribute(&multiprocessors_, hipDeviceAttributeMultiprocessorCount, device_),
          "querying the GPU");
    check(hipDeviceGetAttribute(&reaches_pageable_memory_, hipDeviceAttributePageableMemoryAccess,
                                device_),
          "querying the GPU");
}

void device_source::restart(const engine_facts& engine, const origin& start, const cursor& at) {
    source::restart(engine, start, at);
    position_is_sent_ = false;
}

void device_source::make_ready(const execution& how) {
    require_stream(device_, how.stream);
    const bool is_first_capture = !is_resident_ && capture_of(how.stream) != 0;
    if (is_first_capture) require_sound_captures();
    reserve(how);
    if (position_is_sent_ || !(is_resident_ || is_first_capture)) return;
    uncaptured(how, [this](const execution& outside) {
        order_.prepare_for_captures();
        send_position(outside);
    });
    is_resident_ = position_is_sent_ = true;
}

void device_source::move(const any_fused* distribution, const call& wanted, const execution& how) {
    if (!is_resident_) return source::move(distribution, wanted, how);
    note_use_of_table(how);
    if (keyed() != nullptr) return source::move(distribution, wanted, how);
    prepare(wanted, how);
    // The device works out the movement. The grid must cover the largest that it can be.
    cursor furthest;
    furthest.used = wanted.shape.unit_values() - 1;
    carry_out(distribution, furthest.take(wanted), how);
}

void device_source::note_use_of_table(const execution& how) {
    if (is_resident_ && capture_of(how.stream) != 0) table_is_captured_ = true;
}

void device_source::synchronize(const execution& how) {
    refuse_capture(how.stream, "saving or loading a generator");
    if (!position_is_sent_) return;
    const on_device current(device_);
    check(hipDeviceSynchronize(), "waiting for the GPU");
    fetch_position(how);
}

void device_source::check_reach(const void* memory, const char* name) {
    require_memory(device_, reaches_pageable_memory_ != 0, memory, name);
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
    order_.start();
    allocations_.reserve(allocations_.size() + 1);
    void* allocated = nullptr;
    check(hipMalloc(&allocated, words * sizeof(uint32)), "allocating the generator's GPU memory");
    allocations_.emplace_back(allocated);
    memory = {static_cast<uint32*>(allocated), words};
}

template <class Enqueue>
void device_source::in_order(const execution& how, Enqueue enqueue) {
    const on_device current(device_);
    order_.run(how, is_resident_ ? capture_of(how.stream) : 0, enqueue);
}

void device_source::uncaptured(const execution& how,
                               const std::function<void(const execution&)>& work) {
    const on_device current(device_);
    if (capture_of(how.stream) == 0) return work(how);
    const beside_captures relaxed;
    const owned_stream stream = make_stream(hipStreamNonBlocking);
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

void device_source::launch(const void* kernel, uint64 blocks, block_shape block, void** arguments,
                           const execution& how) {
    // HIP counts a grid's threads in 32 bits.
    const uint64 most_blocks = 0x7fffffff / block.threads;
    const uint64 grid =
        std::min({blocks, most_blocks, how.workers != 0 ? how.workers : most_blocks});
    if (block.shared_bytes != 0) {
        check(hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize,
                                  static_cast<int>(block.shared_bytes)),
              "asking for shared memory");
    }
    in_order(how, [&](hipStream_t stream) {
        check(hipLaunchKernel(kernel, dim3(static_cast<uint32>(grid)), dim3(block.threads),
                              arguments, block.shared_bytes, stream),
              "launching a kernel");
    });
}

uint32 device_source::multiprocessor_shared_bytes() const {
    int bytes = 0;
    check(
        hipDeviceGetAttribute(&bytes, hipDeviceAttributeMaxSharedMemoryPerMultiprocessor, device_),
        "querying the GPU");
    return bytes;
}

}  // namespace crossrand::gpu
