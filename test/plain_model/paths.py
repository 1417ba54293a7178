"""methods-paths.md, for valid parameters. Counts are of values."""

import math
from dataclasses import replace

import numpy as np

from .fma import fma
from .gaussian import gaussian
from .maps import factor_columns
from .sobol import Sobol


def brownian(stream, count, real, times, construction, correlation, increments):
    n, factors = len(times), len(correlation)
    if isinstance(stream, Sobol):
        z = gaussian(replace(stream, dimensions=n * factors), count, real, 0, 1)
        z = z.reshape(n * factors, -1).T
    else:
        z = gaussian(stream, count, real, 0, 1)
    z = z.reshape(-1, n, factors).transpose(1, 2, 0).copy()
    w = np.array(construction(z, real, times, increments))
    if factors > 1:
        mixing, mixed = _triangular_factor(correlation).astype(real), np.zeros_like(w)
        for f in range(factors):
            for g in range(f + 1):
                mixed[:, f] = fma(w[:, g], mixing[f, g], mixed[:, f])
        w = mixed
    return w.transpose(2, 0, 1).ravel()


def steps(z, real, times, increments):
    w = [0]
    for normal, duration in zip(z, np.diff(times, prepend=0), strict=True):
        w.append(fma(normal, real(math.sqrt(duration)), 0 if increments else w[-1]))
    return w[1:]


def bridge(z, real, times, increments):
    t, normals = [0, *times], iter(z)
    w = {len(times): fma(next(normals), real(math.sqrt(t[-1])), 0)}
    gaps = [(0, len(times))]
    for left, right in gaps:
        if right - left < 2:
            continue
        middle, width = (left + right) // 2, t[right] - t[left]
        before, after = t[middle] - t[left], t[right] - t[middle]
        a, b = (after / width, before / width) if width else (1, 0)
        value = next(normals) * real(math.sqrt(before * a))
        value = fma(w[left], real(a), value) if left else fma(w[right], 0, value)
        w[middle] = fma(w[right], real(b), value)
        gaps += [(left, middle), (middle, right)]
    path = np.array([w[date] for date in sorted(w)])
    return np.diff(path, axis=0, prepend=real(0)) if increments else path


def pca(z, real, times, increments):
    durations = np.diff(times, prepend=0)
    p = 1 / np.maximum(durations / times[-1], 2.0**-30)
    vectors = _eigenvectors([p[0], *(2 * p[1:])], list(-np.sqrt(p[:-1] * p[1:])))
    weights, total = [], np.zeros(len(times))
    for column, duration in zip(vectors.T, durations, strict=True):
        total = fma(column.copy(), math.sqrt(duration), 0 if increments else total)
        weights.append(total.astype(real))
    w = np.zeros_like(z)
    for k, normal in enumerate(z):
        for i, weight in enumerate(weights):
            w[i] = fma(normal, weight[k], w[i])
    return w


def _rotation(x, y):
    r = math.sqrt(x * x + y * y)
    c, s = (x / r, y / r) if r else (1, 0)
    return r, lambda u, v: (c * u + s * v, c * v - s * u)


def _triangular_factor(correlation):
    columns = factor_columns(np.array(correlation, np.float64))
    for i in range(len(columns)):
        for j in range(i + 1, len(columns)):
            if columns[j][i] != 0:
                _, turn = _rotation(columns[i][i], columns[j][i])
                columns[i], columns[j] = turn(columns[i], columns[j])
    return np.array(columns).T


def _eigenvectors(d, e):
    q = list(np.eye(len(d)))

    def is_negligible(i):
        return abs(e[i]) <= 2.0**-53 * (abs(d[i]) + abs(d[i + 1]))

    for last in range(len(d) - 1, 0, -1):
        while not is_negligible(last - 1):
            first = max((i + 1 for i in range(last) if is_negligible(i)), default=0)
            h, square = (d[last - 1] - d[last]) / 2, e[last - 1] * e[last - 1]
            shift = d[last] - square / (h + math.copysign(math.sqrt(h * h + square), h))
            x, y = d[first] - shift, e[first]
            for i in range(first, last):
                r, turn = _rotation(x, y)
                if i != first:
                    e[i - 1] = r
                upper, lower = turn(np.array([d[i], e[i]]), np.array([e[i], d[i + 1]]))
                (d[i], e[i]), d[i + 1] = turn(*upper), turn(*lower)[1]
                x = e[i]
                if i + 1 != last:
                    y, e[i + 1] = turn(0, e[i + 1])
                q[i], q[i + 1] = turn(q[i], q[i + 1])
    return np.array([-q[i] if q[i][0] < 0 else q[i] for i in np.argsort(d, kind="stable")])


def _times(count):
    return [0.16 if i == 5 else i * i / 100 for i in range(count)]


PAIR = [[1, -0.7], [-0.7, 1]]
SINGULAR = [[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]]
CASES = {
    f"{name}_{suffix}": (brownian, real, *arguments)
    for suffix, real in (("float", np.float32), ("double", np.float64))
    for name, *arguments in (
        ("steps", _times(21), steps, PAIR, False),
        ("bridge", _times(42), bridge, [[1]], False),
        ("pca", _times(21), pca, PAIR, False),
        ("increments", _times(14), bridge, SINGULAR, True),
    )
}
