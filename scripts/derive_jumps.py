#!/usr/bin/env python3
"""Derives the jump tables under include/crossrand/engine/jumps.

Row 15 * i + d - 1 of a table is z^(d * 16^i * unit) modulo the characteristic polynomial of the
step, lowest coefficient first.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

from generated_header import write_header

Polynomial = TypeVar("Polynomial")
WORD = 0xFFFFFFFF


def table_rows(
    z: Polynomial, multiply: Callable[[Polynomial, Polynomial], Polynomial], log2_unit: int
) -> Iterator[Polynomial]:
    base = z
    for _ in range(log2_unit):
        base = multiply(base, base)
    for _ in range(16):
        power = base
        for _ in range(15):
            yield power
            power = multiply(power, base)
        base = power


def xorwow_step(x: list[int]) -> list[int]:
    t = x[0] ^ x[0] >> 2
    return [*x[1:], (x[4] ^ x[4] << 4 ^ t ^ t << 1) & WORD]


def xorshift128_step(x: list[int]) -> list[int]:
    t = (x[0] ^ x[0] << 11) & WORD
    return [*x[1:], x[3] ^ x[3] >> 19 ^ t ^ t >> 8]


def characteristic_polynomial(step: Callable[[list[int]], list[int]], words: int) -> int:
    """The first linear dependency among successive states; the period is full, so any will do."""
    state = [1] * words
    basis: dict[int, tuple[int, int]] = {}
    while True:
        vector = sum(word << 32 * i for i, word in enumerate(state))
        combination = 1 << len(basis)
        while vector.bit_length() in basis:
            pivot, pivot_combination = basis[vector.bit_length()]
            vector ^= pivot
            combination ^= pivot_combination
        if vector == 0:
            assert len(basis) == 32 * words
            return combination
        basis[vector.bit_length()] = (vector, combination)
        state = step(state)


def binary_rows(
    step: Callable[[list[int]], list[int]], words: int, log2_unit: int
) -> list[list[int]]:
    modulus = characteristic_polynomial(step, words)

    def multiply(a: int, b: int) -> int:
        product = 0
        for bit in bin(b)[2:]:
            product = min(product << 1, product << 1 ^ modulus) ^ a * int(bit)
        return product

    return [[p >> 32 * i & WORD for i in range(words)] for p in table_rows(2, multiply, log2_unit)]


def residue_rows(z_cubed: list[int], modulus: int, log2_unit: int) -> list[list[int]]:
    def multiply(a: list[int], b: list[int]) -> list[int]:
        product = [0, 0, 0]
        for factor in reversed(b):
            shifted = [0, *product[:2]]
            product = [
                (shifted[i] + product[2] * z_cubed[i] + factor * a[i]) % modulus for i in range(3)
            ]
        return product

    return list(table_rows([0, 1, 0], multiply, log2_unit))


def mrg32k3a_rows(log2_unit: int) -> list[list[int]]:
    first = residue_rows([-810728, 1403580, 0], 2**32 - 209, log2_unit)
    second = residue_rows([-1370589, 0, 527612], 2**32 - 22853, log2_unit)
    return [a + b for a, b in zip(first, second, strict=True)]


def write_tables(
    engine: str, rows: Callable[[int], list[list[int]]], log2_units: dict[str, int]
) -> None:
    functions = []
    for name, log2_unit in log2_units.items():
        words = ", ".join(f"0x{word:08x}" for row in rows(log2_unit) for word in row)
        functions.append(
            f"/// Jumps in units of 2^{log2_unit} steps.\n"
            f"CROSSRAND_FUNCTION const uint32* {engine}_{name}() {{\n"
            f"static const uint32 table[] = {{{words}}};\nreturn table;\n}}\n"
        )
    body = "\n".join(functions)
    write_header(f"engine/jumps/{engine}.hpp", __file__, "../../base.hpp", "crossrand::jumps", body)


if __name__ == "__main__":
    write_tables(
        "xorwow", lambda unit: binary_rows(xorwow_step, 5, unit), {"steps": 0, "subsequences": 67}
    )
    write_tables(
        "xorshift128",
        lambda unit: binary_rows(xorshift128_step, 4, unit),
        {"steps": 0, "subsequences": 64},
    )
    write_tables("mrg32k3a", mrg32k3a_rows, {"steps": 0, "subsequences": 76, "sequences": 127})
