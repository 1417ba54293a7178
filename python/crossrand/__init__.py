"""Random numbers with the same bits on AMD GPUs, NVIDIA GPUs and CPUs.

`Generator` is the place to start, and `Key` for work that is split over devices. `BitGenerator`
feeds `numpy.random.Generator`, `crossrand.torch` has keys for PyTorch, `crossrand.qmc` has error
bars and a Sobol sampler, and `crossrand.rocrand` has the calls of rocRAND's Python package.
"""

import warnings

# First, so that a conda environment's libstdc++ is the one loaded: its PyTorch and SciPy fail to
# import beside the system's older one.
import numpy  # noqa: F401

from . import _native
from ._arrays import DeviceArray
from ._bit_generator import BitGenerator
from ._devices import device_name, release_gpu_memory
from ._generator import Generator
from ._key import Key
from ._source import ENGINES
from ._weights import WeightTable
from .rocrand import PRNG, QRNG

# pip hides what a build prints.
if _native.SCALAR_REASON:
    warnings.warn(
        "crossrand was built without vector instructions, and is several times slower on the CPU: "
        f"{_native.SCALAR_REASON}. To accept that, build with CROSSRAND_CPU_TARGETS=none.",
        RuntimeWarning,
        stacklevel=2,
    )

__version__: str = _native.VERSION

GPU_PLATFORM: str = _native.PLATFORM
"""The GPU back end that was built: "cuda", "hip" or "none"."""

__all__ = [
    "ENGINES",
    "GPU_PLATFORM",
    "PRNG",
    "QRNG",
    "BitGenerator",
    "DeviceArray",
    "Generator",
    "Key",
    "WeightTable",
    "device_name",
    "release_gpu_memory",
]
