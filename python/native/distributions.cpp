#include "distributions.hpp"

#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <cmath>

#include "interruptible.hpp"

namespace binding {
namespace {

using namespace nb::literals;

crossrand_argument whole_argument(nb::handle number) {
    if (long long value = 0; nb::try_cast(number, value)) return crossrand_integer(value);
    if (unsigned long long value = 0; nb::try_cast(number, value)) {
        return crossrand_unsigned_integer(value);
    }
    return crossrand_real(HUGE_VAL);  // The nearest double might be a valid one.
}

crossrand_argument array_argument(const view& seen) {
    return crossrand_array(seen.data(), seen.known().type, seen.rank(), seen.shape(),
                           seen.array.stride_ptr());
}

void check_arguments(const described& distribution, const any_tuple& given, std::string_view dtype,
                     const engine* stoppable, uint64_t count) {
    const arguments taken(distribution, given);
    const crossrand_type type = drawn_as(distribution, element_named(dtype)).type;
    const auto work = [&] {
        check(crossrand_check_arguments(distribution.number, type, taken.each.data(),
                                        taken.each.size()));
    };
    return stoppable != nullptr ? interruptibly(*stoppable, count, work) : work();
}

std::vector<const described*> list_distributions() {
    std::vector<const described*> all;
    while (const described* next = crossrand_get_distribution(all.size())) all.push_back(next);
    return all;
}

}  // namespace

const element_type& drawn_as(const described& distribution, const element_type& element) {
    const auto is_drawn = [&](int type) {
        return std::count(distribution.types, distribution.types + distribution.type_count, type);
    };
    if (is_drawn(element.type) || element.type > CROSSRAND_INT64) return element;
    const int without_sign = element.type % CROSSRAND_INT8;
    return element_with(is_drawn(without_sign) ? static_cast<crossrand_type>(without_sign)
                                               : CROSSRAND_UINT32);
}

arguments::arguments(const described& distribution, const nb::tuple& given) {
    each.reserve(given.size());
    for (const nb::handle value : given) {
        const bool is_whole =
            each.size() < distribution.parameter_count &&
            distribution.parameters[each.size()].kind == CROSSRAND_PARAMETER_WHOLE;
        if (nb::isinstance<view>(value)) {
            each.push_back(array_argument(*views.emplace_back(nb::cast<const view*>(value))));
        } else if (is_whole && PyLong_Check(value.ptr())) {
            each.push_back(whole_argument(value));
        } else {
            each.push_back(crossrand_real(PyFloat_AsDouble(value.ptr())));
            if (PyErr_Occurred() != nullptr) throw nb::python_error();
        }
    }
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
        .def_prop_ro("parameters",
                     [](const described& one) {
                         return std::vector(one.parameters, one.parameters + one.parameter_count);
                     })
        .def("drawn_as",
             [](const described& one, std::string_view dtype) {
                 return drawn_as(one, element_named(dtype)).name;
             })
        .def("check", check_arguments, "parameters"_a, "dtype"_a, "engine"_a = nb::none(),
             "count"_a = 0,
             "Fails for a bad number or element on the host. With an engine, Ctrl-C can stop it.");

    module.def("distributions", list_distributions, nb::rv_policy::reference);
}

}  // namespace binding
