"""methods.md, "Words": a method's group, its retries, and the shared steps."""

import itertools

import numpy as np

from .elementary import by_type, exp, log
from .fma import fma
from .linear_engines import philox_block
from .sobol import Sobol
from .words import halves, whole


def mix(w):
    m = w * 0x9E3779B9
    return m ^ m >> 16


def method_words(stream, count, k, mixed=True):
    if isinstance(stream, Sobol):
        assert k <= 2, "the call is refused"
        return halves(stream.points(count).astype(np.uint64) << (64 - stream.bits))[-k:]
    words = stream.convert.bits(stream.groups(count, k, turn=2 if k == 4 else 4))
    return mix(words) if mixed and stream.has_related_words else words


def retry_block(groups, block):
    subsequence = ~whole(*groups[2:]) if len(groups) == 4 else 2**64 - 1
    return philox_block(whole(*groups[:2]), subsequence, block)


def until_accepted(attempt, groups, *parameters):
    """`attempt(words, *parameters)` gives values, and says which of them it accepts."""
    k, count = groups.shape
    parameters = [np.broadcast_to(parameter, count) for parameter in parameters]
    values, accepted = attempt(groups, *parameters)
    pending = np.flatnonzero(~accepted)
    for used in itertools.count(0, k):
        if pending.size == 0:
            return values
        assert used < 1000, "the method accepts nothing"
        words = retry_block(groups[:, pending], used // 4)[used % 4 :][:k]
        values[pending], accepted = attempt(words, *(each[pending] for each in parameters))
        pending = pending[~accepted]


def unit(words, real=np.float64):
    below = 2.0**-33 if len(words) == 1 else fma(words[0].astype(real), 2.0**-64, 2.0**-65)
    return fma(words[-1].astype(real), 2.0**-32, below)


def expo(words, real=np.float64):
    return -log(unit(~words, real), -unit(words, real))


def finite(x):
    return np.clip(x, np.finfo(x.dtype).min, np.finfo(x.dtype).max)


def positive(x):
    return np.clip(x, np.finfo(x.dtype).smallest_normal, np.finfo(x.dtype).max)


def slight(real):
    return real(by_type(real, 2.0**-25, 2.0**-54))


def scaled_exp(f, x, s):
    least, most = by_type(x.dtype.type, (-93, 88.72), (-714, 709.78))
    root = exp(x / 2)
    return np.where((x >= least) & (x <= most), f * exp(x) * s, f * root * s * root)
