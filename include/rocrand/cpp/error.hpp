#pragma once

#include <exception>
#include <string>

#include "../rocrand.h"

namespace rocrand_cpp {

/// A failed call. `what()` names the status and the cause; errors compare by status alone.
class error : public std::exception {
public:
    using error_type = rocrand_status;

    explicit error(error_type status) : status_(status), message_(to_string(status)) {}
    error(error_type status, const std::string& cause)
        : status_(status), message_(to_string(status) + ": " + cause) {}

    error_type error_code() const noexcept { return status_; }
    std::string error_string() const { return message_; }
    const char* what() const noexcept override { return message_.c_str(); }

    static std::string to_string(error_type status) {
        switch (status) {
            case ROCRAND_STATUS_SUCCESS:
                return "Success";
            case ROCRAND_STATUS_VERSION_MISMATCH:
                return "Header and library versions differ";
            case ROCRAND_STATUS_NOT_CREATED:
                return "No generator";
            case ROCRAND_STATUS_ALLOCATION_FAILED:
                return "Out of memory";
            case ROCRAND_STATUS_TYPE_ERROR:
                return "Wrong engine";
            case ROCRAND_STATUS_OUT_OF_RANGE:
                return "Invalid argument";
            case ROCRAND_STATUS_LENGTH_NOT_MULTIPLE:
                return "Size does not fit the dimensions";
            case ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED:
                return "The GPU lacks double precision";
            case ROCRAND_STATUS_LAUNCH_FAILURE:
                return "GPU failure";
            case ROCRAND_STATUS_INTERNAL_ERROR:
                return "Internal error";
            case CROSSRAND_STATUS_BAD_CHECKPOINT:
                return "Bad checkpoint";
            case CROSSRAND_STATUS_FILE_ERROR:
                return "File error";
            case CROSSRAND_STATUS_INTERRUPTED:
                return "Interrupted";
            case ROCRAND_STATUS_NO_DEVICE:
                return "No device";
        }
        return "Unknown status " + std::to_string(static_cast<int>(status));
    }

    friend bool operator==(const error& a, const error& b) { return a.status_ == b.status_; }
    friend bool operator!=(const error& a, const error& b) { return !(a == b); }

private:
    error_type status_;
    std::string message_;
};

/// Throws if a call of the C API has just failed.
inline void check(rocrand_status status) {
    if (status != ROCRAND_STATUS_SUCCESS) throw error(status, crossrand_last_error());
}

/// The library's #ROCRAND_VERSION.
inline int version() {
    int value = 0;
    check(rocrand_get_version(&value));
    return value;
}

}  // namespace rocrand_cpp
