"""A Sobol sampler for `scipy.stats.qmc`. Only this module needs SciPy."""

import warnings
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

from ._checks import whole_number
from ._generator import Generator
from ._seeds import Seed


class Sobol(qmc.QMCEngine):  # type: ignore[misc]  # SciPy has no type annotations.
    """Sobol points in [0, 1)^d, wherever SciPy takes a `QMCEngine`.

    Unscrambled, they are SciPy's points. Scrambled, they are those of crossrand's scrambled Sobol
    engines, and each seed is an independent replicate.
    """

    def __init__(
        self,
        d: int,
        *,
        scramble: bool = True,
        bits: Literal[32, 64] = 32,
        rng: Seed = None,
        seed: Seed = None,
        optimization: Literal["random-cd", "lloyd"] | None = None,
    ) -> None:
        """Makes a sampler of 1 to 20000 dimensions, and up to 2**bits points.

        `rng`, or by its older name `seed`, is a seed as for `crossrand.Generator`.
        """
        if bits not in (32, 64):
            raise ValueError(f"bits must be 32 or 64, not {bits!r}")
        if rng is not None and seed is not None:
            raise TypeError("give rng or seed, not both")
        given = seed if rng is None else rng
        self.scramble, self.bits = scramble, bits
        engine = f"scrambled_sobol{bits}" if scramble else f"sobol{bits}"
        self._start = Generator(engine, given, dimensions=d)
        self._generator = self._start.copy()
        # scipy.integrate.qmc_quad makes its replicates from these.
        self._init_quad = {"d": d, "scramble": True, "bits": bits, "optimization": optimization}
        super().__init__(d, optimization=optimization, rng=self._start.seed)

    def _random(self, n: int = 1, *, workers: int = 1) -> NDArray[np.float64]:
        count = whole_number(n, "n", 63)
        if self.num_generated == 0 and count.bit_count() > 1:
            warnings.warn(f"Sobol points balance at powers of 2, not at {count}", stacklevel=3)
        return self._generator._all_or_nothing(lambda: self._points(count))

    def _points(self, count: int) -> NDArray[np.float64]:
        words = self._generator.bits((self.d, count), f"uint{self.bits}")
        # Rounding 64 bits to a double's 53 could give 1, or leave the point's cell.
        digits = min(self.bits, 53)
        words >>= self.bits - digits
        points: NDArray[np.float64] = np.multiply(words.T, 2.0**-digits, order="C")
        return points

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
