"""The generator's methods, under NumPy's names."""

import builtins
import math
from typing import Any, Literal, SupportsIndex

from numpy.typing import ArrayLike

from . import _arranging
from ._arrays import DeviceArray, to_host
from ._checks import DType, Size, whole_number
from ._drawing import Values, draw
from ._laws import ENDS, LAWS
from ._source import Source

Parameter = ArrayLike | DeviceArray


class Generator(Source):
    """Draws arrays of random numbers on the CPU or a GPU, with the same bits on each.

    Every distribution takes:

    size: the result's shape. With None it is that of the parameters, or a plain number.
    dtype: by default float64 or int64, as in NumPy.
    out: an array of NumPy, PyTorch, CuPy or any DLPack library to fill and return. It sets the
        size and dtype, and must be on the generator's device.

    Parameters are those that NumPy takes, and may be arrays, which broadcast. A call that fails or
    is interrupted leaves the generator where it was, and one that is refused leaves `out` too.
    Threads may share a generator, and the GIL is released while it fills.
    """

    def random(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """Uniform on [0, 1)."""
        return draw(self, LAWS["uniform"], (0, 1, 0), size, dtype, out)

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
        """Uniform from low to high. `ends` says which of the two can be drawn."""
        if ends not in ENDS:
            raise ValueError(f"ends must be one of {ENDS}, not {ends!r}")
        return draw(self, LAWS["uniform"], (low, high, ENDS.index(ends)), size, dtype, out)

    def positive_uniform(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """Uniform on (0, 1]: the uniform of rocRAND and cuRAND."""
        return draw(self, LAWS["positive_uniform"], (), size, dtype, out)

    def integers(
        self,
        low: Parameter,
        high: Parameter | None = None,
        size: Size = None,
        dtype: DType = None,
        endpoint: bool = False,
        out: Any = None,
    ) -> Values:
        """Unbiased integers in [low, high), or in [0, low). `endpoint` includes the upper end."""
        ends = (0, low, bool(endpoint)) if high is None else (low, high, bool(endpoint))
        return draw(self, LAWS["integers"], ends, size, dtype, out)

    def bits(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """The engine's own bits, by default as uint32. Only a 64-bit engine has 64-bit ones."""
        return draw(self, LAWS["bits"], (), size, dtype, out)

    def bytes(self, length: SupportsIndex) -> builtins.bytes:
        """Random bytes, on the host. They are not fit for secrets."""
        count = whole_number(int(length) if isinstance(length, float) else length, "length", 63)
        return self._all_or_nothing(
            lambda: to_host(self.bits(count, "uint8"), "bytes").tobytes(), count
        )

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
        """Normal, with mean `loc` and standard deviation `scale`.

        A float16 value comes from 16 random bits, as in rocRAND, so none passes 4.72 deviations.
        With `rounded` it is the float32 value, rounded on the host.
        """
        law = LAWS["normal"]
        return draw(self, law.rounding if rounded else law, (loc, scale), size, dtype, out)

    def standard_normal(
        self, size: Size = None, dtype: DType = None, out: Any = None, *, rounded: bool = False
    ) -> Values:
        """Normal, with mean 0 and standard deviation 1. `rounded` is as for `normal`."""
        law = LAWS["normal"]
        return draw(self, law.rounding if rounded else law, (0, 1), size, dtype, out)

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
        """exp(x), for a normal x with that mean and deviation. `rounded` is as for `normal`."""
        law = LAWS["lognormal"]
        return draw(self, law.rounding if rounded else law, (mean, sigma), size, dtype, out)

    def truncated_normal(
        self,
        loc: Parameter = 0.0,
        scale: Parameter = 1.0,
        low: Parameter = -math.inf,
        high: Parameter = math.inf,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
    ) -> Values:
        """Normal, given that it lies between low and high, which are values and not deviations."""
        return draw(self, LAWS["truncated_normal"], (loc, scale, low, high), size, dtype, out)

    def exponential(
        self, scale: Parameter = 1.0, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Exponential, with mean `scale`. C++ takes the rate, 1 / scale."""
        return draw(self, LAWS["exponential"], (scale,), size, dtype, out)

    def standard_exponential(
        self, size: Size = None, dtype: DType = None, out: Any = None, *, method: str = "inv"
    ) -> Values:
        """Exponential, with mean 1. NumPy's `method` is taken, and changes no value."""
        out = None if isinstance(out, str) else out  # NumPy has `method` in this place.
        return draw(self, LAWS["exponential"], (1,), size, dtype, out)

    def gamma(
        self,
        shape: Parameter,
        scale: Parameter = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
    ) -> Values:
        """Gamma, with mean shape * scale."""
        return draw(self, LAWS["gamma"], (shape, scale), size, dtype, out)

    def standard_gamma(
        self, shape: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Gamma, with scale 1."""
        return draw(self, LAWS["gamma"], (shape, 1), size, dtype, out)

    def chisquare(
        self, df: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Chi-squared, with `df` degrees of freedom."""
        return draw(self, LAWS["chisquare"], (df,), size, dtype, out)

    def beta(
        self, a: Parameter, b: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Beta, with mean a / (a + b)."""
        return draw(self, LAWS["beta"], (a, b), size, dtype, out)

    def standard_t(
        self, df: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Student's t, with `df` degrees of freedom."""
        return draw(self, LAWS["standard_t"], (df,), size, dtype, out)

    def cauchy(
        self,
        loc: Parameter = 0.0,
        scale: Parameter = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
    ) -> Values:
        """Cauchy, with median `loc` and quartiles at `scale` from it."""
        return draw(self, LAWS["cauchy"], (loc, scale), size, dtype, out)

    def standard_cauchy(self, size: Size = None, dtype: DType = None, out: Any = None) -> Values:
        """Cauchy, with median 0 and scale 1."""
        return draw(self, LAWS["cauchy"], (0, 1), size, dtype, out)

    def weibull(
        self,
        a: Parameter,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        scale: Parameter = 1.0,
    ) -> Values:
        """Weibull, with shape `a`."""
        return draw(self, LAWS["weibull"], (a, scale), size, dtype, out)

    def bernoulli(
        self, p: Parameter = 0.5, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """True with probability p, as bool or as bytes."""
        return draw(self, LAWS["bernoulli"], (p,), size, dtype, out)

    def packed_bernoulli(
        self, p: Parameter = 0.5, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """32-bit words in which each bit is set with probability p."""
        return draw(self, LAWS["packed_bernoulli"], (p,), size, dtype, out)

    def binomial(
        self, n: Parameter, p: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """The successes in n trials, each of probability p."""
        return draw(self, LAWS["binomial"], (n, p), size, dtype, out)

    def poisson(
        self, lam: Parameter = 1.0, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Poisson, with mean `lam`. An array of means has the stream of C++'s `poisson_each`."""
        return draw(self, LAWS["poisson"], (lam,), size, dtype, out)

    def geometric(
        self,
        p: Parameter,
        size: Size = None,
        dtype: DType = None,
        out: Any = None,
        *,
        failures: bool = False,
    ) -> Values:
        """The trials up to and including the first success, from 1.

        With `failures` it counts those before it, from 0, as C++ does. Only that stays on a GPU.
        """
        law = LAWS["geometric"]
        return draw(self, law if failures else law.from_one, (p,), size, dtype, out)

    def discrete(
        self, weights: Parameter, size: Size = None, dtype: DType = None, out: Any = None
    ) -> Values:
        """Indices into `weights`, each drawn in proportion to its weight."""
        return _arranging.discrete(self, weights, size, dtype, out)

    def choice(
        self,
        a: Any,
        size: Size = None,
        replace: bool = True,
        p: Parameter | None = None,
        axis: int = 0,
        shuffle: bool = True,
    ) -> Values:
        """Items of `a` along `axis`, or of range(a), with probabilities `p` or else equal ones.

        The items come in a random order whatever `shuffle` says.
        """
        return _arranging.choice(self, a, size, replace, p, axis)

    def permutation(self, x: Any, axis: int = 0, dtype: DType = None, out: Any = None) -> Values:
        """range(x) in a random order, or a copy of the array x shuffled along `axis`."""
        return _arranging.permutation(self, x, axis, dtype, out)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        """Puts an array or a list in the order that `permutation` would, in place."""
        _arranging.shuffle(self, x, axis)
