// What every function of the C API shares.
#pragma once

#include <rocrand/rocrand.h>

#include <cerrno>
#include <new>

#include "../backend/backend.hpp"
#include "../generator/generator.hpp"
#include "../support/failure.hpp"
#include "../support/ieee_mode.hpp"

struct rocrand_generator_base_type : crossrand::generator {
    using generator::generator;

    enum class stream_use { none, wait_once_set, wait };
    stream_use host_stream_use = stream_use::none;
};

namespace crossrand {

rocrand_status report(rocrand_status status, const char* cause) noexcept;

/// Runs `body`, and lets no exception out.
template <class Body>
rocrand_status guarded(Body body) noexcept {
    try {
        const ieee_mode mode;
        body();
        return ROCRAND_STATUS_SUCCESS;
    } catch (const failure& failed) {
        report(failed.status, failed.cause.c_str());
        if (failed.system_error != 0) errno = failed.system_error;
        return failed.status;
    } catch (const std::bad_alloc&) {
        return report(ROCRAND_STATUS_ALLOCATION_FAILED, "the host has too little memory");
    } catch (const std::exception& unexpected) {
        return report(ROCRAND_STATUS_INTERNAL_ERROR, unexpected.what());
    }
}

/// As `guarded`, for a call that only saves the generator.
template <class Body>
rocrand_status guarded_saving(rocrand_generator generator, Body body) noexcept {
    if (generator == nullptr) return report(ROCRAND_STATUS_NOT_CREATED, "the generator is null");
    return guarded(body);
}

template <class Body>
rocrand_status guarded(rocrand_generator generator, Body body) noexcept {
    if (generator != nullptr && generator->is_paused()) {
        return report(CROSSRAND_STATUS_INTERRUPTED,
                      "the generator is in the middle of a call, and can only be saved or copied");
    }
    return guarded_saving(generator, body);
}

/// As `guarded`, for a call that draws.
template <class Body>
rocrand_status in_stream_order(rocrand_generator generator, Body body) {
    return guarded(generator, [&] {
        if (generator->host_stream_use == rocrand_generator_base_type::stream_use::wait) {
            gpu_backend()->wait_for(generator->how.stream);
        }
        body();
    });
}

/// Fails unless the tables exist, in the generator's memory.
void check_tables(const generator& user, const void* tables);

/// Fails for a GPU that is not there.
const backend& find_backend(crossrand_backend choice);

}  // namespace crossrand
