// A generator of the C API. Its calls release the GIL, and the Python layer holds a lock.
#pragma once

#include <memory>

#include "view.hpp"

namespace binding {

struct engine {
    struct destroy {
        void operator()(rocrand_generator generator) const { rocrand_destroy_generator(generator); }
    };

    rocrand_generator handle() const { return owned.get(); }

    std::unique_ptr<rocrand_generator_base_type, destroy> owned;
    int device;
    /// For the work that has no output.
    hipStream_t stream = nullptr;
    /// Whether `undoing_failure` is running.
    mutable bool is_undoable = false;
};

void bind_engines(nb::module_& module);
void bind_fills(nb::class_<engine>& engines);
void bind_word_buffers(nb::module_& module);

}  // namespace binding
