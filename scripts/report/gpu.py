"""The tables of docs/performance-gpu.md."""

from collections.abc import Callable

from .results import OURS, Cell, Cells, Results, distribution_table, rivals, speed_table

DEFAULT_ENGINE = "philox4x32_10"


def marked(ratio: float, least: float) -> str:
    return f"{ratio:.2f}" if ratio >= least else f"**{ratio:.2f}**"


def ratio_table(cells: Cells) -> str:
    def entry(cell: Cell) -> str:
        return f"{marked(cell[OURS] / max(rivals(cell)), 1)} ({max(rivals(cell)):.0f})"

    return distribution_table(cells, rivals, entry)


def best_table(cells: Cells, best: Callable[[list[float]], float]) -> str:
    """Our figure, and the vendor's best in brackets."""

    def entry(cell: Cell) -> str:
        theirs = f" ({best(rivals(cell)):.0f})" if rivals(cell) else ""
        return f"{cell[OURS]:.0f}{theirs}"

    return distribution_table(cells, lambda cell: OURS in cell, entry)


def size_table(times: Cells) -> str:
    def entry(cell: Cell) -> str:
        ratio = f" ({marked(min(rivals(cell)) / cell[OURS], 0.9)})" if rivals(cell) else ""
        return f"{cell[OURS]:.1f}{ratio}"

    return distribution_table(times, lambda cell: OURS in cell, entry)


def share_table(speeds: Cells) -> str:
    """Each speed, and its share of the default engine's."""
    shares: Cells = {
        engine: {
            name: {**cell, "share": cell[OURS] / speeds[DEFAULT_ENGINE][name][OURS]}
            for name, cell in cells.items()
        }
        for engine, cells in speeds.items()
    }
    return distribution_table(shares, bool, lambda cell: f"{cell[OURS]:.0f} ({cell['share']:.0%})")


def ceiling_table(speeds: Cells, ceiling: float) -> str:
    return distribution_table(
        speeds, bool, lambda cell: f"{cell[OURS]:.0f} ({cell[OURS] / ceiling:.0%})"
    )


def start_table(results: Results) -> str:
    starts = results.cells("start", "real_time")
    for engine, memory in results.cells("start", "device_bytes", 1 / 1024).items():
        starts[engine]["memory, KiB"] = memory["new"]
    return best_table(starts, min)


def ceiling_of(results: Results) -> float:
    return max(results.best("ceiling", "bytes_per_second", 1e-9).values())


def gpu_sections(results: Results) -> dict[str, str]:
    fills = results.cells("fill", "bytes_per_second", 1e-9)
    return {
        "gpu-device": f"{results.context['device']}, where a plain store reaches "
        f"{ceiling_of(results):.0f} GB/s.\n",
        "gpu-fills": speed_table(fills),
        "gpu-ratios": ratio_table(fills),
        "gpu-sizes": size_table(results.cells("size", "real_time")),
        "gpu-dimensions": best_table(results.cells("dimensions", "bytes_per_second", 1e-9), max),
        "gpu-qmc": ceiling_table(
            results.cells("qmc", "bytes_per_second", 1e-9), ceiling_of(results)
        ),
        "gpu-starts": start_table(results),
        "gpu-kernels": best_table(results.cells("kernel", "real_time"), min),
        "gpu-distributions": speed_table(results.cells("sampler", "items_per_second", 1e-9)),
        "gpu-one-word": share_table(results.cells("one_word", "items_per_second", 1e-9)),
    }
