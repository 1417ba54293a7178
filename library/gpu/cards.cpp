#include "cards.hpp"

#include <cstring>
#include <map>
#include <mutex>
#include <string>

#include "../support/fork_delay.hpp"
#include "runtime_scopes.hpp"

namespace crossrand::gpu {
namespace {

#ifdef CROSSRAND_RUNTIME_HIP
constexpr bool is_hip = true;

std::string architecture_of(const hipDeviceProp_t& card) {
    const std::string with_features = card.gcnArchName;
    return with_features.substr(0, with_features.find(':'));
}
#else
constexpr bool is_hip = false;

std::string architecture_of(const hipDeviceProp_t& card) {
    return std::to_string(10 * card.major + card.minor);
}
#endif

struct card {
    int device;
    std::string name;
    std::string architecture;

    explicit card(int number) : device(number) {
        hipDeviceProp_t properties{};
        check(hipGetDeviceProperties(&properties, device), "querying the GPU");
        name = properties.name;
        architecture = architecture_of(properties);
    }

    bool is_built_for() const {
        return std::strstr(" " CROSSRAND_ARCHITECTURES " ", (" " + architecture + " ").c_str()) !=
               nullptr;
    }

    std::string description() const {
        return "GPU " + std::to_string(device) + ", " + name + ", has architecture " +
               architecture + ", and crossrand was built for " CROSSRAND_ARCHITECTURES;
    }
};

std::string find_fault(int device) {
    const card own(device);
    // On CUDA the probe would start a context, on a card that the program may not mean to use.
    if (!is_hip && own.is_built_for()) return "";

    // Only the runtime knows which cards the code suits. A launch would crash HIP.
    const beside_captures relaxed;
    hipFuncAttributes unused{};
    const hipError_t status = hipFuncGetAttributes(&unused, probe_kernel());
    if (status == hipSuccess) return "";
    if (status == hipErrorOutOfMemory) check(status, "starting the GPU");
    (void)hipGetLastError();

    int count = 0;
    check(hipGetDeviceCount(&count), "counting the GPUs");
    for (int number = 0; own.is_built_for() && number < count; ++number) {
        const card other(number);
        if (other.is_built_for()) continue;
        return other.description() + ". HIP then loads the code on no card: hide that one " +
               "with HIP_VISIBLE_DEVICES, or add " + other.architecture + " to -DGPU_TARGETS";
    }
    return own.description() + " (" + hipGetErrorString(status) + "); build it with " +
           (is_hip ? "-DGPU_TARGETS=" : "-DCMAKE_CUDA_ARCHITECTURES=") + own.architecture;
}

}  // namespace

const char* card_fault(int device) {
    const fork_delay for_the_lock;
    static std::mutex mutex;
    // Never destroyed, since a program's static buffers may be used after our statics.
    static auto& known = *new std::map<int, std::string>;
    const std::lock_guard lock(mutex);
    auto entry = known.find(device);
    if (entry == known.end()) entry = known.emplace(device, find_fault(device)).first;
    return entry->second.empty() ? nullptr : entry->second.c_str();
}

}  // namespace crossrand::gpu
