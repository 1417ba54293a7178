#!/usr/bin/env python3
"""Derives include/crossrand/math/coefficients.hpp. Needs mpmath.

Each polynomial has the least largest relative error, by Lawson's reweighted least squares. Its
coefficients are rounded one at a time, lowest first, and the rest are refitted to make up for each.
"""

from collections.abc import Callable
from dataclasses import dataclass

import mpmath as mp
from generated_header import write_header

mp.mp.dps = 80
LN2 = mp.log(2)
NODES = 200


@dataclass(frozen=True)
class Series:
    name: str
    meaning: str
    function: Callable[[mp.mpf], mp.mpf]
    low: mp.mpf
    high: mp.mpf
    float_degree: int
    double_degree: int
    # The polynomial stands for 1 + ... or, when split, has a constant term of two machine numbers.
    leading_one: bool = False
    split: bool = False


def quantile_ratio(shift: int) -> Callable[[mp.mpf], mp.mpf]:
    def ratio(d: mp.mpf) -> mp.mpf:
        x = mp.sqrt(1 - mp.exp(d) / 2**shift)
        return mp.sqrt(2) * mp.erfinv(x) / x

    return ratio


SERIES = [
    Series("log_series", "log(1 + x) / x = 1 + x * p(x)", lambda x: mp.log1p(x) / x,
           mp.sqrt(0.5) - 1, mp.sqrt(2) - 1, 8, 20, leading_one=True),
    Series("exp_series", "exp(x) = 1 + x * p(x)", mp.exp,
           -0.5001 * LN2, 0.5001 * LN2, 6, 11, leading_one=True),
    Series("sine_series", "sin(pi/2 * sqrt(x)) / sqrt(x) = head + tail",
           lambda x: mp.sin(mp.pi / 2 * mp.sqrt(x)) / mp.sqrt(x),
           mp.mpf(0), mp.mpf(0.25), 3, 6, split=True),
    Series("cosine_series", "cos(pi/2 * sqrt(x)) = 1 + x * p(x)",
           lambda x: mp.cos(mp.pi / 2 * mp.sqrt(x)),
           mp.mpf(0), mp.mpf(0.25), 4, 7, leading_one=True),
    Series("central_quantile_series",
           "sqrt(2) * erfinv(a) / a = head + tail, at x = log(2^2 * (1 - a^2))",
           quantile_ratio(2), -7 * LN2, 2 * LN2, 11, 25, split=True),
    Series("outer_quantile_series",
           "sqrt(2) * erfinv(a) / a = head + tail, at x = log(2^19 * (1 - a^2))",
           quantile_ratio(19), -12.01 * LN2, 10 * LN2, 11, 29, split=True),
    Series("far_quantile_series",
           "sqrt(2) * erfinv(a) / a = head + tail, at x = log(2^47 * (1 - a^2))",
           quantile_ratio(47), -16.01 * LN2, 16.01 * LN2, 8, 20, split=True),
]  # fmt: skip


def minimax(series: Series, degree: int, precision: int) -> list[mp.mpf]:
    middle, radius = (series.high + series.low) / 2, (series.high - series.low) / 2
    nodes = [middle + radius * mp.cospi((i + mp.mpf(0.5)) / NODES) for i in range(NODES)]
    # A row holds each power of x over f(x), so the coefficients should combine it into 1.
    values = [series.function(x) for x in nodes]
    rows = [[x**j / f for j in range(degree + 1)] for x, f in zip(nodes, values, strict=True)]
    weights = [mp.mpf(1)] * NODES

    def errors(coefficients: list[mp.mpf]) -> list[mp.mpf]:
        return [1 - mp.fdot(row[: len(coefficients)], coefficients) for row in rows]

    def fit(fixed: list[mp.mpf]) -> list[mp.mpf]:
        columns = [[row[j] for row in rows] for j in range(len(fixed), degree + 1)]
        weighted = [[w * c for w, c in zip(weights, column, strict=True)] for column in columns]
        normal = mp.matrix([[mp.fdot(a, b) for b in columns] for a in weighted])
        rest = errors(fixed)
        return [*fixed, *mp.lu_solve(normal, [mp.fdot(a, rest) for a in weighted])]

    first = 1 if series.leading_one else 0
    fixed = [mp.mpf(1)] * first
    for _ in range(25):
        weights = [w * abs(e) for w, e in zip(weights, errors(fit(fixed)), strict=True)]
        total = mp.fsum(weights)
        weights = [w / total + 1e-6 for w in weights]
    while len(fixed) <= degree:
        exact = fit(fixed)[len(fixed)]
        with mp.workprec(2 * precision if series.split and not fixed else precision):
            fixed.append(+exact)
    error = float(max(map(abs, errors(fixed)))) * 2**precision
    print(f"{series.name}: relative error {error:.3f} * 2^-{precision}")
    return fixed[first:]


def literal(value: mp.mpf, precision: int) -> str:
    mantissa, exponent = float(value).hex().split("p")
    return f"{mantissa.rstrip('0')}p{exponent}{'F' if precision == 24 else ''}"


def statement(series: Series, degree: int, precision: int) -> str:
    coefficients = minimax(series, degree, precision)
    with mp.workprec(precision):
        head = +coefficients[0]
    if series.split:
        coefficients[0] -= head
    call = f"horner<Scale>(x, {', '.join(literal(c, precision) for c in coefficients)})"
    return f"return {{{literal(head, precision)}, {call}}};" if series.split else f"return {call};"


def definition(series: Series) -> str:
    result = "split_sum<Real>" if series.split else "Real"
    return (
        f"/// {series.meaning}, on [{float(series.low):.4g}, {float(series.high):.4g}].\n"
        "template <int Scale = 1, class Real>\n"
        f"CROSSRAND_INLINE {result} {series.name}(Real x) {{\n"
        f"if constexpr (is_single<Real>) {{ {statement(series, series.float_degree, 24)} }}"
        f" else {{ {statement(series, series.double_degree, 53)} }} }}\n"
    )


if __name__ == "__main__":
    body = "\n".join(map(definition, SERIES))
    write_header("math/coefficients.hpp", __file__, "polynomial.hpp", "crossrand::math", body)
