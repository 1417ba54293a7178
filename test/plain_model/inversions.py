"""methods.md: the reals that reject nothing."""

import numpy as np

from .elementary import by_type, log, sincos
from .fma import fma
from .method_words import expo, finite, method_words, positive, scaled_exp, unit
from .sobol import Sobol
from .values import working_type
from .words import whole


def interval(stream, count, output, low, high, brackets):
    real = working_type(output)
    w = method_words(stream, count, by_type(real, 1, 2))
    if real is np.float32:
        cell, grain = w[0].astype(real), 2.0**-32
    else:
        cell, grain = w[1] * 2.0**21 + (w[0] >> 11), 2.0**-53
    first = {"[)": 0, "(]": grain, "()": grain / 2}[brackets]
    x = fma(fma(cell, grain, first), high - low, low)

    def innermost(end, other_end, is_included):
        nearest = output(end)
        is_inside = low < float(nearest) < high or (is_included and float(nearest) == end)
        return real(nearest if is_inside else np.nextafter(nearest, output(other_end)))

    least = innermost(low, high, brackets[0] == "[")
    greatest = innermost(high, low, brackets[1] == "]")
    return np.clip(x, least, greatest).astype(output)


def exponential(stream, count, real, rate):
    return expo(_words(stream, count, real), real) * (1 / real(rate))


def weibull(stream, count, real, shape, scale):
    power = log(expo(_words(stream, count, real), real)) * (1 / real(shape))
    return positive(scaled_exp(1, power, scale))


def cauchy(stream, count, real, location, scale):
    words = _words(stream, count, real)
    s, c = sincos((words[0] if real is np.float32 else whole(*words)) >> 1 | 1)
    return finite(fma(-c / s, scale, location))


def laplace(stream, count, real, location, scale):
    words = _words(stream, count, real)
    below, above = unit(words, real), unit(~words, real)
    t = log(np.minimum(below, above) * 2)
    return finite(fma(np.where(below < above, t, -t), scale, location))


def _words(stream, count, real):
    words = method_words(stream, count, by_type(real, 1, 2))
    if isinstance(stream, Sobol) and stream.bits == 32 and real is np.float64:
        words[0, words[1] == 0] = 2**31
    return words
