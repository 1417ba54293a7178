"""Uses the installed wheel. The argument is what the README's C++ example prints."""

import ctypes
import importlib.metadata
import sys
from pathlib import Path

import crossrand
import numpy as np

values = crossrand.Generator(seed=42, device="auto").normal(size=1000000, dtype="float32")
assert f"{np.asarray(values)[-1]:.5f}" == sys.argv[1]
assert crossrand.BitGenerator("pcg64dxsm", 1).random_raw() == np.random.PCG64DXSM(1).random_raw()

package = Path(crossrand.__file__).parent
assert package.is_relative_to(sys.prefix)
assert crossrand.__version__ == importlib.metadata.version("crossrand")
files = importlib.metadata.files("crossrand")
assert {"_native.pyi", "py.typed", "LICENSE", "NOTICE"} <= {file.name for file in files}
assert all(file.parts[0].startswith("crossrand") for file in files)
# A real rocRAND in the same process must not meet our functions of the same names.
assert not hasattr(ctypes.CDLL(crossrand._native.__file__), "rocrand_generate")
