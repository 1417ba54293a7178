"""Quasi-Monte Carlo: a Sobol sampler for `scipy.stats.qmc`, and error bars.

Only this module needs SciPy.
"""

import warnings
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, SupportsIndex

import numpy as np
from scipy.stats import qmc

from . import _native
from ._arrays import to_host
from ._checks import one_of, whole_number
from ._drawing import Values
from ._generator import Generator
from ._key import Key
from ._seeds import Seed

ENGINE_OF_SCRAMBLE = {"none": "sobol", "linear": "scrambled_sobol", "owen": "owen_sobol"}


class Sobol(qmc.QMCEngine):  # type: ignore[misc]  # SciPy has no type annotations.
    """Sobol points in [0, 1)^d, wherever SciPy takes a `QMCEngine`.

    Unscrambled, they are SciPy's points. Scrambled, they are those of crossrand's scrambled Sobol
    engines, and each seed is an independent replicate.
    """

    def __init__(
        self,
        d: int,
        *,
        scramble: bool | Literal["none", "linear", "owen"] = True,
        bits: Literal[32, 64] = 32,
        rng: Seed = None,
        seed: Seed = None,
        optimization: Literal["random-cd", "lloyd"] | None = None,
        first_dimension: SupportsIndex = 0,
        device: object = "cpu",
        workers: SupportsIndex = 0,
    ) -> None:
        """Makes a sampler of 1 to 21201 dimensions, and up to 2**bits points.

        scramble: True is "linear", as in SciPy.
        rng, or by its older name seed: as the seed of `crossrand.Generator`.
        first_dimension: the points are columns of a wider sampler's, from this one on.
        device, workers: as for `crossrand.Generator`. A GPU returns a `DeviceArray`.
        """
        if bits not in (32, 64):
            raise ValueError(f"bits must be 32 or 64, not {bits!r}")
        if rng is not None and seed is not None:
            raise TypeError("give rng or seed, not both")
        kind = scramble if isinstance(scramble, str) else "linear" if scramble else "none"
        self.scramble, self.bits = scramble, bits
        self._start = Generator(
            f"{ENGINE_OF_SCRAMBLE[one_of(kind, ENGINE_OF_SCRAMBLE, 'scramble')]}{bits}",
            seed if rng is None else rng,
            device,
            ordering="point_major",
            dimensions=d,
            first_dimension=first_dimension,
            workers=workers,
        )
        if optimization is not None and self._start.device != "cpu":
            raise ValueError("SciPy's optimization runs only on the CPU")
        self._generator = self._start.copy()
        # scipy.integrate.qmc_quad makes its replicates from these.
        self._init_quad = {
            "d": d,
            "scramble": "owen" if "owen" in self._start.engine else True,
            "bits": bits,
            "optimization": optimization,
            "first_dimension": first_dimension,
        }
        super().__init__(d, optimization=optimization, rng=self._start.seed)

    def random(self, n: int = 1, *, workers: int = 1, out: Any = None) -> Values:
        """The next n points, as the rows of a new array or of `out`.

        `out` is on the sampler's device, and may hold float32. SciPy's `workers` does nothing.
        """
        if out is None:
            return super().random(n, workers=workers)
        if self.optimization_method is not None:
            raise TypeError("optimized points cannot be drawn into out")
        self._random(n, out=out)
        self.num_generated += n
        return out

    def _random(self, n: int = 1, *, workers: int = 1, out: Any = None) -> Values:
        count = whole_number(n, "n", 63)
        if self.num_generated == 0 and count.bit_count() > 1:
            warnings.warn(f"Sobol points balance at powers of 2, not at {count}", stacklevel=4)
        return self._generator.random((count, self.d), out=out)

    def random_base2(self, m: int) -> Any:
        """Draws 2**m points, and refuses if that would not make the total a power of 2."""
        count = 1 << whole_number(m, "m", 6)
        if (total := int(self.num_generated) + count).bit_count() != 1:
            raise ValueError(f"that would make {total} points, not a power of 2; use random")
        return self.random(count)

    def reset(self) -> "Sobol":
        """Goes back to the first point."""
        super().reset()
        self._generator = self._start.copy()
        return self

    def fast_forward(self, n: int) -> "Sobol":
        """Skips n points, in a time that does not depend on n."""
        count = whole_number(n, "n")
        self._generator.discard(self.d * count, "bits", f"uint{self.bits}")
        self.num_generated += count
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        # Older pickles hold generators that write one dimension after another.
        if not self._start._engine.is_point_major():
            for generator in (self._start, self._generator):
                generator._engine.set_ordering(_native.Ordering.point_major)
            self._generator.discard(self.d * self.num_generated, "bits", f"uint{self.bits}")


class Estimate(NamedTuple):
    """What independent replicates tell of their expected value."""

    mean: float
    standard_error: float
    low: float
    """With `high`, the 95% confidence interval, by Student's t distribution."""
    high: float


def estimate(
    rng: Generator, replicates: SupportsIndex, simulate: Callable[[Generator], Any]
) -> Estimate:
    """Estimates an expected value, with an error bar.

    Each replicate calls `simulate` with a generator like `rng` that has a seed of its own, and so a
    scramble of its own. That returns a number, or an array of any library, of which the mean is
    taken. Sums have one order, so the same values give the same digits everywhere, and in C++.
    `rng` does not move.
    """
    if not isinstance(rng, Generator):
        raise TypeError(f"rng must be a crossrand.Generator, not {type(rng).__name__}")
    if rng.engine.startswith("sobol"):
        raise TypeError("plain Sobol has no replicates: use scrambled_sobol32 or owen_sobol32")
    if rng.seed is None:
        raise TypeError("replicates need a seed that is a number")
    if (count := whole_number(replicates, "replicates", 32)) < 2:
        raise ValueError(f"an error bar needs 2 replicates or more, not {count}")
    means = [_mean_of(simulate(rng._reseeded(key.seed))) for key in Key(rng.seed).split(count)]
    return Estimate(*_native.summarize(np.array(means)))


def _mean_of(result: Any) -> float:
    values = to_host(result)
    if values.dtype.kind not in "biufV":
        raise TypeError(f"simulate must return real numbers, not {result!r}")
    if values.ndim > 1 and values.size != len(values):
        raise ValueError(f"simulate must return one value for each point, not shape {values.shape}")
    return _native.mean(np.array(values, np.float64).ravel())
