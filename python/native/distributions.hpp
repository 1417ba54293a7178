// What the library says of its distributions, and Python's parameters as its arguments.
#pragma once

#include "view.hpp"

namespace binding {

using described = crossrand_distribution_info;
using any_tuple = nb::typed<nb::tuple, nb::object, nb::ellipsis>;

/// The type in which the library draws for an output of `element`. It has the same width, but for
/// counts of 32 bits that a 64-bit output is to get.
const element_type& drawn_as(const described& distribution, const element_type& element);

/// They point into `given`, which holds numbers and views.
struct arguments {
    arguments(const described& distribution, const nb::tuple& given);

    std::vector<crossrand_argument> each;
    std::vector<const view*> views;
};

void bind_distributions(nb::module_& module);

}  // namespace binding
