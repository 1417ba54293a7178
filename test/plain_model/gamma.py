"""methods.md: gamma, and beta and student_t, which are made from its proposals."""

import numpy as np

from .elementary import by_type, exp, log, poly, quantile
from .fma import fma
from .method_words import (
    expo,
    finite,
    method_words,
    positive,
    scaled_exp,
    slight,
    unit,
    until_accepted,
)


def gamma(stream, count, real, shape, scale):
    """The shape may be an array."""

    def attempt(words, shape):
        base, power, accepted = propose(shape, *np.split(words, 2))
        return positive(scaled_exp(base, power, scale)), accepted

    groups = method_words(stream, count, by_type(real, 2, 4))
    shape, values = np.full(count, shape, real), np.full(count, np.nan, real)
    valid = shape > 0
    values[valid] = until_accepted(attempt, groups[:, valid], shape[valid])
    return values


def beta(stream, count, real, a, b):
    def attempt(words):
        x, p, x_accepted = propose(real(a), words[0:1], words[1:2])
        y, q, y_accepted = propose(real(b), words[2:3], words[3:4])
        gap = np.where(p - q == 0, p * np.where(x < y, slight(real), -slight(real)), p - q)
        x, y = np.where(gap < 0, (x * exp(gap), y), (x, y * exp(-gap)))
        nearer = np.minimum(x, y) / (x + y)
        under_one = np.nextafter(real(1), real(0))
        values = np.where(x < y, positive(nearer), np.minimum(1 - nearer, under_one))
        return values, x_accepted & y_accepted

    return until_accepted(attempt, method_words(stream, count, 4))


def student_t(stream, count, real, degrees):
    shape = real(degrees) / 2

    def attempt(words):
        base, power, accepted = propose(shape, words[0:1], words[1:2])
        factor = quantile(words[2:], real) * np.sqrt(shape / base)
        return finite(scaled_exp(factor, power / -2, 1)), accepted

    return until_accepted(attempt, method_words(stream, count, 4))


def propose(shape, z_words, u_words):
    """The base, the power, and whether they are accepted."""
    real = shape.dtype.type
    d = shape + np.where(shape < 1, real(2 / 3), real(-1 / 3))
    c = 1 / np.sqrt(9 * d)
    z = quantile(z_words, real)
    y, t = c * z, fma(c, z, 1)
    s = y * y
    is_near = s < by_type(real, 2.0**-10, 2.0**-20)
    base = np.where(is_near, fma(d, y * poly(y, 3, 3, 1), d), d * (t * t * t))
    at_once = (shape >= 1) & (unit(u_words, real) * np.minimum(t, 1) > d * s * s * 0.75)
    near_rest = s * s * poly(y, -1 / 4, 1 / 5, -1 / 6, 1 / 7)
    rest = np.where(is_near, near_rest, fma(y, poly(y, -1, 1 / 2, -1 / 3), log(t, y)))
    exponential = expo(u_words, real)
    margin = fma(3 * d, rest, exponential)
    accepted = at_once | (t > 0) & (margin >= 0)
    margin = np.where(margin == 0, exponential * slight(real), margin)
    return base, np.where(shape < 1, -margin * (1 / shape), 0), accepted
