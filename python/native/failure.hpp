// The library's statuses as exceptions, which module.cpp turns into Python's.
#pragma once

#include <rocrand/rocrand.h>

#include <stdexcept>
#include <string>

namespace binding {

struct failure : std::runtime_error {
    failure(rocrand_status its_status, const std::string& cause)
        : std::runtime_error(cause), status(its_status) {}
    rocrand_status status;
};

inline void check(rocrand_status status) {
    if (status != ROCRAND_STATUS_SUCCESS) throw failure(status, crossrand_last_error());
}

}  // namespace binding
