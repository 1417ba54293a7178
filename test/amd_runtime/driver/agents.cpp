// The machine as the stand-in describes it: a host, and GPUs with an MI300X's figures.
#include <array>
#include <cstdlib>
#include <sstream>

#include "driver.hpp"

using namespace stand_in;

namespace {

const std::vector<std::string>& architectures() {
    static const auto* const listed = [] {
        auto* found = new std::vector<std::string>;
        const char* const setting = std::getenv("STAND_IN_GPUS");
        std::istringstream list(setting != nullptr ? setting : "");
        for (std::string name; std::getline(list, name, ',');) found->push_back(name);
        return found;
    }();
    return *listed;
}

std::string architecture_of(hsa_agent_t agent) {
    return agent.handle == host.handle ? "host" : architectures().at(gpu_of(agent));
}

bool is_instinct(hsa_agent_t agent) { return architecture_of(agent).rfind("gfx9", 0) == 0; }

}  // namespace

extern "C" {

/// scripts/check_amd_runtime gives this body to every function that no file here defines.
hsa_status_t stand_in_succeed() { return ok; }

hsa_status_t hsa_status_string(hsa_status_t /*status*/, const char** text) {
    return answer(static_cast<void*>(text), +"an error of the stand-in driver");
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void* value) {
    if (attribute == HSA_SYSTEM_INFO_TIMESTAMP) return answer(value, nanoseconds());
    if (attribute == HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY) return answer<uint64_t>(value, 1e9);
    return answer(value, false);
}

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t, void*), void* data) {
    for (uint64_t i = 0; i <= architectures().size(); ++i) callback({host.handle + i}, data);
    return ok;
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent, hsa_status_t (*callback)(hsa_isa_t, void*),
                                    void* data) {
    callback({agent.handle}, data);
    return ok;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void* value) {
    const std::string name = "amdgcn-amd-amdhsa--" + architecture_of({isa.handle}) +
                             (is_instinct({isa.handle}) ? ":sramecc+:xnack-" : "");
    return attribute == HSA_ISA_INFO_NAME_LENGTH ? answer<uint32_t>(value, name.size() + 1)
                                                 : answer_text(value, name);
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void* value) {
    // ROCm 6.1's header lacks these two.
    constexpr int scratch_limit_max = 0xA116;
    constexpr int scratch_limit_current = 0xA117;
    switch (static_cast<int>(attribute)) {
        case HSA_AGENT_INFO_DEVICE:
            return answer(value, gpu_of(agent) < 0 ? HSA_DEVICE_TYPE_CPU : HSA_DEVICE_TYPE_GPU);
        case HSA_AGENT_INFO_NAME:
            return answer_text(value, architecture_of(agent));
        case HSA_AMD_AGENT_INFO_PRODUCT_NAME:
            return answer_text(value, "Stand-in card");
        case HSA_AMD_AGENT_INFO_UUID:
            return answer_text(value, "GPU-000000000000000" + std::to_string(agent.handle));
        case HSA_AMD_AGENT_INFO_BDFID:
            return answer<uint32_t>(value, agent.handle << 8);
        case HSA_AGENT_INFO_PROFILE:
            return answer(value, HSA_PROFILE_BASE);
        case HSA_AGENT_INFO_WAVEFRONT_SIZE:
            return answer<uint32_t>(value, is_instinct(agent) ? 64 : 32);
        case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE:
            return answer(value, most_block_threads);
        case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
            return answer(value, std::array<uint16_t, 3>{1024, 1024, 1024});
        case HSA_AGENT_INFO_CACHE_SIZE:
            return answer(value, std::array<uint32_t, 4>{32768, 32768, 32768, 32768});
        case HSA_AGENT_INFO_QUEUE_MAX_SIZE:
            return answer<uint32_t>(value, 131072);
        case HSA_AGENT_INFO_VERSION_MAJOR:
        case HSA_AGENT_INFO_VERSION_MINOR:
            return answer<uint16_t>(value, 1);
        case HSA_AGENT_INFO_EXTENSIONS:
            return answer(value, std::array<uint8_t, 128>{});
        case HSA_AMD_AGENT_INFO_HDP_FLUSH:
            return answer(value, hsa_amd_hdp_flush_t{});
        case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
        case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT:
            return answer<uint32_t>(value, 304);
        case HSA_AMD_AGENT_INFO_CACHELINE_SIZE:
            return answer<uint32_t>(value, 64);
        case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
        case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY:
        case HSA_AMD_AGENT_INFO_MEMORY_WIDTH:
            return answer<uint32_t>(value, 2048);
        case HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY:
            return answer<uint64_t>(value, 1e8);
        case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU:
        case HSA_AMD_AGENT_INFO_NUM_SDMA_ENG:
            return answer<uint32_t>(value, 4);
        case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU:
            return answer<uint32_t>(value, 32);
        case HSA_AMD_AGENT_INFO_NUM_XCC:
            return answer<uint32_t>(value, 8);
        case HSA_AMD_AGENT_INFO_MEMORY_AVAIL:
        case scratch_limit_max:
        case scratch_limit_current:
            return answer<uint64_t>(value, 8ULL << 30);
        case HSA_AMD_AGENT_INFO_MEMORY_PROPERTIES:
            return answer<uint64_t>(value, 0);
        case HSA_AMD_AGENT_INFO_IOMMU_SUPPORT:
            return answer(value, HSA_IOMMU_SUPPORT_NONE);
        case HSA_AMD_AGENT_INFO_NEAREST_CPU:
            return answer(value, host);
        default:
            // The size of the answer is unknown, and none is under a byte.
            return answer<uint8_t>(value, 0);
    }
}
}
