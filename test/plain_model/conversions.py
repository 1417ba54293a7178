"""streams.md, "Conversions". A polar pair is (u, angle)."""

from dataclasses import dataclass

import numpy as np

from .fma import fma


def join(a, b):
    return a.astype(np.uint64) ^ b.astype(np.uint64) << 21


class Rocrand:
    words_per_double = 2

    def bits(self, w):
        return w

    def uniform_float(self, w):
        return fma(w.astype(np.float32), 2.0**-32, 2.0**-32)

    def uniform_double(self, w0, w1):
        return (w0 + (w1 >> 11) * 2.0**32 + 1) * 2.0**-53

    def polar_float(self, w0, w1):
        return self.uniform_float(w0), w1 + 1

    def polar_double(self, w0, w1, w2, w3):
        return (join(w0, w1) + 1) * 2.0**-53, (join(w2, w3) + 1) << 11


class Curand(Rocrand):
    def uniform_float(self, w):
        return fma(w.astype(np.float32), 2.0**-32, 2.0**-33)

    def uniform_double(self, w0, w1):
        return fma(join(w0, w1).astype(np.float64), 2.0**-53, 2.0**-54)

    def polar_float(self, w0, w1):
        return self.uniform_float(w0), w1

    def polar_double(self, w0, w1, w2, w3):
        return self.uniform_double(w0, w1), (join(w2, w3) << 11) + 2**10


@dataclass
class Residues:
    to_unit: float
    to_bits: float
    words_per_double = 1

    def bits(self, w):
        return ((w - 1) * self.to_bits).astype(np.uint32)

    def uniform_float(self, w):
        return self.uniform_double(w).astype(np.float32)

    def uniform_double(self, w):
        return w * self.to_unit

    def polar_float(self, w0, w1):
        angle = np.rint(self.uniform_double(w1) * 2**32) % 2**32
        return self.uniform_float(w0), angle.astype(np.uint32)

    def polar_double(self, w0, w1):
        angle = np.rint(self._polar_uniform(w1) * 2**52).astype(np.uint64) << 12
        return self._polar_uniform(w0), angle

    def _polar_uniform(self, w):
        return self.uniform_float(w).astype(np.float64)


class CurandResidues(Residues):
    def bits(self, w):
        return np.minimum(w * self.to_bits, 2**32 - 1).astype(np.uint32)

    def _polar_uniform(self, w):
        return self.uniform_double(w)


ROCRAND, CURAND = Rocrand(), Curand()
MRG32K3A = Residues(2.3283065498378288e-10, 1.000000048661607)
MRG31K3P = Residues(4.656612875245796923e-10, 2.000000001396983862)
CURAND_MRG32K3A = CurandResidues(MRG32K3A.to_unit, 1.000000048662)
