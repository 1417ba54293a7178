#!/usr/bin/env python3
"""Scrambled Sobol points on one thread, beside SciPy's. Prints a Markdown table."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from crossrand.qmc import Sobol
from python_timing import Row, Timer, repeated
from scipy.stats import qmc


def rows() -> Iterator[Row]:
    for dimensions, points in ((8, 2**14), (32, 2**12), (256, 2**10), (8, 2**20), (256, 2**16)):
        theirs = partial(qmc.Sobol(dimensions, rng=1).random, points)
        for scramble in ("linear", "owen"):
            ours: Any = Sobol(dimensions, scramble=scramble, rng=1, workers=1)
            name, values = f"{points} by {dimensions}, {scramble}", dimensions * points
            yield Row(name, partial(ours.random, points), theirs, (scramble,), values)
            if values > 2**20:
                into = partial(ours.random, points, out=np.ones((points, dimensions)))
                yield Row(f"{name}, into `out`", into, theirs, values=values)
        ones = partial(np.ones, (points, dimensions))
        yield Row(f"{points} by {dimensions}, only `np.ones`", ones, theirs, values=values)


if __name__ == "__main__":
    sides = ("crossrand", "SciPy")
    Timer(15, re.compile("")).print_table("Points", "M values/s", sides, rows(), repeated(2))
