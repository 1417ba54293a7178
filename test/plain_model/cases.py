"""streams.md, "Checksums". A case is a distribution, and its arguments after the count."""

import zlib

import numpy as np
from ml_dtypes import bfloat16

from . import choosing, counts, integers, inversions, more_counts, more_rows, paths, reals, values
from .discrete import discrete
from .gamma import beta, gamma, student_t
from .gaussian import gaussian, log_gaussian
from .maps import multivariate_normal
from .permutation import permutation
from .rows import dirichlet
from .streams import stream
from .truncated_normal import truncated_normal

REALS = {"float": np.float32, "double": np.float64}
TYPES = {"half": np.float16, **REALS}
WIDE_STDDEV = {"half": 8, "float": 50, "double": 400}
STREAMS_WITH_ALL_METHODS = "philox4x32_10", "sobol32"
METHOD_COUNT = 100002
MEAN = [1, -2, 0.25]
COVARIANCE = [[4, 1.25, -0.5], [1.25, 3, 0.75], [-0.5, 0.75, 2]]
SINGULAR_COVARIANCE = [[5, 10, 1], [10, 20, 2], [1, 2, 10]]


def sweep(most, output, count=METHOD_COUNT):
    return ((np.arange(count) % 1024) ** 2 / 2**20 * most).astype(output)


def _value_cases():
    cases = {f"bits{size}": (values.bits, size) for size in (8, 16, 32, 64)}
    for name, output in TYPES.items():
        cases[f"uniform_{name}"] = values.uniform, output
        cases[f"normal_{name}"] = values.normal, output, 0.25, 1.5
        cases[f"lognormal_{name}"] = values.lognormal, output, 0.25, 1.5
        cases[f"wide_{name}"] = values.lognormal, output, 0, WIDE_STDDEV[name]
    for rate in "0.01", "10", "1e5", "1e9":
        cases[f"poisson_{rate}"] = values.poisson, float(rate)
    return cases


def _method_cases():
    cases = {
        "integers_int8": (integers.integer, np.int8, -100, 99),
        "integers_uint16": (integers.integer, np.uint16, 1, 60000),
        "integers_int32": (integers.integer, np.int32, 0, 999),
        "integers_int64": (integers.integer, np.int64, 0, 999),
        "integers_uint64": (integers.integer, np.uint64, 5, 3 * 2**62),
        "interval_half": (inversions.interval, np.float16, -1, 3, "[)"),
        "interval_bfloat16": (inversions.interval, bfloat16, 0, 1, "()"),
        "uniform_bfloat16": (values.uniform, bfloat16),
        "normal_bfloat16": (values.normal, bfloat16, 0.25, 1.5),
        "lognormal_bfloat16": (values.lognormal, bfloat16, 0.25, 1.5),
        "bernoulli": (integers.bernoulli, 0.3),
        "packed_bernoulli": (integers.packed_bernoulli, 0.3),
        "binomial_20": (counts.binomial, 20, 0.7),
        "binomial_100": (counts.binomial, 100, 0.3),
        "geometric_uint32": (integers.geometric, np.uint32, 0.1),
        "geometric_uint64": (integers.geometric, np.uint64, 1e-12),
        "discrete": (discrete, sweep(1, np.float64, 1500)),
        "permutation": (permutation,),
    }
    for name, output in {**TYPES, "bfloat16": bfloat16}.items():
        cases[f"gaussian_{name}"] = gaussian, output, 0.25, 1.5
        cases[f"log_gaussian_{name}"] = log_gaussian, output, 0.25, 1.5
    for name, real in REALS.items():
        cases |= {
            f"interval_{name}": (inversions.interval, real, -0.1, 3, "(]"),
            f"exponential_{name}": (inversions.exponential, real, 1.5),
            f"gamma_{name}": (gamma, real, 2.5, 3),
            f"small_gamma_{name}": (gamma, real, 0.01, 1),
            f"beta_{name}": (beta, real, 0.5, 3),
            f"student_t_{name}": (student_t, real, 1.5),
            f"cauchy_{name}": (inversions.cauchy, real, 1, 2),
            f"weibull_{name}": (inversions.weibull, real, 1.5, 2),
            f"laplace_{name}": (inversions.laplace, real, 1, 2),
            f"truncated_wide_{name}": (truncated_normal, real, 1, 2, -3, 5),
            f"truncated_narrow_{name}": (truncated_normal, real, 1, 2, -1, 0),
            f"truncated_tail_{name}": (truncated_normal, real, 0, 1, 8, 9),
            f"normal_each_{name}": (values.normal, real, -3, sweep(9, real)),
            f"gamma_each_{name}": (gamma, real, sweep(2000, real), 3),
            f"poisson_each_{name}": (counts.poisson, sweep(300, real)),
            f"binomial_each_{name}": (counts.binomial, sweep(5000, np.uint32), sweep(1, real)),
            f"dirichlet_{name}": (dirichlet, real, [0.5, 1, 300]),
            f"small_dirichlet_{name}": (dirichlet, real, [0.001, 0, 0.03]),
            f"multivariate_normal_{name}": (multivariate_normal, real, MEAN, COVARIANCE),
            f"singular_normal_{name}": (multivariate_normal, real, MEAN, SINGULAR_COVARIANCE),
        }
    return cases | choosing.CASES | more_counts.CASES | more_rows.CASES | paths.CASES | reals.CASES


VALUE_CASES, METHOD_CASES = _value_cases(), _method_cases()


def checksum(name):
    """Of `stream/case`. Raises KeyError if the pages have no such stream or case."""
    stream_name, case = name.split("/")
    if case in VALUE_CASES:
        distribution, *arguments = VALUE_CASES[case]
        count = 540003 if case == "bits8" else 270003
    else:
        distribution, *arguments = METHOD_CASES[case]
        count = METHOD_COUNT if stream_name in STREAMS_WITH_ALL_METHODS else 140001
    # Both sides of a branch are computed for every value, and the unused one may be invalid.
    with np.errstate(all="ignore"):
        output = distribution(stream(stream_name), count, *arguments)
    assert output.shape == (count,)
    return zlib.crc32(output.tobytes())
