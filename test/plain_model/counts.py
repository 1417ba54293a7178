"""methods.md: binomial, and Poisson without a table. Parameters may be arrays."""

import math

import numpy as np

from .conversions import ROCRAND
from .elementary import exp, log, poly
from .fma import fma
from .method_words import method_words, unit, until_accepted
from .sobol import Sobol

FIRST_STIRLING = [
    0.08106146679532726,
    0.04134069595540929,
    0.02767792568499834,
    0.02079067210376509,
]
FACTORIALS = np.array([math.factorial(k) for k in range(16)], np.float64)


def binomial(stream, count, n, p):
    groups = method_words(stream, count, 2)
    n, p = np.full(count, n, np.float64), np.full(count, p, np.float64)
    r = np.minimum(p, 1 - p)
    few, k = n * r < 10, np.empty(count)
    k[few] = _binomial_search(unit(groups[:, few]), n[few], r[few])
    k[~few] = until_accepted(_binomial_attempt, groups[:, ~few], n[~few], r[~few])
    return np.where(p <= 0.5, k, n - k).astype(np.uint32)


def _binomial_search(u, n, r):
    odds, mass = r / (1 - r), exp(n * log(1 - r, -r))
    k, factorial = 0, 1.0
    values, going = np.zeros_like(u), np.ones(u.size, bool)
    while going.any():
        going &= (u > mass) & (k < n) & ((k < 10) | (mass > factorial * 2.0**-54))
        growth = (n - k) * odds
        k += 1
        factorial *= k
        u, mass = (u - mass) * k, mass * growth
        values[going] = k
    return values


def _binomial_attempt(words, n, r):
    deviation = np.sqrt(n * r * (1 - r))
    b = fma(deviation, 2.53, 1.15)
    a = fma(r, 0.01, fma(b, 0.0248, -0.0873))
    u, v = unit(words[:1]) - 0.5, unit(words[1:])
    margin = 0.5 - abs(u)
    x = fma(2 * (a / margin) + b, u, fma(n, r, 0.5))
    k = np.trunc(x)
    at_once = (margin >= 0.07) & (v * b <= fma(b, 0.92, -4.2))
    hat = v * fma(b, 2.83, 5.1) * deviation * (margin * margin) / (b * fma(b, margin * margin, a))
    m = np.trunc((n + 1) * r)
    t = (_stirling(m) - _stirling(k)) + (_stirling(n - m) - _stirling(n - k))
    t = fma(n - m + 0.5, _log_ratio(n - m + 1, n - k + 1), t)
    t = fma(m + 0.5, _log_ratio(m + 1, k + 1), t)
    t = fma(k - m, log(r * (n - k + 1) / ((1 - r) * (k + 1))), t)
    return k, (x >= 0) & (x < n + 1) & (at_once | (log(hat) <= t))


def _log_ratio(x, y):
    return log(x * (1 / y), (x - y) * (1 / y))


def _stirling(k):
    i = 1 / (k + 1)
    return np.where(k < 4, np.take(FIRST_STIRLING, k.astype(int), mode="clip"), i * _series(i * i))


def _series(x):
    return poly(x, 1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188)


def poisson(stream, count, rate):
    groups = method_words(stream, count, 2)
    rate = np.full(count, rate, np.float64)
    if isinstance(stream, Sobol):
        k = _poisson_search(unit(groups[1:]), rate)
    else:
        few, k = rate < 10, np.empty(count)
        k[few] = _poisson_search(ROCRAND.uniform_double(*groups[:, few]), rate[few])
        k[~few] = until_accepted(_poisson_attempt, groups[:, ~few], rate[~few])
    return np.where(rate > 0, k, 0).astype(np.uint32)


def _poisson_search(u, rate):
    k = np.where(rate < 100, 0, np.trunc(fma(np.sqrt(rate), -8, rate)))
    mass = exp(_log_mass(k, rate))
    total, going = mass, np.ones(u.size, bool)
    while going.any():
        going &= (total < u) & ((k < rate) | (mass > 2.0**-54))
        k += going
        mass = np.where(going, mass * rate / k, 0)
        total = total + mass
    return k


def _poisson_attempt(words, rate):
    b = fma(np.sqrt(rate), 2.53, 0.931)
    a = fma(b, 0.02483, -0.059)
    u, v = unit(words[:1]) - 0.5, unit(words[1:])
    margin = 0.5 - abs(u)
    x = fma(2 * (a / margin) + b, u, rate + 0.43)
    k = np.trunc(x)
    at_once = (margin >= 0.07) & (v <= 0.9277 - 3.6224 / (b - 2))
    hopeless = (margin < 0.013) & (v > margin)
    hat = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b)
    return k, (x >= 0) & (x < 2**32) & (at_once | ~hopeless & (log(hat) <= _log_mass(k, rate)))


def _log_mass(k, rate):
    small = fma(k, log(rate), -rate) - np.take(log(FACTORIALS), k.astype(int), mode="clip")
    excess = k - rate
    v = excess / (k + rate)
    s = v * v
    near = fma(2 * k * v * s, poly(s, 1 / 3, 1 / 5, 1 / 7, 1 / 9, 1 / 11), excess * v)
    deviance = np.where(s < 2.0**-10, near, fma(k, log(k / rate), -excess))
    large = fma(log(6.283185307179586 * k), -0.5, fma(_series(1 / (k * k)), -1 / k, -deviance))
    return np.select([k == 0, k < 16], [-rate, small], large)
