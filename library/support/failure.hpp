#pragma once

#include <rocrand/rocrand_types.h>

#include <string>

namespace crossrand {

/// What the library throws. The C API turns it into a status and a last error.
struct failure {
    rocrand_status status;
    std::string cause;
    /// For `errno`, where a file is the cause.
    int system_error = 0;
};

[[noreturn]] void fail(rocrand_status status, const char* format, ...)
    __attribute__((format(printf, 2, 3)));

inline void require_pointer(const void* pointer, const char* name) {
    if (pointer == nullptr) fail(ROCRAND_STATUS_OUT_OF_RANGE, "the %s pointer is null", name);
}

}  // namespace crossrand
