// The stand-in's queues and copy engine. One thread moves them all, a packet at a time.
#include <algorithm>
#include <list>
#include <mutex>
#include <utility>

#include "signals.hpp"

using namespace stand_in;

namespace {

constexpr uint64_t longest_hold_nanoseconds = 5e9;
/// On gfx12, in a grid's second and third axes.
constexpr uint32_t most_blocks_across = 65535;

union alignas(64) packet {
    hsa_kernel_dispatch_packet_t kernel;
    hsa_barrier_and_packet_t barrier;
    hsa_amd_barrier_value_packet_t value_barrier;
};

struct queue {
    hsa_queue_t shown{};
    /// The runtime reads and writes the real driver's fields, which follow those that it shows.
    char hidden[1024]{};
    std::atomic<uint64_t> read = 0;
    std::atomic<uint64_t> written = 0;
    int gpu = 0;
    bool is_running_a_kernel = false;
    std::vector<packet> packets;
};

struct copy {
    void* to;
    const void* from;
    size_t bytes;
    std::vector<hsa_signal_t> after;
    hsa_signal_t done;
};

struct machine {
    std::mutex mutex;
    std::list<queue> queues;
    std::list<copy> copies;
    activity seen;
    uint64_t held_until = 0;
};
machine& shared = *new machine;

queue& queue_of(const hsa_queue_t* shown) { return behind<queue>(handle_of(shown)); }

bool is_done(hsa_signal_t signal) { return signal.handle == 0 || value_of(signal) == 0; }

void check_limits(const hsa_kernel_dispatch_packet_t& launch, const std::string& name) {
    const auto require = [&](bool holds, const char* limit) {
        if (!holds) shared.seen.broken_limits.push_back(name + ": " + limit);
    };
    const uint32_t threads =
        uint32_t{launch.workgroup_size_x} * launch.workgroup_size_y * launch.workgroup_size_z;
    require(threads != 0 && threads <= most_block_threads, "threads in a block");
    require(launch.grid_size_x != 0, "an empty grid");
    require(launch.grid_size_y <= most_blocks_across * launch.workgroup_size_y &&
                launch.grid_size_z <= most_blocks_across * launch.workgroup_size_z,
            "blocks along y or z");
    require(launch.group_segment_size <= shared_memory_bytes, "shared memory");
}

/// Returns whether the kernel has ended.
bool run_kernel(queue& its, const hsa_kernel_dispatch_packet_t& launch) {
    if (!its.is_running_a_kernel) {
        const std::string name = kernel_name(launch.kernel_object);
        check_limits(launch, name);
        if (name.rfind("__amd_rocclr", 0) == 0) return true;
        shared.seen.kernels.push_back(its.gpu);
        for (const queue& other : shared.queues) shared.seen.overlaps += other.is_running_a_kernel;
    }
    if (shared.held_until != 0 && nanoseconds() > shared.held_until) {
        shared.held_until = 0;
        shared.seen.host_waited = true;
    }
    its.is_running_a_kernel = shared.held_until != 0;
    return !its.is_running_a_kernel;
}

bool finish_packet(queue& its) {
    packet& next = its.packets[its.read % its.packets.size()];
    const int type = __atomic_load_n(&next.kernel.header, __ATOMIC_ACQUIRE) & 0xff;
    if (its.read == its.written || type == HSA_PACKET_TYPE_INVALID) return false;
    if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH) {
        if (!run_kernel(its, next.kernel)) return false;
    } else if (type == HSA_PACKET_TYPE_BARRIER_AND) {
        const auto& awaited = next.barrier.dep_signal;
        if (!std::all_of(std::begin(awaited), std::end(awaited), is_done)) return false;
    } else if (const auto& wait = next.value_barrier;
               wait.header.AmdFormat == HSA_AMD_PACKET_TYPE_BARRIER_VALUE &&
               wait.signal.handle != 0 &&
               !is_met(wait.cond, value_of(wait.signal) & wait.mask, wait.value)) {
        return false;
    }
    const hsa_signal_t done = next.kernel.completion_signal;
    __atomic_store_n(&next.kernel.header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
    ++its.read;
    if (done.handle != 0) --value_of(done);
    return true;
}

void run_until_stalled() {
    for (bool moved = true; moved;) {
        moved = false;
        for (queue& each : shared.queues) moved |= finish_packet(each);
        shared.copies.remove_if([&](const copy& each) {
            if (!std::all_of(each.after.begin(), each.after.end(), is_done)) return false;
            std::copy_n(static_cast<const char*>(each.from), each.bytes,
                        static_cast<char*>(each.to));
            --value_of(each.done);
            moved = true;
            return true;
        });
    }
}

[[noreturn]] void serve() {
    for (;; pause_briefly()) {
        const std::lock_guard lock(shared.mutex);
        run_until_stalled();
    }
}

}  // namespace

void stand_in::hold_kernels() {
    const std::lock_guard lock(shared.mutex);
    shared.held_until = nanoseconds() + longest_hold_nanoseconds;
}

void stand_in::release_kernels() {
    const std::lock_guard lock(shared.mutex);
    run_until_stalled();
    shared.held_until = 0;
}

activity stand_in::take_activity() {
    const std::lock_guard lock(shared.mutex);
    run_until_stalled();
    return std::exchange(shared.seen, {});
}

extern "C" {

hsa_status_t hsa_init() {
    static std::once_flag started;
    std::call_once(started, [] { std::thread(serve).detach(); });
    return ok;
}

hsa_status_t hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t /*type*/,
                              void (* /*callback*/)(hsa_status_t, hsa_queue_t*, void*),
                              void* /*data*/, uint32_t /*private_segment_size*/,
                              uint32_t /*group_segment_size*/, hsa_queue_t** shown) {
    const std::lock_guard lock(shared.mutex);
    queue& made = shared.queues.emplace_back();
    packet empty{};
    empty.kernel.header = HSA_PACKET_TYPE_INVALID;
    made.packets.assign(size, empty);
    made.gpu = gpu_of(agent);
    made.shown.id = shared.queues.size();
    made.shown.size = size;
    made.shown.base_address = made.packets.data();
    *shown = &made.shown;
    return hsa_signal_create(0, 0, nullptr, &made.shown.doorbell_signal);
}

hsa_status_t hsa_queue_destroy(hsa_queue_t* shown) {
    const std::lock_guard lock(shared.mutex);
    shared.queues.remove_if([&](const queue& each) { return &each.shown == shown; });
    return ok;
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t* shown, uint64_t value) {
    return queue_of(shown).written.fetch_add(value);
}
uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t* shown) {
    return queue_of(shown).written;
}
uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t* shown) {
    return queue_of(shown).read;
}
uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t* shown) {
    return queue_of(shown).read;
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t /*dst_agent*/, hsa_agent_t /*src_agent*/,
                                               uint32_t* engine_ids_mask) {
    return answer<uint32_t>(engine_ids_mask, 3);
}

hsa_status_t hsa_amd_memory_get_preferred_copy_engine(hsa_agent_t dst_agent, hsa_agent_t src_agent,
                                                      uint32_t* engine_ids_mask) {
    return hsa_amd_memory_copy_engine_status(dst_agent, src_agent, engine_ids_mask);
}

hsa_status_t hsa_amd_memory_async_copy(void* dst, hsa_agent_t /*dst_agent*/, const void* src,
                                       hsa_agent_t /*src_agent*/, size_t size,
                                       uint32_t num_dep_signals, const hsa_signal_t* dep_signals,
                                       hsa_signal_t completion_signal) {
    const std::lock_guard lock(shared.mutex);
    shared.copies.push_back(
        {dst, src, size, {dep_signals, dep_signals + num_dep_signals}, completion_signal});
    return ok;
}

hsa_status_t hsa_amd_memory_async_copy_on_engine(
    void* dst, hsa_agent_t dst_agent, const void* src, hsa_agent_t src_agent, size_t size,
    uint32_t num_dep_signals, const hsa_signal_t* dep_signals, hsa_signal_t completion_signal,
    hsa_amd_sdma_engine_id_t /*engine_id*/, bool /*force_copy_on_sdma*/) {
    return hsa_amd_memory_async_copy(dst, dst_agent, src, src_agent, size, num_dep_signals,
                                     dep_signals, completion_signal);
}

hsa_status_t hsa_amd_memory_async_copy_rect(
    const hsa_pitched_ptr_t* /*dst*/, const hsa_dim3_t* /*dst_offset*/,
    const hsa_pitched_ptr_t* /*src*/, const hsa_dim3_t* /*src_offset*/, const hsa_dim3_t* /*range*/,
    hsa_agent_t copy_agent, hsa_amd_copy_direction_t /*dir*/, uint32_t num_dep_signals,
    const hsa_signal_t* dep_signals, hsa_signal_t completion_signal) {
    return hsa_amd_memory_async_copy(nullptr, copy_agent, nullptr, copy_agent, 0, num_dep_signals,
                                     dep_signals, completion_signal);
}
}
