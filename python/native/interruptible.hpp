// Long calls that Python's signal handlers can end.
#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <exception>

#include "engine.hpp"

namespace binding {

/// Fewer values than this take well under a second, in the slowest distribution.
inline constexpr uint64_t values_of_long_call = 1 << 21;

/// Runs `work`, which calls the generator, without the GIL. If it is long and a signal handler
/// raises, it ends early, and the generator is where it was.
template <class Work>
void interruptibly(const engine& source, uint64_t values, Work work) {
    // Only the first thread runs handlers, and a GPU's kernels cannot be stopped.
    if (values < values_of_long_call || source.device != host || syscall(SYS_gettid) != getpid()) {
        const nb::gil_scoped_release unlocked;
        return work();
    }

    struct attempt {
        Work& work;
        std::exception_ptr thrown;
    } made{work, nullptr};
    const rocrand_status status = crossrand_run_interruptibly(
        source.handle(),
        [](void* context) {
            auto& running = *static_cast<attempt*>(context);
            const nb::gil_scoped_release unlocked;
            try {
                running.work();
                return ROCRAND_STATUS_SUCCESS;
            } catch (...) {
                running.thrown = std::current_exception();
                return CROSSRAND_STATUS_INTERRUPTED;
            }
        },
        [](void* /*context*/) {
            const nb::gil_scoped_acquire locked;
            return PyErr_CheckSignals();
        },
        &made);
    if (PyErr_Occurred() != nullptr) throw nb::python_error();
    if (made.thrown) std::rethrow_exception(made.thrown);
    check(status);
}

}  // namespace binding
