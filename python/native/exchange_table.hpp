// The C functions that an array type may offer as `__dlpack_c_exchange_api__`.
#pragma once

#include <nanobind/ndarray.h>
#include <rocrand/rocrand.h>

namespace binding {

/// The layout of DLPack's major version 1, which nanobind does not declare.
struct exchange_table {
    uint32_t major_version;
    uint32_t minor_version;
    const exchange_table* older;
    void* allocate;
    int (*export_tensor)(PyObject* array, void** managed_tensor);
    void* import_tensor;
    /// May be null.
    int (*borrow_tensor)(PyObject* array, nanobind::dlpack::dltensor* tensor);
    int (*current_stream)(int32_t device_type, int32_t device, hipStream_t* stream);

    static const exchange_table& in(nanobind::handle capsule) {
        const auto* table = static_cast<const exchange_table*>(
            nanobind::cast<nanobind::capsule>(capsule).data("dlpack_exchange_api"));
        while (table != nullptr && table->major_version != 1) table = table->older;
        if (table == nullptr) throw nanobind::buffer_error("the array's library lacks DLPack 1");
        return *table;
    }

    hipStream_t stream_on(nanobind::dlpack::device place) const {
        hipStream_t stream = nullptr;
        if (current_stream(place.device_type, place.device_id, &stream) != 0) {
            throw nanobind::python_error();
        }
        return stream;
    }
};

}  // namespace binding
