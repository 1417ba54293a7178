"""streams.md, "Sobol", in the dimension-major layout."""

from dataclasses import dataclass

import numpy as np

from .data import joe_kuo_row
from .linear_engines import philox


@dataclass(frozen=True)
class Sobol:
    bits: int
    dimensions: int
    scramble_seed: int | None = None
    is_nested: bool = False

    def points(self, count):
        p = np.arange(count // self.dimensions, dtype=f"uint{self.bits}")
        return np.concatenate([self._dimension(d, p) for d in range(self.dimensions)])

    def top(self, count):
        return (self.points(count) >> (self.bits - 32)).astype(np.uint32)

    def _dimension(self, d, p):
        plain = _xor_where_set(p ^ p >> 1, _direction_vectors(d, self.bits))
        if self.scramble_seed is None:
            return plain
        if self.is_nested:
            return self._nested(d, plain)
        integers = next(philox(self.scramble_seed, subsequence=d)).view(np.uint64)
        q = (integers[: self.bits + 1] >> (64 - self.bits)).tolist()
        columns = [(q[j + 1] | 2 ** (self.bits - 1)) >> j for j in range(self.bits)]
        return q[0] ^ _xor_where_set(plain, columns[::-1])

    def _nested(self, d, plain):
        words = next(philox(self.scramble_seed, subsequence=2**32 + d)).tolist()
        k = [(words[i] + (words[i + 4] << 32)) % 2**self.bits for i in range(4)]
        mirror = [2 ** (self.bits - 1 - i) for i in range(self.bits)]
        x = _xor_where_set(plain, mirror) * (k[0] | 1) + k[1]
        x ^= x * (x * 0x9E3779BA + 2)
        x = x * (k[2] | 1) + k[3]
        return _xor_where_set(x ^ x * 0xBB67AE86, mirror)


def _direction_vectors(d, bits):
    if d == 0:
        return [2 ** (bits - 1 - i) for i in range(bits)]
    s, a, *m = joe_kuo_row(d + 1)
    v = [m[i] << (bits - 1 - i) for i in range(s)]
    for i in range(s, bits):
        v.append(v[i - s] ^ v[i - s] >> s)
        for j in range(1, s):
            if a >> (s - 1 - j) & 1:
                v[i] ^= v[i - j]
    return v


def _xor_where_set(selector, vectors):
    result = np.zeros_like(selector)
    for i, vector in enumerate(vectors):
        result ^= (selector >> i & 1) * vector
    return result
