// crossrand._native: the C API for the Python layer.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "distributions.hpp"
#include "engine.hpp"
#include "memory.hpp"

namespace binding {
namespace {

PyObject* exception_for(rocrand_status status) {
    switch (status) {
        case ROCRAND_STATUS_TYPE_ERROR:
            return PyExc_TypeError;
        case ROCRAND_STATUS_ALLOCATION_FAILED:
            return PyExc_MemoryError;
        case CROSSRAND_STATUS_FILE_ERROR:
            return PyExc_OSError;
        case ROCRAND_STATUS_OUT_OF_RANGE:
        case ROCRAND_STATUS_LENGTH_NOT_MULTIPLE:
        case ROCRAND_STATUS_VERSION_MISMATCH:
        case CROSSRAND_STATUS_BAD_CHECKPOINT:
            return PyExc_ValueError;
        default:
            return PyExc_RuntimeError;
    }
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const failure& failed) {
        set_python_error(failed);
    }
}

nb::typed<nb::dict, nb::str, int> engines() {
    nb::dict types;
    rocrand_rng_type type{};
    for (size_t index = 0; const char* name = crossrand_get_engine(index, &type); ++index) {
        types[name] = static_cast<int>(type);
    }
    return types;
}

int best_device() {
    crossrand_backend found{};
    check(crossrand_resolve_backend(CROSSRAND_BACKEND_AUTO, &found));
    return found == CROSSRAND_BACKEND_CPU ? host : gpu::current();
}

int gpu_count() {
    crossrand_backend found{};
    check(crossrand_resolve_backend(CROSSRAND_BACKEND_GPU, &found));
    return gpu::count();
}

std::string device_name(int device) {
    const on_device current(device);
    const char* name = nullptr;
    check(crossrand_get_device_name(backend_of(device), &name));
    return name;
}

int rocrand_version() {
    int version = 0;
    check(rocrand_get_version(&version));
    return version;
}

}  // namespace

void set_python_error(const failure& failed) noexcept {
    const nb::handle type = exception_for(failed.status);
    // A cause may quote a path, which need not be UTF-8.
    const nb::object cause = nb::steal(PyUnicode_DecodeFSDefault(failed.what()));
    if (!cause.is_valid()) return;  // A MemoryError is set.
    try {
        const nb::object error =
            failed.system_error != 0 ? type(failed.system_error, cause) : type(cause);
        error.attr("status") = static_cast<int>(failed.status);
        PyErr_SetObject(error.type().ptr(), error.ptr());
    } catch (const std::exception&) {
        PyErr_NoMemory();
    }
}

}  // namespace binding

NB_MODULE(_native, module) {
    using namespace binding;
    // Arrays that another library still holds at exit are no leak of ours.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate);

    module.attr("VERSION") = CROSSRAND_PACKAGE_VERSION;
    module.attr("SCALAR_REASON") = CROSSRAND_SCALAR_REASON;
    module.attr("PLATFORM") = gpu::platform;
    module.attr("HOST") = host;
    module.def("engines", engines, "Each engine's name and `rocrand_rng_type`.");
    module.def("best_device", best_device, "The current GPU if there is one, else the host.");
    module.def("gpu_count", gpu_count, "Fails, with the reason, where there is none.");
    module.def("device_name", device_name);
    module.def("rocrand_version", rocrand_version);
    module.def("empty_pool", gpu::empty_pool, nb::call_guard<nb::gil_scoped_release>());
    bind_views(module);
    bind_memory(module);
    bind_distributions(module);
    bind_engines(module);
    bind_word_buffers(module);
    bind_seen_numbers(module);
}
