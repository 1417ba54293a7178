#!/usr/bin/env python3
"""Plots error against points from the table of `asian`, which it reads from standard input."""

import argparse
import csv
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

ENGINES = {"philox": "Philox", "sobol": "scrambled Sobol"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the file to write, such as asian.png")
    picture = parser.parse_args().picture
    lines = (line.strip() for line in sys.stdin)
    rows = list(csv.DictReader(lines, delimiter=" ", skipinitialspace=True))
    if not rows or "sobol_error" not in rows[0]:
        parser.error("standard input is not a table from `asian`")

    points = [int(row["points"]) for row in rows]
    figure, axes = plt.subplots(figsize=(7, 4.2), layout="constrained")
    for (engine, label), power in zip(ENGINES.items(), (0.5, 1), strict=True):
        errors = [float(row[f"{engine}_error"]) for row in rows]
        (line,) = axes.loglog(points, errors, "o-", label=label)
        guide = [errors[0] * (points[0] / count) ** power for count in points]
        axes.loglog(points, guide, ":", color=line.get_color(), label=f"slope $-{power}$")
    axes.set_xscale("log", base=2)
    axes.set(xlabel="points in each replicate", ylabel="standard error of the price")
    axes.grid(alpha=0.3)
    axes.legend()
    # Drawn beside the old picture, which a failed write then leaves alone.
    target = Path(picture).resolve()
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        figure.savefig(Path(folder, target.name))
        for draft in Path(folder).iterdir():
            draft.replace(target.with_name(draft.name))


if __name__ == "__main__":
    main()
