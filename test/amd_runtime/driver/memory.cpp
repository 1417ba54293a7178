// The stand-in's memory. All of it is the host's, whichever pool it is from.
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "driver.hpp"

using namespace stand_in;

namespace {

/// A pool's handle is its agent's and its kind. The third is for kernels' arguments on the host,
/// and is shared memory on a GPU.
enum pool_kind : uint8_t { coarse_grained, fine_grained, special, pool_kinds };

hsa_agent_t owner_of(hsa_amd_memory_pool_t pool) { return {pool.handle / pool_kinds}; }
bool is_on_gpu(hsa_amd_memory_pool_t pool) { return gpu_of(owner_of(pool)) >= 0; }

struct allocation {
    size_t bytes;
    hsa_agent_t owner;
};

// Never destroyed, since the runtime frees memory after this library's statics.
std::mutex& mutex = *new std::mutex;
auto& allocations = *new std::map<char*, allocation, std::less<>>;
std::atomic<bool> registered_memory_moves = false;

}  // namespace

size_t stand_in::allocations_on(int gpu) {
    const std::lock_guard lock(mutex);
    return std::count_if(allocations.begin(), allocations.end(),
                         [&](const auto& entry) { return gpu_of(entry.second.owner) == gpu; });
}

void stand_in::move_registered_memory(bool moves) { registered_memory_moves = moves; }

extern "C" {

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t, void*), void* data) {
    hsa_status_t status = ok;
    for (uint64_t kind = 0; kind < pool_kinds && status == ok; ++kind) {
        status = callback({agent.handle * pool_kinds + kind}, data);
    }
    return status;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t memory_pool,
                                          hsa_amd_memory_pool_info_t attribute, void* value) {
    const uint64_t kind = memory_pool.handle % pool_kinds;
    const bool is_shared = kind == special && is_on_gpu(memory_pool);
    switch (attribute) {
        case HSA_AMD_MEMORY_POOL_INFO_SEGMENT:
            return answer(value, is_shared ? HSA_AMD_SEGMENT_GROUP : HSA_AMD_SEGMENT_GLOBAL);
        case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS:
            return answer<uint32_t>(
                value,
                kind == coarse_grained
                    ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED
                    : HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED |
                          (kind == special ? HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT : 0));
        case HSA_AMD_MEMORY_POOL_INFO_SIZE:
            return answer<size_t>(value, is_shared ? shared_memory_bytes : 8ULL << 30);
        case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_ALLOWED:
            return answer(value, true);
        default:
            // The granule and the alignment.
            return answer<size_t>(value, 4096);
    }
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent,
                                                hsa_amd_memory_pool_t memory_pool,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void* value) {
    if (attribute == HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS)
        return answer<uint32_t>(value, 1);
    if (attribute == HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS) {
        const bool is_own = !is_on_gpu(memory_pool) || owner_of(memory_pool).handle == agent.handle;
        return answer(value, is_own ? HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT
                             : gpu_of(agent) < 0
                                 ? HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED
                                 : HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT);
    }
    hsa_amd_memory_pool_link_info_t link{};
    link.link_type = HSA_AMD_LINK_INFO_TYPE_PCIE;
    link.numa_distance = 20;
    link.atomic_support_32bit = link.atomic_support_64bit = true;
    return answer(value, link);
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool, size_t size,
                                          uint32_t /*flags*/, void** ptr) {
    *ptr = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                -1, 0);
    if (*ptr == MAP_FAILED) return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
    const std::lock_guard lock(mutex);
    allocations[static_cast<char*>(*ptr)] = {size, owner_of(memory_pool)};
    return ok;
}

hsa_status_t hsa_amd_memory_pool_free(void* ptr) {
    const std::lock_guard lock(mutex);
    const auto entry = allocations.extract(static_cast<char*>(ptr));
    if (entry.empty()) return HSA_STATUS_ERROR_INVALID_ALLOCATION;
    munmap(ptr, entry.mapped().bytes);
    return ok;
}

hsa_status_t hsa_amd_memory_lock_to_pool(void* host_ptr, size_t size, hsa_agent_t* /*agents*/,
                                         int /*num_agent*/, hsa_amd_memory_pool_t pool,
                                         uint32_t flags, void** agent_ptr) {
    *agent_ptr = host_ptr;
    return registered_memory_moves ? hsa_amd_memory_pool_allocate(pool, size, flags, agent_ptr)
                                   : ok;
}

hsa_status_t hsa_amd_pointer_info(const void* ptr, hsa_amd_pointer_info_t* info,
                                  void* (* /*alloc*/)(size_t), uint32_t* /*num_agents_accessible*/,
                                  hsa_agent_t** /*accessible*/) {
    const std::lock_guard lock(mutex);
    const auto* const address = static_cast<const char*>(ptr);
    info->type = HSA_EXT_POINTER_TYPE_UNKNOWN;
    const auto next = allocations.upper_bound(address);
    if (next == allocations.begin()) return ok;
    const auto& [start, found] = *std::prev(next);
    if (address >= start + found.bytes) return ok;
    info->type = HSA_EXT_POINTER_TYPE_HSA;
    info->agentBaseAddress = info->hostBaseAddress = start;
    info->sizeInBytes = found.bytes;
    info->agentOwner = found.owner;
    return ok;
}

hsa_status_t hsa_memory_copy(void* dst, const void* src, size_t size) {
    std::memcpy(dst, src, size);
    return ok;
}
}
