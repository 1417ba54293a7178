"""Each stream by its name: an engine, its layout and its conversions."""

from functools import cache

import numpy as np

from . import conversions, lane_engines, linear_engines
from .layouts import Lanes, LanesInTurns, Linear, Tiles
from .sobol import Sobol

SEED = 0x0123456789ABCDEF
DIMENSIONS = 3

SOBOL = {
    "sobol32": Sobol(32, DIMENSIONS),
    "sobol64": Sobol(64, DIMENSIONS),
    "scrambled_sobol32": Sobol(32, DIMENSIONS, SEED),
    "scrambled_sobol64": Sobol(64, DIMENSIONS, SEED),
    "owen_sobol32": Sobol(32, DIMENSIONS, SEED, is_nested=True),
    "owen_sobol64": Sobol(64, DIMENSIONS, SEED, is_nested=True),
}

# The layout, the engine, and its arguments after the seed.
PSEUDO_RANDOM = {
    "philox4x32_10": (Linear, linear_engines.philox),
    "philox4x32_7": (Linear, linear_engines.philox, 0, 7),
    "threefry2x32_20": (Linear, linear_engines.threefry, 2, 32),
    "threefry2x64_20": (Linear, linear_engines.threefry, 2, 64),
    "threefry4x32_20": (Linear, linear_engines.threefry, 4, 32),
    "threefry4x64_20": (Linear, linear_engines.threefry, 4, 64),
    "pcg64dxsm": (Linear, linear_engines.pcg64dxsm),
    "xoshiro256pp": (Linear, linear_engines.xoshiro256pp),
    "mt19937": (Linear, linear_engines.mt19937),
    "xorshift128": (Linear, linear_engines.xorshift128),
    "alfg": (Linear, linear_engines.lagged_fibonacci, np.add),
    "gfsr": (Linear, linear_engines.lagged_fibonacci, np.bitwise_xor),
    "xorwow": (Lanes, lane_engines.rocrand_xorwow),
    "lfsr113": (Lanes, lane_engines.lfsr113),
    "mrg32k3a": (Lanes, lane_engines.mrg32k3a),
    "mrg31k3p": (Lanes, lane_engines.mrg31k3p),
    "mtgp32": (Tiles, lane_engines.mtgp32),
    "curand_philox": (LanesInTurns, lane_engines.curand_philox),
    "curand_xorwow": (Lanes, lane_engines.curand_xorwow),
    "curand_mrg32k3a": (Lanes, lane_engines.curand_mrg32k3a, 81920),
    "curand_mrg32k3a_legacy": (Lanes, lane_engines.curand_mrg32k3a, 4096),
}

OTHER_CONVERSIONS = {
    "mrg32k3a": conversions.MRG32K3A,
    "mrg31k3p": conversions.MRG31K3P,
    "curand_philox": conversions.CURAND,
    "curand_xorwow": conversions.CURAND,
    "curand_mrg32k3a": conversions.CURAND_MRG32K3A,
    "curand_mrg32k3a_legacy": conversions.CURAND_MRG32K3A,
}


class PseudoRandom:
    """Every draw starts at the stream's first group, as a new generator's does."""

    def __init__(self, name):
        layout, engine, *arguments = PSEUDO_RANDOM[name]
        self._layout = layout(engine(SEED, *arguments))
        self.bits = self._layout.word_bits
        self.convert = OTHER_CONVERSIONS.get(name, conversions.ROCRAND)
        self.has_related_words = name in ("xorwow", "curand_xorwow")
        self.splits_words = name == "xoshiro256pp"
        self.lacks_lowest_bit = name == "mrg31k3p"

    def groups(self, count, k, turn=4):
        return self._layout.groups(count, k, turn)


@cache
def stream(name):
    return SOBOL[name] if name in SOBOL else PseudoRandom(name)
