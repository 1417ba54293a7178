"""The parameters that NumPy takes and the library refuses.

Each function here runs after such a refusal. It makes one draw of its own distribution, with a
stand-in for each parameter beyond the library's limits, and mends those values on the host. So the
generator moves as ever, and the other elements keep their bits. Parameters are arrays.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from ._halves import LARGEST
from ._laws import INTEGER_RANGES, exact_integers

Array = Any

LEAST_SHAPE, MOST_SHAPE = 1e-20, 1e20
MOST_RATE = 1e9
MOST_TRIALS = 2**32 - 1
LEAST_PROBABILITY = 1e-17
NEARLY_NORMAL_MEAN = 2**14
"""Here `_nearly_normal` and a binomial of fewer trials both miss the CDF by under 1e-6."""


@dataclass(frozen=True)
class Draw:
    """The call that was refused."""

    dtype: str
    shape: tuple[int, ...]
    values: Callable[..., Array]
    """Makes it with other parameters, and moves the generator. Gives float64 or uint64."""
    uniforms: Callable[[], Array]
    """Before `values`: the words that each count will take, as a number inside (0, 1)."""

    def held(self, parameter: Array) -> Array:
        """As the library would hold it."""
        real = "float32" if self.dtype == "bfloat16" else self.dtype
        return np.asarray(parameter, real).astype(np.float64)

    def is_shape(self, parameter: Array) -> Array:
        """Whether the library takes it as a shape."""
        return self._is_within(parameter, LEAST_SHAPE, MOST_SHAPE)

    def is_scale(self, parameter: Array) -> Array:
        """Whether the library takes it as a scale or rate."""
        limits = (1e-300, 1e300) if self.dtype == "float64" else (1e-30, 1e30)
        return self._is_within(parameter, *limits)

    def unclamped(self, values: Array) -> Array:
        """With 0 and infinity where the library gave the ends of the type."""
        limits, sizes = np.finfo(self.dtype), np.abs(values)
        return values * np.where(sizes <= limits.tiny, 0, np.where(sizes >= limits.max, np.inf, 1))

    def require_room(self, size: Array) -> None:
        """Fails if the dtype cannot hold values of a finite size."""
        if self.dtype in INTEGER_RANGES:
            most: float = INTEGER_RANGES[self.dtype][1]
        else:
            most = LARGEST.get(self.dtype) or float(np.finfo(self.dtype).max)
            size = np.where(np.isinf(size), 0, size)
        _refuse(size > most, f"{self.dtype} holds only up to {most}, and these values are larger")

    def _is_within(self, parameter: Array, least: float, most: float) -> Array:
        held = self.held(parameter)
        return (held >= self.held(least)) & (held <= self.held(most))


def values_at_edges(name: str, draw: Draw, parameters: tuple[Any, ...]) -> Array:
    """The values of the law `name`, which must be in `EDGES`."""
    is_real = draw.dtype not in INTEGER_RANGES
    arrays = [np.asarray(value, np.float64 if is_real else None) for value in parameters]
    with np.errstate(all="ignore"):
        return EDGES[name](draw, *arrays)


def _refuse(is_wrong: Array, cause: str) -> None:
    if np.any(is_wrong):
        raise ValueError(cause)


def _as_shape(parameter: Array) -> Array:
    return np.clip(np.where(np.isnan(parameter), 1, parameter), LEAST_SHAPE, MOST_SHAPE)


def _about_the_mean(
    draw: Draw, mean: Array, deviation: Array, to_normal: Callable[[Array], Array]
) -> tuple[Array, Array, Array]:
    """Which elements are at an edge, the draw, and the normal values of those elements."""
    _refuse(deviation < 0, "the standard deviation must not be negative")
    is_edge = ~(np.isfinite(draw.held(mean)) & np.isfinite(draw.held(deviation)))
    drawn = draw.values(np.where(is_edge, 0, mean), np.where(is_edge, 1, deviation))
    z = to_normal(drawn)
    # A value that was rounded to 0 must not make NaN of an infinite deviation.
    return is_edge, drawn, mean + deviation * np.where(z == 0, 1e-300, z)


def _normal(draw: Draw, mean: Array, deviation: Array) -> Array:
    draw.require_room(np.maximum(np.abs(mean), deviation))
    is_edge, drawn, normals = _about_the_mean(draw, mean, deviation, np.asarray)
    return np.where(is_edge, normals, drawn)


def _lognormal(draw: Draw, mean: Array, deviation: Array) -> Array:
    is_edge, drawn, normals = _about_the_mean(draw, mean, deviation, np.log)
    return np.where(is_edge, np.exp(normals), drawn)


def _uniform(draw: Draw, low: Array, high: Array, ends: Array) -> Array:
    _refuse(low > high, "the interval's low end must not be above its high end")
    is_point = (high - low == 0) & (ends == 0)
    is_wide = np.isfinite(high - low) & np.isinf(draw.held(high - low))
    draw.require_room(np.where(is_point | is_wide, np.maximum(-low, high), 0))
    factor = np.where(is_wide & (draw.dtype != "float16"), 2, 1)  # Its width is a float32.
    stand_ins = np.where(is_point, 0, low / factor), np.where(is_point, 1, high / factor)
    drawn = draw.values(*stand_ins, ends)
    return np.where(is_point, low, drawn * factor)


def _exponential(draw: Draw, scale: Array) -> Array:
    _refuse(scale < 0, "the scale must not be negative")
    draw.require_room(scale)
    is_edge = ~draw.is_scale(1 / scale)
    return draw.values(np.where(is_edge, 1, scale)) * np.where(is_edge, scale, 1)


def _gamma(draw: Draw, shape: Array, scale: Array) -> Array:
    _refuse(shape < 0, "the shape must not be negative")
    _refuse(scale < 0, "the scale must not be negative")
    is_edge = ~(draw.is_shape(shape) & draw.is_scale(scale))
    draw.require_room(np.where(is_edge, shape * scale, 0))
    drawn = draw.values(np.where(is_edge, _as_shape(shape), shape), np.where(is_edge, 1, scale))
    # Such large shapes give normal values, whose relative spread is 1 / sqrt(shape).
    top = draw.held(MOST_SHAPE)
    large = shape + np.where(np.isinf(shape), 0, (drawn - top) * np.sqrt(shape / top))
    small = np.where(shape < LEAST_SHAPE, 0, draw.unclamped(drawn))
    return np.where(is_edge, np.where(shape <= MOST_SHAPE, small, large) * scale, drawn)


def _chisquare(draw: Draw, degrees: Array) -> Array:
    _refuse(degrees <= 0, "the degrees of freedom must be above 0")
    draw.require_room(degrees)
    # Its values are those of gamma with half the degrees and scale 2.
    as_gamma = replace(draw, values=lambda shape, scale: draw.values(2 * shape) * (scale / 2))
    return _gamma(as_gamma, degrees / 2, np.asarray(2.0))


def _standard_t(draw: Draw, degrees: Array) -> Array:
    _refuse(degrees <= 0, "the degrees of freedom must be above 0")
    is_edge = ~draw.is_shape(degrees / 2)
    drawn = draw.values(np.where(is_edge, 2 * _as_shape(degrees / 2), degrees))
    return np.where(is_edge, np.where(np.isnan(degrees), np.nan, draw.unclamped(drawn)), drawn)


def _weibull(draw: Draw, shape: Array, scale: Array) -> Array:
    _refuse(shape < 0, "the shape must not be negative")
    _refuse(scale < 0, "the scale must not be negative")
    draw.require_room(scale)
    is_edge = ~(draw.is_shape(shape) & draw.is_scale(scale))
    drawn = draw.values(np.where(is_edge, _as_shape(shape), shape), np.where(is_edge, 1, scale))
    unscaled = np.where(np.isnan(shape), np.nan, draw.unclamped(drawn))
    return np.where(is_edge, np.where((shape == 0) | (scale == 0), 0, unscaled * scale), drawn)


def _beta(draw: Draw, a: Array, b: Array) -> Array:
    _refuse((a <= 0) | (b <= 0), "both shapes must be above 0")
    is_edge = ~(draw.is_shape(a) & draw.is_shape(b))
    # With a tiny shape every value is 0 or 1, and only the ratio of the shapes matters.
    least = np.minimum(a, b)
    is_tiny = is_edge & (least < LEAST_SHAPE)
    a, b = (np.where(is_tiny, shape / least * LEAST_SHAPE, shape) for shape in (a, b))
    near_a: Array = np.where(is_edge, _as_shape(a), a)
    near_b: Array = np.where(is_edge, _as_shape(b), b)
    drawn = draw.values(near_a, near_b)

    # The odds are a / b times a factor near 1, whose spread depends on the smaller shape.
    share = np.where(drawn >= 1 - np.finfo(draw.dtype).epsneg, 1, draw.unclamped(drawn))
    factor = share / (1 - share) / (near_a / near_b)
    spread = np.sqrt((1 / a + 1 / b) / (1 / near_a + 1 / near_b))
    is_narrow = (least > 1e10) & (share < 1)
    odds = np.where(is_narrow, 1 + (factor - 1) * spread, factor) * (a / b)
    mended = np.where(odds < 1, odds / (1 + odds), 1 / (1 + 1 / odds))
    return np.where(is_edge, mended, drawn)


def _integers(draw: Draw, *ends: Array) -> Array:
    return np.empty(draw.shape, np.uint64) if 0 in draw.shape else draw.values(*ends)


def _geometric(draw: Draw, p: Array) -> Array:
    p = p.astype(np.float64)
    _refuse(~((p > 0) & (p <= 1)), "the probability must be above 0 and at most 1")
    if draw.dtype.endswith("32"):
        return draw.values(p)  # Its limit is that of the type.
    draw.require_room(1 / p)
    is_edge = p < LEAST_PROBABILITY
    drawn = draw.values(np.maximum(p, LEAST_PROBABILITY))
    stretched = (drawn + 0.5) * (LEAST_PROBABILITY / p)
    # As in NumPy, a rare count beyond the type becomes its largest, once 1 is added.
    most = INTEGER_RANGES[draw.dtype][1] - 1
    counts = np.where(stretched < most, stretched.astype(np.uint64), np.uint64(most))
    return np.where(is_edge, counts, drawn)


def _poisson(draw: Draw, rate: Array) -> Array:
    rate = rate.astype(np.float64)
    _refuse(~(rate >= 0), "the Poisson rate must not be negative or NaN")
    draw.require_room(rate + 10 * np.sqrt(rate))
    is_edge = rate > MOST_RATE
    counts = _nearly_normal(draw, is_edge, rate, 0)
    return np.where(is_edge, counts, draw.values(np.where(is_edge, 1, rate)))


def _binomial(draw: Draw, trials: Array, p: Array) -> Array:
    exact, p = np.asarray(exact_integers(trials, "n"), object), p.astype(np.float64)
    _refuse((exact < 0) | (exact >= 2**64), "n must be from 0 to 2**64 - 1")
    _refuse(~((p >= 0) & (p <= 1)), "the probability must be from 0 to 1")
    n, most = exact.astype(np.uint64), INTEGER_RANGES[draw.dtype][1]
    draw.require_room(np.where(n > most, n * p + 10 * np.sqrt(n * p * (1 - p)) + 50, 0))

    is_edge = n > min(most, MOST_TRIALS)
    rare = np.minimum(p, 1 - p)
    is_normal = (n > MOST_TRIALS) & (n * rare >= NEARLY_NORMAL_MEAN)
    normal_counts = _nearly_normal(draw, is_normal, n * rare, rare)
    # Fewer trials with the same mean, of the rarer outcome.
    fewer = np.minimum(n, MOST_TRIALS)
    likelier = np.where(is_normal, 0, rare * (n / np.maximum(fewer, 1)))
    drawn = draw.values(fewer, np.where(is_edge, likelier, p))
    counts = np.where(is_normal, normal_counts, drawn)
    return np.where(is_edge & (p > 0.5), n - counts, counts)


def _nearly_normal(draw: Draw, where: Array, mean: Array, p: Array) -> Array:
    """Binomial counts, or for p = 0 Poisson ones, by Cornish and Fisher's expansion (1937).

    Their CDF is off by about 0.012 / variance.
    """
    where = np.broadcast_to(where, draw.shape)
    counts = np.zeros(draw.shape, np.uint64)
    if where.any():
        mean, p = (np.broadcast_to(value, draw.shape)[where] for value in (mean, p))
        z = np.fromiter(map(NormalDist().inv_cdf, draw.uniforms()[where].tolist()), np.float64)
        # Apart from the mean's whole part, since a double lacks the last digits of the sum.
        whole = np.floor(mean)
        rest = mean - whole + np.sqrt(mean * (1 - p)) * z + (1 - 2 * p) * (z * z - 1) / 6
        counts[where] = whole.astype(np.uint64) + np.rint(rest).astype(np.int64).view(np.uint64)
    return counts


EDGES: dict[str, Callable[..., Array]] = {
    "beta": _beta,
    "binomial": _binomial,
    "chisquare": _chisquare,
    "exponential": _exponential,
    "gamma": _gamma,
    "geometric": _geometric,
    "integers": _integers,
    "lognormal": _lognormal,
    "normal": _normal,
    "poisson": _poisson,
    "standard_t": _standard_t,
    "uniform": _uniform,
    "weibull": _weibull,
}
