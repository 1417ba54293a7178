#pragma once

#include "error.hpp"

namespace rocrand_cpp {

/// Where an engine runs and a buffer lives.
enum class backend {
    standard = CROSSRAND_BACKEND_DEFAULT,  ///< The GPU in a GPU build, else the CPU.
    automatic = CROSSRAND_BACKEND_AUTO,    ///< The GPU if there is one, else the CPU.
    gpu = CROSSRAND_BACKEND_GPU,
    cpu = CROSSRAND_BACKEND_CPU,
};

/// `backend::gpu` or `backend::cpu`. Throws for a GPU that is not there.
inline backend resolve(backend where) {
    crossrand_backend resolved = CROSSRAND_BACKEND_CPU;
    check(crossrand_resolve_backend(static_cast<crossrand_backend>(where), &resolved));
    return static_cast<backend>(resolved);
}

/// Such as "NVIDIA H200" or "CPU (avx2)".
inline std::string device_name(backend where) {
    const char* name = "";
    check(crossrand_get_device_name(static_cast<crossrand_backend>(where), &name));
    return name;
}

}  // namespace rocrand_cpp
