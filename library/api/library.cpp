// The C API: errors, versions, back ends and their memory.
#include <cstdint>
#include <cstdio>

#include "boundary.hpp"

namespace crossrand {
namespace {

// Plain storage, so that reporting a lack of memory needs none.
thread_local char last_error[512];

}  // namespace

rocrand_status report(rocrand_status status, const char* cause) noexcept {
    std::snprintf(last_error, sizeof last_error, "%s", cause);
    return status;
}

const backend& find_backend(crossrand_backend choice) {
    switch (choice) {
        case CROSSRAND_BACKEND_DEFAULT:
            return find_backend(is_gpu_build ? CROSSRAND_BACKEND_GPU : CROSSRAND_BACKEND_CPU);
        case CROSSRAND_BACKEND_AUTO:
            return gpu_absence() == nullptr ? *gpu_backend() : cpu_backend();
        case CROSSRAND_BACKEND_GPU:
            if (gpu_absence() == nullptr) return *gpu_backend();
            fail(ROCRAND_STATUS_NO_DEVICE, "no GPU is available: %s", gpu_absence());
        case CROSSRAND_BACKEND_CPU:
            return cpu_backend();
    }
    fail(ROCRAND_STATUS_OUT_OF_RANGE, "there is no back end %d", choice);
}

namespace {

/// For memory that exists already, whose card may not be the current one. It runs no kernel of
/// ours.
const backend& find_holder(crossrand_backend choice) {
    const bool may_be_gpu = choice >= CROSSRAND_BACKEND_DEFAULT && choice <= CROSSRAND_BACKEND_GPU;
    return may_be_gpu && gpu_backend() != nullptr ? *gpu_backend() : find_backend(choice);
}

}  // namespace
}  // namespace crossrand

using namespace crossrand;

const char* crossrand_last_error() { return last_error; }

rocrand_status rocrand_get_version(int* version) {
    return guarded([&] {
        require_pointer(version, "version");
        *version = ROCRAND_VERSION;
    });
}

const char* crossrand_get_engine(size_t index, rocrand_rng_type* rng_type) {
    const char* name = nullptr;
    size_t place = 0;
    for_each_engine([&](const engine_facts& engine) {
        if (place++ != index) return;
        name = engine.name;
        if (rng_type != nullptr) *rng_type = engine.type;
    });
    return name;
}

rocrand_status crossrand_resolve_backend(crossrand_backend backend, crossrand_backend* resolved) {
    return guarded([&] {
        require_pointer(resolved, "result");
        *resolved = &find_backend(backend) == &cpu_backend() ? CROSSRAND_BACKEND_CPU
                                                             : CROSSRAND_BACKEND_GPU;
    });
}

rocrand_status crossrand_get_device_name(crossrand_backend backend, const char** name) {
    return guarded([&] {
        require_pointer(name, "name");
        thread_local std::string text;
        text = find_backend(backend).device_name();
        *name = text.c_str();
    });
}

rocrand_status crossrand_allocate(crossrand_backend backend, void** memory, size_t count,
                                  size_t element_size) {
    return guarded([&] {
        require_pointer(memory, "result");
        const auto& where = find_backend(backend);
        if (element_size != 0 && count > generator::max_fill_bytes / element_size) {
            fail(ROCRAND_STATUS_ALLOCATION_FAILED,
                 "%zu values of %zu bytes are over the limit of 16 TiB", count, element_size);
        }
        const size_t bytes = count * element_size;
        *memory = bytes == 0 ? nullptr : where.allocate(bytes);
    });
}

rocrand_status crossrand_free(crossrand_backend backend, void* memory) {
    return guarded([&] {
        const bool fell_back = backend == CROSSRAND_BACKEND_AUTO && !is_gpu_memory(memory);
        (fell_back ? cpu_backend() : find_holder(backend)).release(memory);
    });
}

rocrand_status crossrand_copy(crossrand_backend backend, void* destination, const void* source,
                              size_t bytes) {
    return guarded([&] {
        if (bytes == 0) return;
        require_pointer(destination, "destination");
        require_pointer(source, "source");
        find_holder(backend).copy(destination, source, bytes);
    });
}
