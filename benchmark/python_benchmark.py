#!/usr/bin/env python3
"""Times the Python package beside NumPy on one CPU thread, or beside PyTorch on a GPU."""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from functools import partial

import crossrand
import numpy as np

ROUNDS = 9
CPU_COUNT = 1 << 20
GPU_COUNT = 1 << 28
SMALL_COUNT = 1024

Call = Callable[[], object]
Case = tuple[str, Call, Call]


def best_seconds(ours: Call, theirs: Call, calls: int, wait: Call, timed_wait: bool) -> list[float]:
    """Each one's least time a call. They take turns, so that both meet the same noise."""
    best = [math.inf, math.inf]
    for _ in range(ROUNDS):
        for side, call in enumerate((ours, theirs)):
            wait()
            start = time.perf_counter()
            for _ in range(calls):
                call()
            if timed_wait:
                wait()
            best[side] = min(best[side], (time.perf_counter() - start) / calls)
    return best


def print_rates(
    rival: str, cases: Iterator[Case], count: int, calls: int, wait: Call = lambda: None
) -> None:
    print(f"\n| G values/s | crossrand | {rival} | ratio |\n| --- | --: | --: | --: |")
    for name, ours, theirs in cases:
        our_rate, rate = (count / 1e9 / s for s in best_seconds(ours, theirs, calls, wait, True))
        print(f"| {name} | {our_rate:.4g} | {rate:.4g} | **{our_rate / rate:.2f}** |")


def print_latencies(rival: str, cases: Iterator[Case], wait: Call = lambda: None) -> None:
    print(f"\n| µs of host time a call | crossrand | {rival} |\n| --- | --: | --: |")
    for name, ours, theirs in cases:
        # Few enough that a GPU's queue of launches does not fill.
        our_time, their_time = best_seconds(ours, theirs, 500, wait, False)
        print(f"| {name} | {our_time * 1e6:.1f} | {their_time * 1e6:.1f} |")


def against_numpy() -> None:
    generators = crossrand.Generator(seed=1, workers=1), np.random.default_rng(1)

    def case(name: str, method: str, *arguments: object, **options: object) -> Case:
        ours, theirs = (partial(getattr(g, method), *arguments, **options) for g in generators)
        return name, ours, theirs

    def fills() -> Iterator[Case]:
        for method in ("standard_normal", "random", "standard_exponential"):
            for dtype in ("float32", "float64"):
                yield case(
                    f"{method}, {dtype}", method, dtype=dtype, out=np.empty(CPU_COUNT, dtype)
                )
        yield case("gamma(2.5), new array", "gamma", 2.5, size=CPU_COUNT)
        yield case("integers(1000), new array", "integers", 1000, size=CPU_COUNT)
        yield case("poisson(10), new array", "poisson", 10, size=CPU_COUNT)
        yield case("permutation, new array", "permutation", CPU_COUNT)
        yield case("uniform, an array of ends", "uniform", 0, np.linspace(1, 2, CPU_COUNT))

    def small_calls() -> Iterator[Case]:
        yield case("one normal, as a number", "standard_normal")
        yield case(
            f"{SMALL_COUNT} normals into `out`", "standard_normal", out=np.empty(SMALL_COUNT)
        )

    print(f"{crossrand.device_name('cpu')}, one thread, NumPy {np.__version__}.")
    print_rates("default_rng", fills(), CPU_COUNT, 1)
    print_latencies("default_rng", small_calls())


def against_pytorch() -> None:
    import torch

    ours = crossrand.Generator(seed=1, device="gpu")

    def fills() -> Iterator[Case]:
        for dtype in ("float32", "float64", "float16", "bfloat16"):
            out = torch.empty(GPU_COUNT, dtype=getattr(torch, dtype), device="cuda")
            yield f"normal, {dtype}", partial(ours.normal, out=out), out.normal_
        out = torch.empty(GPU_COUNT, device="cuda")
        yield "random, float32", partial(ours.random, out=out), out.uniform_
        rates = torch.full_like(out, 10)
        for dtype in ("int32", "int64"):
            counts = torch.empty_like(out, dtype=getattr(torch, dtype))
            draw = partial(ours.poisson, rates, out=counts)
            yield f"poisson, an array of 10s, {dtype}", draw, partial(torch.poisson, rates)
        new_array = partial(ours.normal, size=GPU_COUNT, dtype="float32")
        yield (
            "normal, float32, new array",
            new_array,
            partial(torch.randn, GPU_COUNT, device="cuda"),
        )

    def small_calls() -> Iterator[Case]:
        out = torch.empty(SMALL_COUNT, device="cuda")
        yield f"{SMALL_COUNT} normals into a tensor", partial(ours.normal, out=out), out.normal_
        yield f"{SMALL_COUNT} uniforms into a tensor", partial(ours.random, out=out), out.uniform_
        new_array = partial(ours.normal, size=SMALL_COUNT, dtype="float32")
        theirs = partial(torch.randn, SMALL_COUNT, device="cuda")
        yield f"{SMALL_COUNT} normals, new array", new_array, theirs

    print(f"{crossrand.device_name('gpu')}, PyTorch {torch.__version__}.")
    print_rates("PyTorch", fills(), GPU_COUNT, 10, torch.cuda.synchronize)
    print_latencies("PyTorch", small_calls(), torch.cuda.synchronize)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", type=str.lower, choices=("cpu", "gpu"))
    if parser.parse_args().device == "gpu":
        against_pytorch()
    else:
        against_numpy()
