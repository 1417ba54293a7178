#include <sys/utsname.h>
#include <zlib.h>

#include <cstdio>
#include <cstdlib>

#include "../catalog/frozen.hpp"
#include "commands.hpp"

namespace cli {
namespace {

using rocrand_cpp::backend;

constexpr const char* frozen_checksums =
#include "checksums.inc"
    ;

catalog::verdict verdict_on(backend where) {
    std::istringstream checksums(frozen_checksums);
    return catalog::verify(
        where, checksums, [](const auto& bytes) { return crc32_z(0, bytes.data(), bytes.size()); });
}

bool report_on(backend where, const std::string& label) {
    try {
        std::printf("%s%s: ", label.c_str(), rocrand_cpp::device_name(where).c_str());
        std::fflush(stdout);
        const catalog::verdict found = verdict_on(where);
        std::printf("%zu of %zu checksums match\n", found.cases - found.differences.size(),
                    found.cases);
        for (const std::string& line : found.differences) std::printf("  got %s\n", line.c_str());
        return found.differences.empty();
    } catch (const rocrand_cpp::error& error) {
        std::printf("FAILED: %s\n", error.what());
        return false;
    }
}

bool verify_cpu() {
    bool is_right = true;
    for (const char* target : {"avx512", "avx2", "neon", "portable"}) {
        setenv("CROSSRAND_CPU_TARGET", target, 1);
        const char* name = nullptr;
        if (crossrand_get_device_name(CROSSRAND_BACKEND_CPU, &name) != ROCRAND_STATUS_SUCCESS)
            continue;
        is_right &= report_on(backend::cpu, "");
    }
    return is_right;
}

bool verify_gpus(bool is_required) {
    crossrand_backend resolved = CROSSRAND_BACKEND_CPU;
    if (crossrand_resolve_backend(CROSSRAND_BACKEND_GPU, &resolved) != ROCRAND_STATUS_SUCCESS) {
        std::printf("GPU not checked: %s\n", crossrand_last_error());
        return !is_required;
    }
    bool is_right = true;
#ifndef CROSSRAND_RUNTIME_NONE
    int devices = 0;
    is_right = hipGetDeviceCount(&devices) == hipSuccess;
    for (int device = 0; device < devices; ++device) {
        if (hipSetDevice(device) == hipSuccess) {
            is_right &= report_on(backend::gpu, "GPU " + std::to_string(device) + ", ");
        } else {
            std::printf("GPU %d: FAILED: %s\n", device, hipGetErrorString(hipGetLastError()));
            is_right = false;
        }
    }
#endif
    return is_right;
}

}  // namespace

bool verify(backend where) {
    utsname system{};
    uname(&system);
    std::printf("crossrand %s (%s)\n%s %s on %s\n", CROSSRAND_RELEASE, CROSSRAND_BUILD,
                system.sysname, system.release, system.machine);
    bool is_right = where == backend::gpu || verify_cpu();
    if (where != backend::cpu) is_right &= verify_gpus(where == backend::gpu);
    std::puts(is_right ? "PASS" : "FAIL: please paste this report into a bug");
    return is_right;
}

void print_missing_lines(backend where) {
    std::fputs(verdict_on(where).missing_lines.c_str(), stdout);
}

}  // namespace cli
