#!/usr/bin/env python3
"""Draws docs/qmc.png: the error of that page's price against its paths. It needs the package."""

from functools import partial
from pathlib import Path
from typing import Any

import crossrand
import numpy as np
from crossrand import qmc
from matplotlib.figure import Figure

RATE, VOLATILITY, TIMES = 0.05, 0.2, np.arange(1, 13) / 12
REPLICATES = 32
LINES = [
    ("philox4x32_10", "steps", "random numbers"),
    ("owen_sobol32", "steps", "Sobol, by steps"),
    ("owen_sobol32", "bridge", "Sobol, by bridge"),
    ("owen_sobol32", "pca", "Sobol, by principal components"),
]


def payoffs(count: int, construction: str, rng: Any) -> Any:
    paths = rng.brownian(TIMES, count, construction)
    prices = 100 * np.exp((RATE - VOLATILITY**2 / 2) * TIMES + VOLATILITY * paths)
    return np.exp(-RATE) * np.maximum(prices.mean(axis=1) - 100, 0)


def main() -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    counts = [2**power for power in range(6, 19)]
    for engine, construction, label in LINES:
        rng = crossrand.Generator(engine, 1, dimensions=len(TIMES) if "sobol" in engine else 1)
        prices = [qmc.estimate(rng, REPLICATES, partial(payoffs, n, construction)) for n in counts]
        axes.loglog(counts, [price.standard_error for price in prices], "o-", label=label)
    axes.set_xscale("log", base=2)
    axes.set(xlabel=f"paths in each of {REPLICATES} replicates", ylabel="standard error")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(Path(__file__).resolve().parent.parent / "docs" / "qmc.png", dpi=100)


if __name__ == "__main__":
    main()
