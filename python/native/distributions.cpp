#include "distributions.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <climits>
#include <cmath>

#include "interruptible.hpp"

namespace binding {
namespace {

using namespace nb::literals;

// The library's own makers are calls, whose results would be copied.
crossrand_argument real(double number) {
    return {CROSSRAND_DOUBLE, 0, number, 0, nullptr, nullptr, nullptr};
}

crossrand_argument whole(crossrand_type type, unsigned long long bits) {
    return {type, 0, 0, bits, nullptr, nullptr, nullptr};
}

crossrand_argument whole_argument(PyObject* number, crossrand_reading reading) {
    const int less = reading == CROSSRAND_LESS_ONE ? 1 : 0;
    int overflow = 0;
    const long long value = PyLong_AsLongLongAndOverflow(number, &overflow);
    if (overflow == 0 && value >= LLONG_MIN + less) return whole(CROSSRAND_INT64, value - less);
    if (unsigned long long large = 0; overflow > 0 && nb::try_cast(nb::handle(number), large)) {
        return whole(CROSSRAND_UINT64, large - less);
    }
    return real(HUGE_VAL);  // The nearest double might be a valid one.
}

crossrand_argument real_argument(double number, bool is_exact, crossrand_reading reading) {
    if (reading == CROSSRAND_AS_GIVEN) return real(number);
    return real(reading == CROSSRAND_RECIPROCAL && is_exact ? 1 / number : NAN);
}

crossrand_argument array_argument(const view& seen) {
    return crossrand_array(seen.data(), seen.known().type, seen.rank(), seen.shape(),
                           seen.array.stride_ptr());
}

void check_arguments(const plan& how, const any_tuple& given, std::string_view dtype,
                     const engine* stoppable, uint64_t count) {
    const arguments taken(how, given);
    const crossrand_type type = drawn_as(*how.distribution, element_named(dtype));
    const auto work = [&] {
        check(crossrand_check_arguments(how.distribution->number, type, taken.each, taken.count));
    };
    return stoppable != nullptr ? interruptibly(*stoppable, count, work) : work();
}

void make_plan(plan* made, const described& distribution,
               const std::vector<crossrand_reading>& readings, unsigned least,
               const std::vector<std::string_view>& direct_dtypes, std::string_view usual) {
    new (made) plan{&distribution, {}, least, 0, &element_named(usual)};
    std::copy_n(readings.begin(), std::min(readings.size(), arguments::most),
                made->readings.begin());
    for (const std::string_view dtype : direct_dtypes) {
        made->direct_elements |= 1U << (&element_named(dtype) - element_types);
    }
}

table make_table(const view& weights, int device) {
    if (weights.array.size() > UINT32_MAX) throw nb::value_error("there are 2^32 weights or more");
    table made;
    // Only a generator's calls can be interrupted.
    interruptibly(create_engine(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, host), weights.array.size(), [&] {
        const on_device current(device);
        rocrand_discrete_distribution built = nullptr;
        check(crossrand_create_discrete_distribution(backend_of(device),
                                                     static_cast<const double*>(weights.data()),
                                                     weights.array.size(), 0, &built));
        made.owned.reset(built);
    });
    return made;
}

std::vector<const described*> list_distributions() {
    std::vector<const described*> all;
    while (const described* next = crossrand_get_distribution(all.size())) all.push_back(next);
    return all;
}

}  // namespace

crossrand_type drawn_as(const described& distribution, const element_type& element) {
    const crossrand_type* const end = distribution.types + distribution.type_count;
    const bool loses_sign = element.type >= CROSSRAND_INT8 && element.type <= CROSSRAND_INT64 &&
                            std::find(distribution.types, end, element.type) == end;
    return loses_sign ? static_cast<crossrand_type>(element.type - CROSSRAND_INT8) : element.type;
}

arguments::arguments(const plan& how, const nb::tuple& given) {
    if (given.size() > std::min(how.distribution->parameter_count, most))
        throw nb::value_error("there are too many parameters");
    for (const nb::handle value : given) {
        if (add_plain(how, value.ptr())) continue;
        if (nb::isinstance<view>(value)) {
            views[count] = nb::cast<const view*>(value);
            add(crossrand_read_as(array_argument(*views[count]), how.readings[count]));
        } else if (how.readings[count] != CROSSRAND_AS_GIVEN) {
            add(real(NAN));
        } else {
            add(real(PyFloat_AsDouble(value.ptr())));
            if (PyErr_Occurred() != nullptr) throw nb::python_error();
        }
    }
}

bool arguments::add_plain(const plan& how, PyObject* value) {
    const crossrand_parameter_kind kind = how.distribution->parameters[count].kind;
    const crossrand_reading reading = how.readings[count];
    if (kind == CROSSRAND_PARAMETER_TABLE) {
        if (!nb::isinstance<table>(value)) return false;
        add(crossrand_table(nb::inst_ptr<table>(value)->owned.get()));
    } else if (PyLong_Check(value)) {
        if (kind == CROSSRAND_PARAMETER_WHOLE) {
            add(whole_argument(value, reading));
            return true;
        }
        int overflow = 0;
        const auto number = static_cast<double>(PyLong_AsLongLongAndOverflow(value, &overflow));
        if (overflow != 0) return false;
        add(real_argument(number, std::abs(number) < 0x1p53, reading));
    } else if (PyFloat_Check(value)) {
        add(real_argument(PyFloat_AsDouble(value), true, reading));
    } else {
        return false;
    }
    return true;
}

// Fused distributions are so quick that being ready to undo fewer values would show.
uint64_t plan::weighed(size_t count, size_t elements) const {
    const bool is_fused = distribution->form == CROSSRAND_FORM_FUSED && elements == 0;
    return is_fused ? count / 8 : std::max(count, elements);
}

rocrand_status plan::draw(const engine& source, void* output, crossrand_type type, unsigned rank,
                          const size_t* shape, const arguments& taken) const {
    return least == 0 ? crossrand_draw(source.handle(), distribution->number, output, type, rank,
                                       shape, taken.each, taken.count)
                      : crossrand_draw_counts(source.handle(), distribution->number, output, type,
                                              rank, shape, taken.each, taken.count, least);
}

void bind_distributions(nb::module_& module) {
    using parameter = crossrand_parameter_info;
    nb::class_<parameter>(module, "DescribedParameter")
        .def_ro("name", &parameter::name)
        .def_ro("axes", &parameter::axes)
        .def_ro("is_related", &parameter::is_related)
        .def_ro("valid_value", &parameter::value)
        .def_prop_ro("is_whole",
                     [](const parameter& one) { return one.kind == CROSSRAND_PARAMETER_WHOLE; });

    nb::class_<described>(module, "Described", "A distribution of the library.")
        .def_ro("name", &described::name)
        .def_prop_ro("is_row", [](const described& one) { return one.form == CROSSRAND_FORM_ROW; })
        .def_prop_ro("parameters", [](const described& one) {
            return std::vector(one.parameters, one.parameters + one.parameter_count);
        });

    nb::enum_<crossrand_reading>(module, "Reading")
        .value("AS_GIVEN", CROSSRAND_AS_GIVEN)
        .value("RECIPROCAL", CROSSRAND_RECIPROCAL)
        .value("LESS_ONE", CROSSRAND_LESS_ONE);

    nb::class_<plan>(module, "Plan", "How a method draws one of the library's distributions.")
        .def("__init__", make_plan, "distribution"_a, "readings"_a, "least"_a, "direct_dtypes"_a,
             "usual_dtype"_a)
        .def("check", check_arguments, "parameters"_a, "dtype"_a, "engine"_a = nb::none(),
             "count"_a = 0,
             "Fails for a bad number or element on the host. With an engine, Ctrl-C can stop it.");

    nb::class_<table>(module, "Table", "An alias table on one device.")
        .def_static("build", make_table, "weights"_a, "device"_a);

    module.def("distributions", list_distributions, nb::rv_policy::reference);
}

}  // namespace binding
