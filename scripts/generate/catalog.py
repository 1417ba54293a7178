"""The catalogue's cases, and an example of each distribution."""

from typing import Any

from .cpp import BY_AXES, literal
from .description import NOTICE, Case, Distribution


def axes_of(value: Any) -> int:
    return 1 + axes_of(value[0]) if isinstance(value, list) else 0


def entry(distribution: Distribution, case: Case) -> str:
    values = ", ".join(
        (BY_AXES[axes_of(value)] if axes_of(value) else "") + literal(value)
        for value in case.arguments
    )
    its_type = f"CROSSRAND_{case.type.upper()}"
    return f'{{"{case.name}", {distribution.constant}, {its_type}, {{{values}}}}},\n'


def example(distribution: Distribution) -> Case:
    arguments = [parameter.example for parameter in distribution.parameters]
    return Case(distribution.name, distribution.types[0], arguments)


def function(name: str, comment: str, entries: list[str]) -> str:
    return f"""/// {comment}
inline std::vector<described_case> {name}() {{
    return {{
{"".join(entries)}}};
}}
"""


def outputs(distributions: list[Distribution]) -> dict[str, str]:
    values: list[str] = []
    vectors: list[str] = []
    names: set[str] = set()
    for each in distributions:
        for case in each.cases:
            if case.name in names:
                raise SystemExit(f"{each.header}: another case has the name {case.name}")
            names.add(case.name)
            (vectors if each.form in ("row", "map") else values).append(entry(each, case))
    examples = [entry(each, example(each)) for each in distributions]
    return {
        "catalog/cases.hpp": f"""// {NOTICE}
#pragma once

#include <rocrand.hpp>

namespace catalog {{

struct described_case {{
    std::string name;
    crossrand_distribution number;
    crossrand_type type;
    std::vector<rocrand_cpp::parameter_value> values;
}};

{function("value_cases", "The cases whose draws are single values.", values)}
{function("vector_cases", "The cases whose draws are vectors.", vectors)}
{function("examples", "Each distribution once, by its own name and in its usual type.", examples)}
}}  // namespace catalog
"""
    }
