#!/usr/bin/env python3
"""Packs data/joe-kuo-6.txt into include/crossrand/engine/joe_kuo.hpp."""

from generated_header import ROOT, write_header

POLYNOMIAL_BITS = 19
ROW_WORDS = 3

LAYOUT = """\
/// Joe and Kuo's numbers for Sobol's dimensions from the second on; NOTICE has their licence. A row
/// is three words, lowest bits first: 19 bits of the primitive polynomial, and then for i from 0 up
/// the i bits of each initial number that lie above its lowest, which is always 1."""


def packed(line: str) -> str:
    _, degree, inner, *initial = map(int, line.split())
    row, used = 1 << degree | inner << 1 | 1, POLYNOMIAL_BITS
    for width, number in enumerate(initial):
        row |= number >> 1 << used
        used += width
    return "".join(f"{row >> 64 * word & 2**64 - 1:#x}," for word in range(ROW_WORDS))


if __name__ == "__main__":
    rows = list(map(packed, (ROOT / "data" / "joe-kuo-6.txt").read_text().splitlines()[1:]))
    table = "\n".join(rows)
    body = (
        f"{LAYOUT}\nCROSSRAND_FUNCTION const uint64* joe_kuo_rows() {{\n// clang-format off\n"
        f"    static const uint64 table[{len(rows)} * {ROW_WORDS}] = {{\n{table}\n    }};\n"
        "// clang-format on\nreturn table;\n}\n"
    )
    write_header("engine/joe_kuo.hpp", __file__, "../base.hpp", "crossrand", body)
