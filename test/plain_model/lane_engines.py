"""The engines that run side by side. Each yields, without end, the next word of every lane."""

import itertools
from typing import NamedTuple

import numpy as np

from .data import mtgp32_rows
from .jumps import lanes_modulo, lanes_over_bits
from .linear_engines import philox_block

LANES = 131072


def rocrand_xorwow(seed):
    hi, lo = divmod(seed, 2**32)
    return _xorwow(1228688033 * (lo ^ 0x2C7F967F), 2073658381 * (hi ^ 0xA03697CB), LANES)


def curand_xorwow(seed):
    hi, lo = divmod(seed, 2**32)
    return _xorwow(1099087573 * (lo ^ 0xAAD26B49), 2591861531 * (hi ^ 0xF7DCEFDD), 4096)


def _xorwow(a, b, lanes):
    def step(x):
        t = x[0] ^ x[0] >> 2
        return np.array([*x[1:], x[4] ^ x[4] << 4 ^ t ^ t << 1])

    seeded = [123456789 + a, 362436069 ^ a, 521288629 + b, 88675123 ^ b, 5783321 + a]
    x = lanes_over_bits(step, [word % 2**32 for word in seeded], 67, lanes)
    d = 6615241 + a + b  # 2^67 steps bring d back, so all lanes share it.
    while True:
        x, d = step(x), (d + 362437) % 2**32
        yield x[4] + d


def lfsr113(seed):
    def step(z):
        return np.array(
            [
                (z[0] & 0xFFFFFFFE) << 18 ^ (z[0] << 6 ^ z[0]) >> 13,
                (z[1] & 0xFFFFFFF8) << 2 ^ (z[1] << 2 ^ z[1]) >> 27,
                (z[2] & 0xFFFFFFF0) << 7 ^ (z[2] << 13 ^ z[2]) >> 21,
                (z[3] & 0xFFFFFF80) << 13 ^ (z[3] << 3 ^ z[3]) >> 12,
            ]
        )

    z = lanes_over_bits(step, [(seed >> 16 * i) % 2**32 for i in range(4)], 55, LANES)
    while True:
        z = step(z)
        yield z[0] ^ z[1] ^ z[2] ^ z[3]


class Component(NamedTuple):
    m: int
    factors: tuple[int, int, int]  # Of the words n - 3, n - 2 and n - 1.

    def step(self, x):
        terms = (factor % self.m * x[i] % self.m for i, factor in enumerate(self.factors))
        return np.array([x[1], x[2], sum(terms) % self.m])


MRG32K3A = (
    Component(2**32 - 209, (-810728, 1403580, 0)),
    Component(2**32 - 22853, (-1370589, 0, 527612)),
)
MRG31K3P = Component(2**31 - 1, (129, 2**22, 0)), Component(2**31 - 21069, (32769, 0, 2**15))


def mrg32k3a(seed):
    def f(a, m):
        def reduce(v):
            v %= 2**64
            for _ in range(1 if m == MRG32K3A[0].m else 2):
                v = (v >> 32) * (2**32 - m) + v % 2**32
            return v if v < m else v - m

        return reduce((reduce((a >> 17) * seed) << 17) + reduce((a & 0x1FFFF) * seed)) % 2**32

    return _mrg(MRG32K3A, seed, f, 76, LANES)


def mrg31k3p(seed):
    return _mrg(MRG31K3P, seed, lambda a, m: a * seed % 2**64 % m, 72, LANES)


def curand_mrg32k3a(seed, lanes):
    return _mrg(MRG32K3A, seed, lambda a, m: a * 12345 % m, 76, lanes)


def _mrg(components, seed, f, log2_distance, lanes):
    def start(component, numbers):
        state = [f(a, component.m) for a in numbers]
        return lanes_modulo(component.m, component.step, state, log2_distance, lanes)

    hi, lo = divmod(seed, 2**32)
    a, b = lo ^ 0x55555555, hi ^ 0xAAAAAAAA
    first, second = components
    x, y = start(first, [a, b, a]), start(second, [b, a, b])
    while True:
        x, y = first.step(x), second.step(y)
        yield np.where(x[2] > y[2], x[2] - y[2], x[2] + first.m - y[2]).astype(np.uint32)


def curand_philox(seed):
    for block in itertools.count():
        yield from philox_block(seed, np.arange(65536), block)


def mtgp32(seed):
    columns = mtgp32_rows().T
    (p, left, right), recursion, tempering = columns[:3], columns[3:7], columns[7:]
    g = np.arange(512, dtype=np.uint32)

    def look_up(table, v):
        return np.bitwise_xor.reduce([table[i] * (v >> i & 1) for i in range(4)])

    h = recursion[2] ^ recursion[3] << 16
    f = h + (h >> 16)
    filler = ((f + (f >> 8)) & 0xFF) * 0x01010101
    hi, lo = divmod(seed, 2**32)
    x = np.empty((351, 512), np.uint32)  # Row n mod 351 holds x[n].
    x[0] = (lo ^ hi) + g + 1
    for i in range(1, 351):
        x[i] = (1812433253 * (x[i - 1] ^ x[i - 1] >> 30) + i) ^ (h if i == 1 else filler)

    for n in itertools.count():
        a = x[n % 351] & 0xFFF80000 ^ x[(n + 1) % 351]
        y = a ^ a << left ^ x[(n + p) % 351, g] >> right
        t = x[(n + p - 1) % 351, g]
        t ^= t >> 16
        x[n % 351] = y ^ look_up(recursion, y)
        yield x[n % 351] ^ look_up(tempering, t ^ t >> 8)
