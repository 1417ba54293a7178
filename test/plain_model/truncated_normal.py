"""methods.md, "truncated_normal"."""

import math

import numpy as np

from .elementary import by_type, quantile
from .fma import fma
from .method_words import expo, finite, method_words, unit, until_accepted


def truncated_normal(stream, count, real, mean, stddev, low, high):
    mean, stddev, low, high = (float(real(x)) for x in (mean, stddev, low, high))
    a, b, width = (low - mean) / stddev, (high - mean) / stddev, (high - low) / stddev
    near, origin, sign = (-b, high, -1) if -a > b else (a, low, 1)
    fall = (near + width) * (near + width) if near < 0 else width * fma(near, 2, width)

    def land(f, x_words, scale, start):
        def all_three(x):
            in_type = x.dtype.type
            return np.array([fma(x, scale, in_type(start) - end) for end in (0, low, high)])

        results = all_three(f(x_words, real))
        if real is np.float32:
            again = abs(results[1]) < abs(real(start) - low) * 2.0**-21
            again |= abs(results[2]) < abs(real(start) - high) * 2.0**-21
            results = results.astype(np.float64)
            results[:, again] = all_three(f(x_words[:, again], np.float64))
        value, above, below = results
        return value.astype(real), (above >= 0) & (below <= 0)

    def passes(x, u_words, slope, r1, r2):
        return real(slope) * (x - real(r1)) * (x - real(r2)) <= expo(u_words, real)

    def uniform(x_words, u_words):
        peak, span = max(near, 0), max(width, 1e-18)
        x = unit(x_words, real)
        accepted = passes(x, u_words, span * span / 2, (peak - near) / span, (-peak - near) / span)
        return fma(x, sign * (high - low), origin), accepted

    def exponential(x_words, u_words):
        rate = (near + math.sqrt(fma(near, near, 4))) / 2
        value, inside = land(expo, x_words, real(sign * stddev / rate), origin)
        return value, inside & passes(expo(x_words, real), u_words, 0.5 / (rate * rate), 1, 1)

    def normal(x_words, u_words):
        return land(quantile, x_words, stddev, mean)

    proposal = uniform if width < 3 and fall <= 2 else exponential if near >= 0.4 else normal
    groups = method_words(stream, count, by_type(real, 2, 4))
    values = until_accepted(lambda words: proposal(*np.split(words, 2)), groups)
    return np.clip(finite(values), low, high)
