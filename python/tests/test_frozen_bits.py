"""Python's values are those that C++ froze in catalog/checksums.txt, whose cases these are."""

import sys
import zlib
from functools import partial
from pathlib import Path

import crossrand
import ml_dtypes
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
from generate.description import read_all
from generate.python import REALS, method_name, names

CURAND = {
    "curand_philox": ("philox4x32_10", "curand"),
    "curand_xorwow": ("xorwow", "curand"),
    "curand_mrg32k3a": ("mrg32k3a", "curand"),
    "curand_mrg32k3a_legacy": ("mrg32k3a", "curand_legacy"),
}


def call(method, *parameters, **options):
    return lambda generator, n: getattr(generator, method)(*parameters, size=n, **options)


def sweep(count, most):
    return (np.arange(count) % 1024) ** 2 / 2**20 * most


def gamma_each(generator, n, dtype):
    # C++ gives NaN for the shapes of 0, which Python refuses.
    shapes = sweep(n, 2000)
    values = np.asarray(generator.gamma(np.where(shapes == 0, 1, shapes), 3, dtype=dtype))
    return np.where(shapes == 0, np.nan, values)


FUSED = {f"bits{bits}": call("bits", dtype=f"uint{bits}") for bits in (8, 16, 32, 64)}
FUSED |= {
    f"poisson_{r}": call("poisson", float(r), dtype="uint32") for r in ("10", "1e5", "0.01", "1e9")
}
for name, sigma in (("half", 8), ("float", 50), ("double", 400)):
    FUSED |= {
        f"uniform_{name}": call("positive_uniform", dtype=REALS[name]),
        f"normal_{name}": call("normal", 0.25, 1.5, dtype=REALS[name]),
        f"lognormal_{name}": call("lognormal", 0.25, 1.5, dtype=REALS[name]),
        f"wide_{name}": call("lognormal", 0, sigma, dtype=REALS[name]),
    }

SAMPLED = {
    "integers_int8": call("integers", -100, 100, dtype="int8"),
    "integers_uint16": call("integers", 1, 60000, dtype="uint16", endpoint=True),
    "integers_int32": call("integers", 1000, dtype="int32"),
    "integers_int64": call("integers", 1000),
    "integers_uint64": call("integers", 5, 3 << 62, dtype="uint64", endpoint=True),
    "interval_half": call("uniform", -1, 3, dtype="float16"),
    "interval_bfloat16": call("uniform", dtype="bfloat16", ends="()"),
    "normal_bfloat16": call("normal", 0.25, 1.5, dtype="bfloat16"),
    "lognormal_bfloat16": call("lognormal", 0.25, 1.5, dtype="bfloat16"),
    "geometric_uint32": call("geometric", 0.1, dtype="uint32", failures=True),
    "geometric_uint64": call("geometric", 1e-12, failures=True),
    "discrete": call("discrete", sweep(1500, 1), dtype="uint32"),
    "permutation": lambda g, n: g.permutation(n, dtype="uint32"),
}
for name in ("float", "double"):
    real = REALS[name]
    SAMPLED |= {
        f"interval_{name}": call("uniform", -0.1, 3, dtype=real, ends="(]"),
        f"exponential_{name}": call("exponential", 1 / 1.5, dtype=real),
        f"normal_each_{name}": lambda g, n, t=real: g.normal(-3, sweep(n, 9), dtype=t),
        f"gamma_each_{name}": lambda g, n, t=real: gamma_each(g, n, t),
        f"poisson_each_{name}": lambda g, n, t=real: g.poisson(
            sweep(n, 300).astype(t), dtype="uint32"
        ),
        f"binomial_each_{name}": lambda g, n, t=real: g.binomial(
            sweep(n, 5000).astype(int), sweep(n, 1).astype(t), dtype="uint32"
        ),
    }


def described(distribution, case):
    given = dict(zip(names(distribution), case.arguments, strict=True))
    length = 1
    if distribution.form in ("row", "map"):
        vectors = [argument for argument in case.arguments if np.ndim(argument)]
        length = len(vectors[0]) if vectors else case.arguments[0]
    draw = call(method_name(distribution), **given, dtype=REALS.get(case.type, case.type))
    return lambda generator, n: draw(generator, n // length)


SAMPLED |= {
    case.name: described(distribution, case)
    for distribution in read_all()
    if "python" not in distribution.written_by_hand
    for case in distribution.cases
}


def scattered(count, dtype):
    places = np.arange(count)
    return (places**2 % 251 * (1 + places // 1000 % 4) / 64).astype(dtype)


def categorical(keyword, dtype, generator, n):
    entries = scattered(n + 2500, dtype)
    parts = (0, n // 512, 2500), (n // 512, n // 32, 100), (n // 32, n, 5)
    rows = [sliding_window_view(entries, length)[first:end] for first, end, length in parts]
    return np.concatenate([generator.categorical(**{keyword: r}, dtype="uint32") for r in rows])


def permuted(generator, n):
    shapes = [(n // 104, 52, 1), (n // 1800, 300, 3), (1, -1, 1)]
    parts = np.split(np.arange(n, dtype="uint32"), np.cumsum(np.prod(shapes[:2], axis=1)))
    slices = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
    return np.concatenate([np.asarray(generator.permuted(x, axis=1)).ravel() for x in slices])


SAMPLED |= {
    "categorical_float": partial(categorical, "weights", "float32"),
    "categorical_double": partial(categorical, "weights", "float64"),
    "logits_half": partial(categorical, "logits", "float16"),
    "logits_bfloat16": partial(categorical, "logits", ml_dtypes.bfloat16),
    "logits_float": partial(categorical, "logits", "float32"),
    "logits_double": partial(categorical, "logits", "float64"),
    "distinct": call("distinct", 4 * 10**9, dtype="uint32"),
    "weighted_distinct": lambda g, n: g.weighted_distinct(scattered(3 * n, "float32"), n, "uint32"),
    "permuted": permuted,
}


def paths(times, construction, generator, count, **options):
    if generator.dimensions != 1:
        generator = crossrand.Generator("sobol32", device=generator.device, dimensions=42)
    grid = [0.16 if i == 5 else i * i / 100 for i in range(times)]
    return generator.brownian(grid, count // 42, construction, **options)


SINGULAR = [[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]]
for suffix, dtype in (("float", "float32"), ("double", "float64")):
    SAMPLED |= {
        f"steps_{suffix}": partial(paths, 21, "steps", correlation=-0.7, dtype=dtype),
        f"bridge_{suffix}": partial(paths, 42, "bridge", dtype=dtype),
        f"pca_{suffix}": partial(paths, 21, "pca", correlation=-0.7, dtype=dtype),
        f"increments_{suffix}": partial(
            paths, 14, "bridge", correlation=SINGULAR, increments=True, dtype=dtype
        ),
    }


def count_for(stream, case):
    if case in FUSED:
        return 540003 if case == "bits8" else 270003
    return 100002 if stream in ("philox4x32_10", "sobol32") else 140001


@pytest.mark.parametrize("stream", [*crossrand.ENGINES, *CURAND])
def test_every_frozen_case(stream, device, repository):
    engine, ordering = CURAND.get(stream, (stream, "default"))
    frozen, found = {}, {}
    for line in (repository / "catalog/checksums.txt").read_text().splitlines():
        its_stream, case, checksum = line.replace("/", " ").split()
        if its_stream == stream:
            generator = crossrand.Generator(
                engine,
                0x0123456789ABCDEF,
                device,
                ordering=ordering,
                dimensions=3 if "sobol" in engine else 1,
                workers=1 if device == "cpu" else 0,
            )
            values = (FUSED | SAMPLED)[case](generator, count_for(stream, case))
            frozen[case], found[case] = int(checksum, 16), zlib.crc32(np.asarray(values).tobytes())
    assert frozen
    assert found == frozen
