"""methods-rows.md: the rows of counts, the sphere, and their cases. Counts are of values."""

import itertools

import numpy as np

from .counts import _binomial_attempt, _binomial_search
from .elementary import by_type
from .fma import fma
from .gaussian import _in_double, _in_float
from .method_words import method_words, retry_block, unit
from .more_counts import hypergeometric_attempt
from .rows import _row_words


def multinomial(stream, count, trials, p):
    def attempt(words, left, weight, rest):
        chance = min(weight / rest, 1)
        n, r = left.astype(np.float64), np.full(left.size, min(chance, 1 - chance), np.float64)
        few, k, accepted = n * r < 10, np.empty(n.size), np.ones(n.size, bool)
        k[few] = _binomial_search(unit(words[:, few]), n[few], r[few])
        k[~few], accepted[~few] = _binomial_attempt(words[:, ~few], n[~few], r[~few])
        return k if chance <= 0.5 else n - k, accepted

    return _dealt(stream, count, attempt, trials, p, 1)


def multivariate_hypergeometric(stream, count, items, taken):
    def attempt(words, left, weight, rest):
        return hypergeometric_attempt(words, *np.broadcast_arrays(weight, rest - weight, left))

    return _dealt(stream, count, attempt, taken, items, sum(items))


def _dealt(stream, count, attempt, total, weights, rest):
    groups = method_words(stream, count // len(weights), 4)
    values = np.zeros((len(weights), groups.shape[1]), np.int64)
    left = values[-1]
    left[:] = total
    for place, weight in enumerate(weights[:-1]):
        pending = np.flatnonzero(left)
        for number in itertools.count():
            if pending.size == 0:
                break
            words = _row_words(groups[:, pending], 2, place, number)
            k, accepted = attempt(words, left[pending], weight, rest)
            values[place, pending[accepted]] = k[accepted]
            pending = pending[~accepted]
        left -= values[place]
        rest -= weight
    return values.T.ravel().astype(np.uint32)


def sphere(stream, count, real, length, radius):
    k, rows = by_type(real, 1, 2), count // length
    groups = method_words(stream, rows, 4)
    blocks = np.arange(-(-k * length // 4), dtype=np.uint64)
    words = retry_block(groups.repeat(blocks.size, axis=1), np.tile(blocks, rows))
    words = words.T.reshape(rows, -1)[:, : k * length].reshape(-1, k).T
    z = _in_float(words[0].copy()) if k == 1 else _in_double(words, has_32_bits=False)
    z = z.reshape(rows, length)
    sums = np.zeros((16, rows))
    for i, normals in enumerate(z.T.astype(np.float64)):
        s = k * i // 4 % 16
        sums[s] = fma(normals, normals, sums[s])
    norm = np.sqrt(np.cumsum(sums, axis=0)[-1]).astype(real)
    return fma(z / norm[:, None], radius, 0).ravel()


CASES = {
    "multinomial_20": (multinomial, 20, [0.125, 0, 0.3, 0.4, 0.1, 0.075]),
    "multinomial_1000": (multinomial, 1000, [0.6, 0.005, 0.1, 0.2, 0.05, 0.045]),
    "multivariate_hypergeometric": (multivariate_hypergeometric, [700, 0, 12, 300, 90, 45], 400),
    "sphere_float": (sphere, np.float32, 3, 2.5),
    "sphere_double": (sphere, np.float64, 3, 2.5),
    "long_sphere_float": (sphere, np.float32, 2381, 1),
    "long_sphere_double": (sphere, np.float64, 2381, 1),
}
