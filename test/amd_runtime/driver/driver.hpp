// What the parts of the stand-in driver share.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstring>

#include "controls.hpp"

namespace stand_in {

constexpr hsa_status_t ok = HSA_STATUS_SUCCESS;

/// The host is agent 1, and the GPUs follow.
constexpr hsa_agent_t host{1};
constexpr int gpu_of(hsa_agent_t agent) { return static_cast<int>(agent.handle) - 2; }

constexpr uint32_t most_block_threads = 1024;
constexpr uint32_t shared_memory_bytes = 65536;

uint64_t nanoseconds();
std::string kernel_name(uint64_t kernel_object);

template <class T>
hsa_status_t answer(void* out, const T& value) {
    std::memcpy(out, &value, sizeof value);
    return ok;
}

inline hsa_status_t answer_text(void* out, const std::string& text) {
    std::memcpy(out, text.c_str(), text.size() + 1);
    return ok;
}

/// A handle of the driver's is the address of what it stands for.
template <class T>
T& behind(uint64_t handle) {
    return *reinterpret_cast<T*>(handle);  // NOLINT(performance-no-int-to-ptr)
}

inline uint64_t handle_of(const void* object) { return reinterpret_cast<uint64_t>(object); }

}  // namespace stand_in
