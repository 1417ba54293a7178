// A generator of the C API. Its calls release the GIL, and the Python layer holds its lock.
#pragma once

#include <memory>

#include "reentrant_lock.hpp"
#include "view.hpp"

namespace binding {

struct engine {
    struct destroy {
        void operator()(rocrand_generator generator) const { rocrand_destroy_generator(generator); }
    };

    rocrand_generator handle() const { return owned.get(); }

    crossrand_settings settings() const {
        crossrand_settings read{};
        check(crossrand_get_settings(handle(), &read));
        return read;
    }

    unsigned first_dimension() const {
        unsigned first = 0;
        check(crossrand_get_first_dimension(handle(), &first));
        return first;
    }

    std::unique_ptr<rocrand_generator_base_type, destroy> owned;
    int device;
    std::unique_ptr<reentrant_lock> lock = std::make_unique<reentrant_lock>();
    /// For the work that has no output.
    hipStream_t stream = nullptr;
    /// Whether `undoing_failure` is running.
    mutable bool is_undoable = false;
};

engine create_engine(int type, int device);

void bind_engines(nb::module_& module);
void bind_fills(nb::class_<engine>& engines);
void bind_keys(nb::module_& module, nb::class_<engine>& engines);
void bind_qmc(nb::module_& module, nb::class_<engine>& engines);
void bind_short_cuts(nb::module_& module, nb::class_<engine>& engines);
void bind_word_buffers(nb::module_& module);
void bind_seen_numbers(nb::module_& module);

}  // namespace binding
