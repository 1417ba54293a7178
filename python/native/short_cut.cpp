// The common draws on the CPU, with no Python code between the method and the library.
//
// It takes only calls that it is sure of. Any other, and any that the library refuses, goes the
// general way with nothing changed, and gets its values or its error there.
#include <algorithm>
#include <cstring>
#include <mutex>

#include "distributions.hpp"
#include "interruptible.hpp"
#include "ndarray.hpp"

namespace binding {
namespace {

/// Releasing the GIL for so few values would take a good part of their time.
constexpr size_t values_of_short_call = 64;

struct context {
    numpy module;
    PyObject* engine_name = PyUnicode_InternFromString("_engine");
    PyTypeObject* engine_type = reinterpret_cast<PyTypeObject*>(nb::type<engine>().ptr());
    PyTypeObject* plan_type = reinterpret_cast<PyTypeObject*>(nb::type<plan>().ptr());
};

/// Set by `with_short_cut`, before any draw.
const context* known = nullptr;

/// A copy, since another thread may reshape an array while the GIL is released.
struct axes {
    static constexpr int most = 8;

    bool read(const ndarray& array, size_t value_bytes) {
        if (array.rank > most) return false;
        rank = array.rank;
        for (unsigned axis = 0; axis < rank; ++axis) {
            count *= lengths[axis] = array.shape[axis];
            strides[axis] = array.strides[axis] >> __builtin_ctzll(value_bytes);
        }
        return true;
    }

    bool operator==(const axes& other) const {
        return std::equal(lengths, lengths + rank, other.lengths, other.lengths + other.rank);
    }

    unsigned rank = 0;
    size_t count = 1;
    size_t lengths[most];
    ptrdiff_t strides[most];
};

class direct_call {
public:
    direct_call(const engine& source, const plan& how) : source_(source), how_(how) {}

    /// Null if the call must go the general way.
    nb::object run(PyObject* parameters, PyObject* size, PyObject* dtype, PyObject* out) {
        if (source_.device != host || !read(parameters)) return {};
        if (out != Py_None)
            return size == Py_None && dtype == Py_None ? fill(nb::borrow(out)) : nb::object();
        const element_type* element =
            dtype == Py_None ? how_.usual : known->module.element_spelled(dtype);
        if (!how_.draws_directly(element)) return {};
        if (size == Py_None && shaped_ == nullptr) return number(*element);
        const nb::object shape = shape_for(size);
        return shape.is_valid() ? fill(known->module.empty(shape.ptr(), *element)) : nb::object();
    }

private:
    bool read(PyObject* parameters) {
        const described& distribution = *how_.distribution;
        if (!PyTuple_CheckExact(parameters)) return false;
        const size_t count = nb::len(nb::borrow<nb::tuple>(parameters));
        if (count != distribution.parameter_count || count > arguments::most) return false;
        for (size_t place = 0; place < count; ++place) {
            PyObject* const value = NB_TUPLE_GET_ITEM(parameters, place);
            if (taken_.add_plain(how_, value)) continue;
            const ndarray* array = known->module.array_in(value);
            if (array == nullptr || !add_array(*array, place)) return false;
        }
        return true;
    }

    bool add_array(const ndarray& array, size_t place) {
        const crossrand_parameter_info& parameter = how_.distribution->parameters[place];
        const element_type* element = known->module.element_spelled(array.dtype);
        axes& own = arrays_[place];
        if (element == nullptr || !array.has(ndarray::is_aligned) || parameter.axes == 2 ||
            !own.read(array, element->bytes()) || own.rank == 0) {
            return false;
        }
        // Such an array lacks the output's last axis.
        if (how_.distribution->form == CROSSRAND_FORM_ROW && parameter.axes == 0) return false;
        // A check would read each repeat of a broadcast element.
        if (std::count(own.strides, own.strides + own.rank, 0) != 0) return false;
        taken_.add(crossrand_read_as(
            crossrand_array(array.data, element->type, own.rank, own.lengths, own.strides),
            how_.readings[place]));
        elements_ += own.count;
        if (parameter.kind == CROSSRAND_PARAMETER_TABLE) return true;
        has_mixed_shapes_ = has_mixed_shapes_ || (shaped_ != nullptr && !(own == *shaped_));
        if (shaped_ == nullptr || own.rank > shaped_->rank) shaped_ = &own;
        return true;
    }

    /// As numpy.empty takes it.
    nb::object shape_for(PyObject* size) const {
        const bool is_number = PyLong_CheckExact(size);
        const bool has_vectors = how_.distribution->form == CROSSRAND_FORM_ROW;
        if (size == Py_None ? has_mixed_shapes_ : !is_number && !PyTuple_CheckExact(size))
            return {};
        if (size != Py_None && !has_vectors) return nb::borrow(size);
        if (shaped_ == nullptr) return {};
        nb::list lengths;
        if (is_number) {
            lengths.append(nb::handle(size));
        } else if (size != Py_None) {
            lengths.extend(size);
        }
        for (unsigned axis = size == Py_None ? 0 : shaped_->rank - 1; axis < shaped_->rank;
             ++axis) {
            lengths.append(shaped_->lengths[axis]);
        }
        return lengths;
    }

    nb::object fill(nb::object output) {
        const ndarray* array = output.is_valid() ? known->module.array_in(output.ptr()) : nullptr;
        constexpr int fit = ndarray::is_c_contiguous | ndarray::is_aligned | ndarray::is_writable;
        if (array == nullptr || !array->has(fit)) return {};
        const element_type* element = known->module.element_spelled(array->dtype);
        axes shape;
        // The library takes more axes than the output has, if their lengths are 1.
        if (!how_.draws_directly(element) || !shape.read(*array, element->bytes()) ||
            (shaped_ != nullptr && shaped_->rank > shape.rank)) {
            return {};
        }
        return draw(array->data, *element, shape) ? std::move(output) : nb::object();
    }

    nb::object number(const element_type& element) {
        if (element.type == CROSSRAND_HALF) return {};
        alignas(8) char bytes[8];
        if (!draw(bytes, element, axes())) return {};
        const auto as = [&bytes](auto value) {
            std::memcpy(&value, bytes, sizeof value);
            return nb::cast(value);
        };
        switch (element.type) {
            case CROSSRAND_DOUBLE:
                return as(double());
            case CROSSRAND_FLOAT:
                return as(float());
            case CROSSRAND_INT64:
                return as(int64_t());
            case CROSSRAND_INT32:
                return as(int32_t());
            case CROSSRAND_INT16:
                return as(int16_t());
            case CROSSRAND_INT8:
                return as(int8_t());
            case CROSSRAND_UINT64:
                return as(uint64_t());
            case CROSSRAND_UINT32:
                return as(uint32_t());
            case CROSSRAND_UINT16:
                return as(uint16_t());
            default:
                return element.is_bool() ? as(bool()) : as(uint8_t());
        }
    }

    bool draw(void* output, const element_type& element, const axes& shape) const {
        const crossrand_type type = drawn_as(*how_.distribution, element);
        rocrand_status status = ROCRAND_STATUS_SUCCESS;
        const auto work = [&] {
            if (shaped_ != nullptr) {
                status = crossrand_check_arguments(how_.distribution->number, type, taken_.each,
                                                   taken_.count);
            }
            if (status == ROCRAND_STATUS_SUCCESS)
                status = how_.draw(source_, output, type, shape.rank, shape.lengths, taken_);
            if (!is_refusal(status)) check(status);
        };
        // While this thread keeps the GIL, no other can take a lock that is free.
        const bool is_short = shape.count + elements_ <= values_of_short_call;
        if (is_short && shape.rank <= 1 && source_.lock->is_free()) {
            work();
        } else {
            const std::lock_guard lock(*source_.lock);
            if (shape.rank > 1 && source_.settings().dimensions != 1) return false;
            interruptibly(source_, how_.weighed(shape.count, elements_), work);
        }
        return status == ROCRAND_STATUS_SUCCESS;
    }

    const engine& source_;
    const plan& how_;
    arguments taken_;
    axes arrays_[arguments::most];
    /// Of the arrays that broadcast, one with the most axes.
    const axes* shaped_ = nullptr;
    bool has_mixed_shapes_ = false;
    size_t elements_ = 0;
};

nb::object directly(PyObject* const* given) {
    const auto source = nb::steal(PyObject_GetAttr(given[0], known->engine_name));
    if (!source.is_valid()) throw nb::python_error();
    if (!Py_IS_TYPE(source.ptr(), known->engine_type) ||
        !PyType_IsSubtype(Py_TYPE(given[1]), known->plan_type)) {
        return {};
    }
    return direct_call(*nb::inst_ptr<engine>(source), *nb::inst_ptr<plan>(given[1]))
        .run(given[2], given[3], given[4], given[5]);
}

/// Not through nanobind, whose dispatch takes a tenth of a single value's time.
PyObject* draw_by_short_cut(PyObject* general, PyObject* const* given, Py_ssize_t count) {
    try {
        if (nb::object drawn = count == 6 ? directly(given) : nb::object(); drawn.is_valid())
            return drawn.release().ptr();
    } catch (nb::python_error& error) {
        error.restore();
        return nullptr;
    } catch (const failure& failed) {
        set_python_error(failed);
        return nullptr;
    } catch (const std::exception&) {
        return PyErr_NoMemory();
    }
    return call_or_sleep(general, given, count);
}

nb::object with_short_cut(nb::handle general) {
    static PyMethodDef method{
        "draw", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(draw_by_short_cut)),
        METH_FASTCALL, nullptr};
    if (known == nullptr) known = new context;
    PyObject* const function = PyCFunction_New(&method, general.ptr());
    if (function == nullptr) throw nb::python_error();
    return nb::steal(function);
}

/// The caller has found them to be alike, contiguous and not empty, with no Python objects.
void shuffle_ndarray(const engine& source, nb::handle output, nb::handle input, size_t bytes) {
    const ndarray* to = known != nullptr ? known->module.array_in(output.ptr()) : nullptr;
    const ndarray* from = to != nullptr ? known->module.array_in(input.ptr()) : nullptr;
    if (from == nullptr || from->rank == 0) throw nb::type_error("expected NumPy's arrays");
    const size_t rows = from->shape[0];
    const std::lock_guard lock(*source.lock);
    interruptibly(source, values_of_shuffle(rows, bytes),
                  [&, first = to->data, items = from->data] {
                      check(crossrand_shuffle(source.handle(), first, items, rows, bytes / rows));
                  });
}

}  // namespace

void bind_short_cuts(nb::module_& module, nb::class_<engine>& engines) {
    module.def("with_short_cut", with_short_cut,
               nb::sig("def with_short_cut(general: object, /) -> typing.Any"),
               "Wraps a function of (source, distribution, parameters, size, dtype, out).");
    engines.def("shuffle_ndarray", shuffle_ndarray);
}

}  // namespace binding
