"""The generator's methods that no rule gives. _methods.py has the others."""

from __future__ import annotations

import builtins
import inspect
from collections.abc import Callable
from typing import Any, Literal, SupportsIndex, TypeVar

from . import _arranging, _choosing, _paths, _places, _weights
from ._arrays import to_host
from ._checks import DType, Size, whole_number
from ._described import FACTS
from ._distributions import BY_ANY_NAME, DISTRIBUTIONS, ENDS
from ._drawing import Parameter, Values, draw
from ._methods import Methods
from ._weights import WeightTable

Method = TypeVar("Method", bound=Callable[..., Any])

# For the quickest methods, where a look-up would take a twentieth of a single value's time.
CAUCHY = DISTRIBUTIONS["cauchy"]
EXPONENTIAL = DISTRIBUTIONS["exponential"]
GEOMETRIC = DISTRIBUTIONS["geometric"]
NORMAL = DISTRIBUTIONS["normal"]
POISSON = DISTRIBUTIONS["poisson"]
UNIFORM = DISTRIBUTIONS["uniform"]


def _with_dtypes(method: Method, facts: str = "") -> Method:
    """Lists them in the doc string, before its example."""
    dtypes = ", ".join(BY_ANY_NAME[method.__name__].dtypes)
    doc = inspect.cleandoc(method.__doc__ or "")
    method.__doc__ = doc.replace("Example:", f"{facts}dtype: {dtypes}\n\nExample:")
    return method


def _with_facts(method: Method) -> Method:
    """For a method that has the parameters of its distribution's description."""
    return _with_dtypes(method, FACTS[method.__name__] + "\n")


class Generator(Methods):
    """Draws arrays of random numbers on the CPU or a GPU, with the same bits on each.

    Every distribution takes:

    - size: the result's shape. With None it is that of the parameters, or a plain number.
    - dtype: the first that the method lists, by default; float64 or int64 where NumPy has those.
    - out: an array of NumPy, PyTorch, CuPy or any DLPack library to fill and return. It sets the
      size and dtype, and must be on the generator's device.

    Every parameter may be an array, and arrays broadcast. A method lists the library's limits.
    Where NumPy takes more, such as a scale of 0, so does the method, but not in an array on a GPU.

    A call that fails or is interrupted leaves the generator where it was, and one that is refused
    leaves `out` too. Threads may share a generator, and the GIL is released while it fills.
    The methods' examples follow `rng = crossrand.Generator(seed=3)`.
    """

    @_with_dtypes
    def random(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """Uniform on [0, 1).

        Example: rng.random((3, 4), "float32")
        """
        return draw(self, UNIFORM, (0.0, 1.0, 0), size, dtype, out)

    @_with_dtypes
    def uniform(
        self,
        low: Parameter = 0.0,
        high: Parameter = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        ends: Literal["[)", "(]", "()"] = "[)",
    ) -> Values:
        """Uniform from low to high. `ends` says which of the two can be drawn.

        Example: rng.uniform(-1, 1, size=1000, ends="()")
        """
        if ends not in ENDS:
            raise ValueError(f"ends must be one of {ENDS}, not {ends!r}")
        return draw(self, UNIFORM, (low, high, ENDS.index(ends)), size, dtype, out)

    @_with_dtypes
    def integers(
        self,
        low: Parameter,
        high: Parameter | None = None,
        size: Size = None,
        dtype: DType = None,
        endpoint: bool = False,
        out: Any = None,
    ) -> Values:
        """Unbiased integers in [low, high), or [0, low). `endpoint` adds the end.

        Example: rng.integers(1, 6, size=1000, endpoint=True)
        """
        ends, integers = (0, low) if high is None else (low, high), DISTRIBUTIONS["integers"]
        return draw(self, integers.with_endpoint if endpoint else integers, ends, size, dtype, out)

    @_with_dtypes
    def bits(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """The engine's own bits. Only a 64-bit engine has 64-bit ones.

        Example: rng.bits(1000, "uint8")
        """
        return draw(self, DISTRIBUTIONS["bits"], (), size, dtype, out)

    def bytes(self, length: SupportsIndex) -> builtins.bytes:
        """Random bytes, on the host. They are not fit for secrets.

        Example: rng.bytes(16)
        """
        count = whole_number(int(length) if isinstance(length, float) else length, "length", 63)
        return self._all_or_nothing(lambda: to_host(self.bits(count, "uint8")).tobytes(), count)

    @_with_facts
    def normal(
        self,
        loc: Parameter = 0.0,
        scale: Parameter = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        rounded: bool = False,
    ) -> Values:
        """Normal, or Gaussian.

        A float16 value comes from 16 random bits, as in rocRAND, so none passes
        4.72 deviations. With `rounded` it is the float32 value, rounded.

        Example: rng.normal(loc=[0, 10], scale=2, size=(1000, 2))
        """
        return draw(self, NORMAL.rounding if rounded else NORMAL, (loc, scale), size, dtype, out)

    @_with_dtypes
    def standard_normal(
        self, size: Size = None, dtype: DType = None, out: Any = None, *, rounded: bool = False
    ) -> Values:
        """`normal`, with mean 0 and standard deviation 1.

        Example: rng.standard_normal(1000, "float32")
        """
        return draw(self, NORMAL.rounding if rounded else NORMAL, (0.0, 1.0), size, dtype, out)

    @_with_facts
    def lognormal(
        self,
        mean: Parameter = 0.0,
        sigma: Parameter = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        rounded: bool = False,
    ) -> Values:
        """exp(x), for a normal x. `rounded` is as for `normal`.

        Example: rng.lognormal(mean=0, sigma=0.5, size=1000)
        """
        plain = DISTRIBUTIONS["lognormal"]
        return draw(self, plain.rounding if rounded else plain, (mean, sigma), size, dtype, out)

    @_with_dtypes
    def exponential(
        self, scale: Parameter = 1.0, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Exponential, with mean `scale`. C++ takes the rate, 1 / scale.

        Example: rng.exponential(scale=2, size=1000)
        """
        return draw(self, EXPONENTIAL, (scale,), size, dtype, out)

    @_with_dtypes
    def standard_exponential(
        self, size: Size = None, dtype: DType = None, out: Any = None, *, method: str = "inv"
    ) -> Values:
        """`exponential`, with mean 1. NumPy's `method` changes no value.

        Example: rng.standard_exponential(1000)
        """
        out = None if isinstance(out, str) else out  # NumPy has `method` in this place.
        return draw(self, EXPONENTIAL, (1.0,), size, dtype, out)

    @_with_dtypes
    def standard_gamma(
        self, shape: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """`gamma`, with scale 1.

        Example: rng.standard_gamma(2.5, size=1000)
        """
        return draw(self, DISTRIBUTIONS["gamma"], (shape, 1), size, dtype, out)

    @_with_dtypes
    def standard_cauchy(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """`cauchy`, with median 0 and scale 1.

        Example: rng.standard_cauchy(1000)
        """
        return draw(self, CAUCHY, (0.0, 1.0), size, dtype, out)

    @_with_facts
    def poisson(
        self, lam: Parameter = 1.0, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Poisson counts. An array of means has the stream of C++'s `poisson_each`.

        Example: rng.poisson(lam=4, size=1000)
        """
        return draw(self, POISSON, (lam,), size, dtype, out)

    @_with_dtypes
    def geometric(
        self,
        p: Parameter,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        failures: bool = False,
    ) -> Values:
        """The trials up to and including the first success, each of probability p.

        With `failures` it counts those before it, from 0, as C++ does.

        Example: rng.geometric(p=0.3, size=1000)
        """
        return draw(self, GEOMETRIC if failures else GEOMETRIC.from_one, (p,), size, dtype, out)

    @_with_dtypes
    def discrete(
        self,
        weights: Parameter | WeightTable,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
    ) -> Values:
        """Indices into `weights`, each drawn in proportion to its weight.

        For several draws from the same weights, give a `WeightTable`.

        Example: rng.discrete([1, 4, 2, 3], size=1000)
        """
        return _weights.discrete(self, weights, size, dtype, out)

    def brownian(
        self,
        times: Parameter,
        size: Size = None,
        construction: Literal["steps", "bridge", "pca"] = "bridge",
        *,
        correlation: Parameter | None = None,
        increments: bool = False,
        dtype: DType = None,
        out: Any = None,
    ) -> Values:
        """Standard Brownian motion at `times`, with a row for each path.

        times: 0 or more, and in order.
        construction: "bridge" and "pca" suit Sobol, which needs a dimension
            for each value of a path.
        correlation: a matrix, or a number for two factors. It adds a last axis.
        increments: gives the change since the time before.
        dtype: float64, float32

        Example: rng.brownian([0.25, 0.5, 0.75, 1], size=1000, correlation=-0.7)
        """
        return _paths.brownian(self, times, size, construction, correlation, increments, dtype, out)

    def choice(
        self,
        a: Any,
        size: Size = None,
        replace: bool = True,
        p: Parameter | WeightTable | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Values:
        """Items of `a` along `axis`, or of range(a), with probabilities `p`.

        Without `p` those are equal; a `WeightTable` need not sum to 1. The items
        come in a random order whatever `shuffle` says.

        Example: rng.choice(["a", "b", "c"], size=2, replace=False)
        """
        return _choosing.choice(self, a, size, replace, p, axis)

    def categorical(
        self, weights: Any = None, dtype: DType = None, out: Any = None, *, logits: Any = None
    ) -> Values:
        """An index into each row, along the last axis, of `weights` or `logits`.

        weights: finite and 0 or more. A row need not sum to 1.
        logits: finite or -inf. The weight of a logit x is exp(x).
        dtype: int64, int32, uint64, uint32

        A weight of 0 is never drawn. A row with nothing else, or with a bad
        entry, is refused; in an array on a GPU it gives -1.

        Example: rng.categorical(logits=[[0.5, 2, -1], [3, 0, 0]])
        """
        return _places.categorical(self, weights, logits, dtype, out)

    def distinct(
        self, population: SupportsIndex, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Different numbers of range(population), in a random order.

        They are the start of `permutation(population)`, but time and memory
        follow the size alone.

        population: at most 2**44
        dtype: int64, or any integer type that holds them

        Example: rng.distinct(10**12, size=1000)
        """
        return _places.distinct(self, population, size, dtype, out)

    def weighted_distinct(
        self, weights: Any, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Indices into `weights`, as successive draws without replacement.

        weights: finite and 0 or more. They need not sum to 1.
        dtype: int64, int32, uint64, uint32

        A weight of 0 is never drawn. In an array on a GPU a bad weight counts
        as 0, and once the others have run out the indices are -1.

        Example: rng.weighted_distinct([1, 4, 2, 3], size=2)
        """
        return _places.weighted_distinct(self, weights, size, dtype, out)

    @_with_dtypes
    def permutation(self, x: Any, axis: int = 0, dtype: DType = None, out: Any = None) -> Values:
        """range(x) in a random order, or a copy of an array shuffled along `axis`.

        Example: rng.permutation(52)
        """
        return _arranging.permutation(self, x, axis, dtype, out)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        """Puts an array or a list in the order that `permutation` would, in place.

        Example: rng.shuffle(cards := list(range(52)))
        """
        _arranging.shuffle(self, x, axis)

    def permuted(self, x: Any, *, axis: int | None = None, out: Any = None) -> Values:
        """A copy of `x` with each slice along `axis` in an order of its own.

        With no axis, all the elements are one slice. `out` may be `x` itself.

        Example: rng.permuted([[1, 2, 3], [4, 5, 6]], axis=1)
        """
        return _arranging.permuted(self, x, axis, out)
