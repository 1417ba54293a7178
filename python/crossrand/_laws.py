"""The one table of distributions: their types, and how NumPy's parameters become the library's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from . import _native
from ._checks import DType, dtype_name

Parameters = tuple[Any, ...]
"""Each is a number, a NumPy array, or a view of an array on a GPU."""

REALS = ("float64", "float32")
HALVES = ("float16", "bfloat16")
ALL_REALS = (*REALS, *HALVES)
INTEGERS = ("int64", "int32", "int16", "int8", "uint64", "uint32", "uint16", "uint8")
COUNTS = ("int64", "int32", "uint64", "uint32")
ENDS = ("[)", "(]", "()")  # in the order of crossrand_ends

INTEGER_RANGES = {"bool": (0, 1)} | {
    name: (int(np.iinfo(name).min), int(np.iinfo(name).max)) for name in INTEGERS
}


def _anywhere(condition: Any) -> bool:
    return condition if isinstance(condition, bool) else bool(np.any(condition))


def exact_integers(value: Any, name: str) -> Any:
    """As Python's integers, which hold both 2**64 and -2**63. NumPy cuts fractions off too."""
    if isinstance(value, int):
        return value
    try:
        return np.frompyfunc(int, 1, 1)(np.asarray(value).astype(object))
    except (ValueError, OverflowError):
        raise ValueError(f"{name} must be finite") from None


def _integer_ends(dtype: str, low: Any, high: Any, endpoint: Any) -> Parameters:
    least = exact_integers(low, "low")
    most = exact_integers(high, "high") - (0 if endpoint else 1)
    if _anywhere(least > most):
        raise ValueError("low must not be above high" if endpoint else "low must be below high")
    smallest, largest = INTEGER_RANGES[dtype]
    if _anywhere(least < smallest) or _anywhere(most > largest):
        raise ValueError(f"{dtype} holds only {smallest} to {largest}, so low or high is outside")
    return least % 2**64, most % 2**64


def _exponential_rate(_dtype: str, scale: Any) -> Parameters:
    if _anywhere(scale <= 0):
        raise ValueError("the scale must be above 0")
    return (1 / (scale.astype(np.float64) if isinstance(scale, np.ndarray) else scale),)


def _poisson_rate(_dtype: str, rate: Any) -> Parameters:
    # NumPy allows a rate of 0, and one this small gives nothing but zeros too.
    if isinstance(rate, np.ndarray):
        return (np.where(rate == 0, np.float32(1e-30), rate),)
    return (1e-30 if rate == 0 else rate,)


def _binomial_trials(dtype: str, trials: Any, p: Any) -> Parameters:
    most = min(INTEGER_RANGES[dtype][1], 2**32 - 1)
    if isinstance(trials, _native.View):
        return trials, p
    wide = trials.astype(np.float64) if isinstance(trials, np.ndarray) else trials
    if _anywhere(wide < 0) or _anywhere(wide > most) or _anywhere(wide % 1 != 0):
        raise ValueError(f"n must be a whole number from 0 to {most}")
    return trials, p


@dataclass(frozen=True)
class Law:
    """A distribution."""

    name: str
    native: _native.Law
    dtypes: tuple[str, ...]
    """The first is the default."""
    convert: Callable[..., Parameters] | None = None
    """From the dtype and the method's parameters to the library's."""
    with_arrays: _native.Law | None = None
    """The library's law for arrays of parameters, if it has one."""
    is_32_bit: bool = False
    """The library writes 32 bits a value, so 64-bit results are widened."""
    rounds: tuple[str, ...] = ()
    """The dtypes whose values are float32 ones, rounded on the host."""
    adds_one: bool = False
    """The library counts from 0, and has no kernel to add 1."""

    @cached_property
    def is_plain(self) -> bool:
        """Whether the library takes its parameters and writes its values as they are."""
        return self.convert is None and not self.is_32_bit and not self.adds_one

    @cached_property
    def native_dtypes(self) -> tuple[str, ...]:
        """Those that need no rounding."""
        return tuple(name for name in self.dtypes if name not in self.rounds)

    @cached_property
    def rounding(self) -> "Law":
        """This law with float16 values that are rounded from float32 ones."""
        return replace(self, rounds=("float16",))

    @cached_property
    def from_one(self) -> "Law":
        """This law with 1 added to each count."""
        return replace(self, adds_one=True)

    def dtype(self, dtype: DType) -> str:
        """The name of `dtype`, or of the default for None."""
        return self.dtypes[0] if dtype is None else self.checked(dtype_name(dtype))

    def checked(self, name: str) -> str:
        """Fails for the name of a dtype that this law lacks."""
        if name not in self.dtypes:
            raise TypeError(f"{self.name} draws {', '.join(self.dtypes)}, not {name}")
        return name


def _law(name: str, dtypes: tuple[str, ...], **facts: Any) -> tuple[str, Law]:
    return name, Law(name, _native.Law[name], dtypes, **facts)


LAWS = dict(
    [
        _law("bits", ("uint32", *(name for name in INTEGERS if name != "uint32"))),
        _law("integers", (*INTEGERS, "bool"), convert=_integer_ends),
        _law("positive_uniform", ALL_REALS),
        _law("uniform", ALL_REALS),
        _law("normal", ALL_REALS, with_arrays=_native.Law.normal),
        _law("lognormal", ALL_REALS),
        _law("truncated_normal", ALL_REALS, rounds=HALVES),
        _law("exponential", REALS, convert=_exponential_rate),
        _law("gamma", REALS, with_arrays=_native.Law.gamma),
        _law("chisquare", REALS),
        _law("beta", REALS),
        _law("standard_t", REALS),
        _law("cauchy", REALS),
        _law("weibull", REALS),
        _law("bernoulli", ("bool", "uint8", "int8")),
        _law("packed_bernoulli", ("uint32", "int32")),
        _law("geometric", COUNTS),
        _law(
            "binomial",
            COUNTS,
            convert=_binomial_trials,
            with_arrays=_native.Law.binomial,
            is_32_bit=True,
        ),
        _law(
            "poisson",
            COUNTS,
            convert=_poisson_rate,
            with_arrays=_native.Law.poisson_each,
            is_32_bit=True,
        ),
        _law("poisson_each", COUNTS, is_32_bit=True),
        _law("discrete", COUNTS, is_32_bit=True),
        _law("permutation", INTEGERS),
    ]
)

LAWS_BY_METHOD = LAWS | {
    "random": LAWS["uniform"],
    "standard_normal": LAWS["normal"],
    "standard_exponential": LAWS["exponential"],
    "standard_gamma": LAWS["gamma"],
    "standard_cauchy": LAWS["cauchy"],
    "shuffle": LAWS["permutation"],
}
