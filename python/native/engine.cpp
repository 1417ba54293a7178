#include "engine.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstring>
#include <numeric>

#include "exchange_table.hpp"
#include "interruptible.hpp"
#include "laws.hpp"

namespace binding {
namespace {

using namespace nb::literals;
using any_tuple = nb::typed<nb::tuple, nb::object, nb::ellipsis>;

engine create(int type, int device) {
    const on_device current(device);
    rocrand_generator made = nullptr;
    check(
        crossrand_create_generator(&made, static_cast<rocrand_rng_type>(type), backend_of(device)));
    return {{made, {}}, device};
}

engine restore(const nb::bytes& checkpoint, int device) {
    const on_device current(device);
    rocrand_generator made = nullptr;
    check(crossrand_restore_generator(&made, checkpoint.data(), checkpoint.size(),
                                      backend_of(device)));
    return {{made, {}}, device};
}

nb::bytes save(const engine& source) {
    std::vector<char> bytes;
    {
        const nb::gil_scoped_release unlocked;
        size_t size = 0;
        check(crossrand_save(source.handle(), nullptr, 0, &size));
        bytes.resize(size);
        check(crossrand_save(source.handle(), bytes.data(), size, &size));
    }
    return nb::bytes(bytes.data(), bytes.size());
}

/// Lends a generator to an array's stream, which may be gone before the generator's next call.
class in_stream {
public:
    in_stream(const engine& source, hipStream_t stream) : source_(source) { use(stream); }
    in_stream(const in_stream&) = delete;
    in_stream& operator=(const in_stream&) = delete;
    ~in_stream() { use(source_.stream); }

private:
    void use(hipStream_t stream) const { rocrand_set_stream(source_.handle(), stream); }
    const engine& source_;
};

/// The parameters of a call, from Python numbers and views.
struct arguments : parameters {
    arguments(law chosen, const nb::tuple& given) {
        for (size_t i = 0; i < given.size(); ++i) {
            const nb::handle value = given[i];
            if (nb::isinstance<view>(value)) {
                const view* array = views.emplace_back(nb::cast<const view*>(value));
                arrays.at(i) = array->data();
                if (array->type() == CROSSRAND_FLOAT) array_type = CROSSRAND_FLOAT;
            } else if (chosen == law::integers) {
                cells.at(i) = nb::cast<uint64_t>(value);
            } else {
                const double real = PyFloat_AsDouble(value.ptr());
                if (real == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
                std::memcpy(&cells.at(i), &real, sizeof real);
            }
        }
    }

    std::vector<const view*> views;
};

/// As `in_order`, for work that draws about as long as `values` of the slowest distribution.
template <class Work>
void draw_in_order(const engine& source, uint64_t values, const view& output,
                   const std::vector<const view*>& inputs, Work work) {
    if (source.device == host) return interruptibly(source, values, work);
    in_order(output, inputs, [&](hipStream_t stream) {
        const in_stream lent(source, stream);
        work();
    });
}

/// rocRAND's distributions are so quick that being ready to undo fewer values would show.
uint64_t weighed(law chosen, size_t count) {
    const bool is_quick = chosen == law::bits || chosen == law::positive_uniform ||
                          chosen == law::normal || chosen == law::lognormal ||
                          chosen == law::poisson;
    return is_quick ? count / 8 : count;
}

void fill_with(const engine& source, law chosen, const arguments& given, const view& output,
               size_t count) {
    const crossrand_type type = output.type();
    draw_in_order(source, weighed(chosen, count), output, given.views,
                  [&] { draw(source.handle(), chosen, given, output.data(), type, count); });
}

void fill(const engine& source, law chosen, const any_tuple& given, const view& output,
          std::optional<size_t> count) {
    const size_t size = output.array.size();
    fill_with(source, chosen, {chosen, given}, output, std::min(count.value_or(size), size));
}

/// The commonest GPU call, without the cost of a view. False, with nothing done, for any other.
bool fill_tensor(const engine& source, law chosen, const any_tuple& given, const any_tuple& dtypes,
                 nb::handle functions, nb::handle array) {
    for (const nb::handle value : given) {
        if (!PyFloat_CheckExact(value.ptr()) && !PyLong_CheckExact(value.ptr())) return false;
    }
    const exchange_table& table = exchange_table::in(functions);
    if (table.borrow_tensor == nullptr) return false;
    nb::dlpack::dltensor tensor;
    if (table.borrow_tensor(array.ptr(), &tensor) != 0) throw nb::python_error();

    const element_type* element = element_of(tensor.dtype);
    bool is_drawn = false;
    for (const nb::handle dtype : dtypes) {
        is_drawn =
            is_drawn || (element != nullptr && nb::cast<std::string_view>(dtype) == element->name);
    }
    if (!is_drawn || device_of(tensor.device) != source.device ||
        !is_contiguous(tensor.ndim, tensor.shape, tensor.strides)) {
        return false;
    }

    const size_t count =
        std::accumulate(tensor.shape, tensor.shape + tensor.ndim, size_t{1}, std::multiplies<>());
    const arguments numbers(chosen, given);
    const in_stream lent(source, source.device == host ? nullptr : table.stream_on(tensor.device));
    interruptibly(source, weighed(chosen, count), [&] {
        draw(source.handle(), chosen, numbers, static_cast<char*>(tensor.data) + tensor.byte_offset,
             element->type, count);
    });
    return true;
}

// Consecutive calls continue one stream whatever their parameters, so each run of equal parameters
// can be a call.
void fill_runs(const engine& source, law chosen, const any_tuple& given, const view& output) {
    const arguments columns(chosen, given);
    const crossrand_type type = output.type();
    const size_t count = output.array.size();
    const size_t value_bytes = output.array.itemsize();
    const auto cells_at = [&](size_t index) {
        auto cells = columns.cells;
        for (size_t i = 0; i < parameters::most; ++i) {
            const auto* column = static_cast<const uint64_t*>(columns.arrays[i]);
            if (column != nullptr) cells[i] = column[index];
        }
        return cells;
    };

    // A call for each value is several times as slow.
    interruptibly(source, 8 * count, [&] {
        for (size_t first = 0, end = 0; first < count; first = end) {
            const parameters run{cells_at(first)};
            end = first + 1;
            while (end < count && cells_at(end) == run.cells) ++end;
            draw(source.handle(), chosen, run,
                 static_cast<char*>(output.data()) + first * value_bytes, type, end - first);
        }
    });
}

void fill_discrete(const engine& source, const view& weights, const view& output) {
    if (weights.array.size() > UINT32_MAX) throw nb::value_error("there are 2^32 weights or more");
    arguments given(law::discrete, nb::tuple());
    std::unique_ptr<rocrand_discrete_distribution_st,
                    decltype(&rocrand_destroy_discrete_distribution)>
        owned(nullptr, rocrand_destroy_discrete_distribution);
    interruptibly(source, weights.array.size(), [&] {
        const on_device current(source.device);
        check(crossrand_create_discrete_distribution(backend_of(source.device),
                                                     static_cast<const double*>(weights.data()),
                                                     weights.array.size(), 0, &given.table));
        owned.reset(given.table);
    });
    fill_with(source, law::discrete, given, output, output.array.size());
}

void shuffle(const engine& source, const view& output, const view& input) {
    if (input.array.size() == 0) return;
    const size_t rows = input.array.shape(0);
    const size_t row_bytes = input.array.nbytes() / rows;
    constexpr size_t bytes_worth_a_value = 64;
    draw_in_order(source, rows + input.array.nbytes() / bytes_worth_a_value, output, {&input}, [&] {
        check(crossrand_shuffle(source.handle(), output.data(), input.data(), rows, row_bytes));
    });
}

template <class Value, rocrand_status (*Function)(rocrand_generator, Value)>
void set(const engine& source, Value value) {
    check(Function(source.handle(), value));
}

}  // namespace

void bind_engines(nb::module_& module) {
    nb::enum_<law>(module, "Law")
        .value("bits", law::bits)
        .value("integers", law::integers)
        .value("positive_uniform", law::positive_uniform)
        .value("uniform", law::uniform)
        .value("normal", law::normal)
        .value("lognormal", law::lognormal)
        .value("truncated_normal", law::truncated_normal)
        .value("exponential", law::exponential)
        .value("gamma", law::gamma)
        .value("chisquare", law::chisquare)
        .value("beta", law::beta)
        .value("standard_t", law::student_t)
        .value("cauchy", law::cauchy)
        .value("weibull", law::weibull)
        .value("bernoulli", law::bernoulli)
        .value("packed_bernoulli", law::packed_bernoulli)
        .value("binomial", law::binomial)
        .value("geometric", law::geometric)
        .value("poisson", law::poisson)
        .value("poisson_each", law::poisson_each)
        .value("discrete", law::discrete)
        .value("permutation", law::permutation);

    nb::enum_<rocrand_ordering>(module, "Ordering")
        .value("default", ROCRAND_ORDERING_PSEUDO_DEFAULT)
        .value("best", ROCRAND_ORDERING_PSEUDO_BEST)
        .value("seeded", ROCRAND_ORDERING_PSEUDO_SEEDED)
        .value("legacy", ROCRAND_ORDERING_PSEUDO_LEGACY)
        .value("dynamic", ROCRAND_ORDERING_PSEUDO_DYNAMIC)
        .value("curand", CROSSRAND_ORDERING_CURAND_DEFAULT)
        .value("curand_legacy", CROSSRAND_ORDERING_CURAND_LEGACY);

    nb::class_<engine>(module, "Engine", "A generator of the C API, for one thread at a time.")
        .def_static("create", create, "type"_a, "device"_a)
        .def_static("restore", restore, "checkpoint"_a, "device"_a)
        .def("set_seed", set<unsigned long long, rocrand_set_seed>)
        .def("set_offset", set<unsigned long long, rocrand_set_offset>)
        .def("set_ordering", set<rocrand_ordering, rocrand_set_ordering>)
        .def("set_dimensions", set<unsigned, rocrand_set_quasi_random_generator_dimensions>)
        .def("set_workers", set<unsigned, crossrand_set_workers>)
        .def("set_seed_words",
             [](const engine& source, const std::vector<unsigned>& words) {
                 check(crossrand_set_seed_words(source.handle(), words.data(), words.size()));
             })
        .def("set_stream",
             [](engine& source, uintptr_t stream) {
                 source.stream = stream_at(stream);
                 check(rocrand_set_stream(source.handle(), source.stream));
             })
        .def("save", save)
        .def("load",
             [](const engine& source, const nb::bytes& checkpoint) {
                 check(crossrand_load(source.handle(), checkpoint.data(), checkpoint.size()));
             })
        .def("discard",
             [](const engine& source, law chosen, std::string_view dtype, uint64_t count) {
                 const crossrand_distribution kind = kind_of(chosen, element_named(dtype).type);
                 interruptibly(source, count,
                               [&] { check(crossrand_discard(source.handle(), kind, count)); });
             })
        .def(
            "validate",
            [](const engine& source, law chosen, const any_tuple& given, std::string_view dtype) {
                draw(source.handle(), chosen, arguments(chosen, given), nullptr,
                     element_named(dtype).type, 0);
            },
            "Fails for parameters that a fill would refuse.")
        .def("fill", fill, "law"_a, "parameters"_a, "output"_a, "count"_a = nb::none())
        .def("fill_tensor", fill_tensor)
        .def("fill_runs", fill_runs,
             "On the host, for any law, with parameters in arrays of 8-byte cells.")
        .def("fill_discrete", fill_discrete, "weights"_a, "output"_a)
        .def("shuffle", shuffle, "output"_a, "source"_a);
}

}  // namespace binding
