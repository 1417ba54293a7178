#include "view.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cstring>

#include "exchange_table.hpp"

namespace binding {
namespace {

using namespace nb::literals;
using code = nb::dlpack::dtype_code;

constexpr nb::dlpack::dtype described(code kind, uint8_t bits) {
    return {static_cast<uint8_t>(kind), bits, 1};
}

constexpr element_type element_types[] = {
    {"float32", CROSSRAND_FLOAT, described(code::Float, 32)},
    {"float64", CROSSRAND_DOUBLE, described(code::Float, 64)},
    {"float16", CROSSRAND_HALF, described(code::Float, 16)},
    {"bfloat16", CROSSRAND_BFLOAT16, described(code::Bfloat, 16)},
    {"int64", CROSSRAND_INT64, described(code::Int, 64)},
    {"int32", CROSSRAND_INT32, described(code::Int, 32)},
    {"int16", CROSSRAND_INT16, described(code::Int, 16)},
    {"int8", CROSSRAND_INT8, described(code::Int, 8)},
    {"uint64", CROSSRAND_UINT64, described(code::UInt, 64)},
    {"uint32", CROSSRAND_UINT32, described(code::UInt, 32)},
    {"uint16", CROSSRAND_UINT16, described(code::UInt, 16)},
    {"uint8", CROSSRAND_UINT8, described(code::UInt, 8)},
    {"bool", CROSSRAND_UINT8, described(code::Bool, 8)},
};

view exchanged(nb::handle functions, nb::handle array) {
    const exchange_table& table = exchange_table::in(functions);
    void* tensor = nullptr;
    if (table.export_tensor(array.ptr(), &tensor) != 0) throw nb::python_error();
    view seen(nb::capsule(tensor, "dltensor_versioned"), std::nullopt);
    if (seen.device != host) seen.stream = table.stream_on({seen.array.device_type(), seen.device});
    return seen;
}

template <crossrand_backend Backend>
void release(void* memory) noexcept {
    (void)crossrand_free(Backend, memory);
}

nb::ndarray<nb::array_api> allocate(const std::vector<size_t>& shape, std::string_view dtype,
                                    int device) {
    const nb::dlpack::dtype element = element_named(dtype).dlpack;
    size_t count = 1;
    for (const size_t length : shape) {
        if (__builtin_mul_overflow(count, length, &count)) {
            throw nb::value_error("the size is over 2^64");
        }
    }
    void* memory = nullptr;
    {
        const nb::gil_scoped_release unlocked;
        const on_device current(device);
        // Consumers find an array's device from its address, so an empty one needs an address too.
        check(crossrand_allocate(backend_of(device), &memory, std::max<size_t>(count, 1),
                                 element.bits / 8));
    }
    const nb::capsule owner(
        memory, device == host ? release<CROSSRAND_BACKEND_CPU> : release<CROSSRAND_BACKEND_GPU>);
    const int type = device == host                              ? nb::device::cpu::value
                     : std::string_view(gpu::platform) == "cuda" ? nb::device::cuda::value
                                                                 : nb::device::rocm::value;
    return {memory, shape.size(), shape.data(), owner, nullptr, element, type, std::max(device, 0)};
}

void copy(const view& to, const view& from) {
    const size_t bytes = from.array.nbytes();
    if (bytes > to.array.nbytes()) throw nb::value_error("the copy does not fit");
    if (bytes == 0) return;
    const view& ordered = to.device != host ? to : from;
    in_order(ordered, {}, [&](hipStream_t stream) {
        if (ordered.device == host) {
            std::memmove(to.data(), from.data(), bytes);
            return;
        }
        const on_device current(ordered.device);
        gpu::copy(to.data(), from.data(), bytes, stream);
        gpu::wait_for(stream);
    });
}

void widen(const view& to, const view& from) {
    const size_t count = from.array.size();
    if (8 * count != to.array.nbytes()) throw nb::value_error("the sizes differ");
    if (count == 0) return;
    in_order(to, {&from}, [&](hipStream_t stream) {
        if (to.device != host) return gpu::widen(to.data(), from.data(), count, stream);
        std::copy_n(static_cast<const uint32_t*>(from.data()), count,
                    static_cast<uint64_t*>(to.data()));
    });
}

nb::typed<nb::tuple, int, nb::ellipsis> shape_of(const view& seen) {
    nb::list lengths;
    for (size_t axis = 0; axis < seen.array.ndim(); ++axis) lengths.append(seen.array.shape(axis));
    return nb::tuple(lengths);
}

}  // namespace

const element_type& element_named(std::string_view name) {
    for (const element_type& element : element_types) {
        if (name == element.name) return element;
    }
    throw failure(ROCRAND_STATUS_TYPE_ERROR, "crossrand has no dtype " + std::string(name));
}

int device_of(nb::dlpack::device place) {
    using namespace nb::device;
    const int type = place.device_type;
    if (type == cpu::value || type == cuda_host::value || type == rocm_host::value) return host;
    const std::string_view platform = gpu::platform;
    if (platform == "cuda" && (type == cuda::value || type == cuda_managed::value)) {
        return place.device_id;
    }
    if (platform == "hip" && type == rocm::value) return place.device_id;
    throw failure(ROCRAND_STATUS_OUT_OF_RANGE,
                  "the array is on a device (DLPack type " + std::to_string(type) +
                      ") that this build cannot reach: its GPU back end is " + gpu::platform);
}

const element_type* element_of(nb::dlpack::dtype dtype) {
    for (const element_type& element : element_types) {
        if (dtype == element.dlpack) return &element;
    }
    return nullptr;
}

bool is_contiguous(size_t axes, const int64_t* shape, const int64_t* strides) {
    if (strides == nullptr || std::find(shape, shape + axes, 0) != shape + axes) return true;
    int64_t expected = 1;
    for (size_t axis = axes; axis-- > 0;) {
        if (shape[axis] > 1 && strides[axis] != expected) return false;
        expected *= shape[axis];
    }
    return true;
}

view::view(nb::handle source, std::optional<uintptr_t> its_stream,
           std::optional<std::string_view> dtype) {
    nb::ndarray<> writable;
    is_writable = nb::try_cast(source, writable, false);
    if (is_writable) {
        array = nb::ndarray<nb::ro>(writable);
    } else if (!nb::try_cast(source, array, false)) {
        throw failure(ROCRAND_STATUS_TYPE_ERROR,
                      std::string("expected an array with DLPack or the buffer protocol, not ") +
                          nb::inst_name(source).c_str());
    }
    device = device_of({array.device_type(), array.device_id()});
    if (its_stream) stream = stream_at(*its_stream);
    element = dtype ? &element_named(*dtype) : element_of(array.dtype());
}

crossrand_type view::type() const {
    if (element == nullptr) throw nb::type_error("crossrand cannot draw the array's dtype");
    return element->type;
}

void bind_views(nb::module_& module) {
    nb::class_<view>(module, "View", "An array's memory, kept alive, and the stream that uses it.")
        .def(nb::init<nb::handle, std::optional<uintptr_t>, std::optional<std::string_view>>(),
             "source"_a, "stream"_a = nb::none(), "dtype"_a = nb::none())
        .def_prop_ro("dtype",
                     [](const view& seen) {
                         return seen.element != nullptr ? seen.element->name : "another type";
                     })
        .def_prop_ro("shape", shape_of)
        .def_prop_ro("size", [](const view& seen) { return seen.array.size(); })
        .def_prop_ro("address",
                     [](const view& seen) { return reinterpret_cast<uintptr_t>(seen.data()); })
        .def_prop_ro("stream",
                     [](const view& seen) {
                         return reinterpret_cast<uintptr_t>(seen.stream.value_or(nullptr));
                     })
        .def_prop_ro("is_contiguous",
                     [](const view& seen) {
                         return is_contiguous(seen.array.ndim(), seen.array.shape_ptr(),
                                              seen.array.stride_ptr());
                     })
        .def_ro("is_writable", &view::is_writable)
        .def_ro("device", &view::device);

    module.def("exchanged", exchanged, "functions"_a, "array"_a,
               "Views an array through its type's `__dlpack_c_exchange_api__`.");
    module.def("allocate", allocate,
               nb::sig("def allocate(shape: tuple[int, ...], dtype: str, device: int, /) -> "
                       "typing.Any"),
               "New memory, as an object with `__dlpack__`.");
    module.def("copy", copy, "to"_a, "source"_a,
               "Copies contiguous memory to or from the host, and waits.");
    module.def("widen", widen, "to"_a, "source"_a, "Copies 32-bit counts into 64-bit ones.");
    module.def(
        "order",
        [](const view& earlier, uintptr_t later) {
            const on_device current(earlier.device);
            gpu::order(earlier.stream.value_or(nullptr), stream_at(later));
        },
        "earlier"_a, "later"_a, "Makes a stream wait for the work on an array.");
}

}  // namespace binding
