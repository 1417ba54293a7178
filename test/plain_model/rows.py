"""methods-rows.md, "Rows". Counts are of values."""

import itertools

import numpy as np

from .elementary import by_type, exp, log
from .gamma import propose
from .method_words import method_words, positive, retry_block, slight


def dirichlet(stream, count, real, alpha):
    groups = method_words(stream, count // len(alpha), 4)
    g = np.array([_gamma_or_its_log(groups, i, real(shape)) for i, shape in enumerate(alpha)])
    top = np.argmax(np.where(g == 0, -np.inf, g), axis=0), np.arange(g.shape[1])
    peak = g[top]
    gap = np.where(g == peak, peak * slight(real), g - np.where(peak > 0, log(peak), peak))
    weights = np.where(g == 0, 0, positive(np.where(g > 0, g / peak, exp(gap))))
    weights[top] = 1
    total = np.cumsum(weights, axis=0, dtype=np.float64)[-1].astype(real)
    return np.where(g == 0, 0, positive(weights / total)).T.ravel()


def _row_words(groups, k, place, attempt):
    return retry_block(groups, attempt * 2**32 + place * k // 4)[place * k % 4 :][:k]


def _gamma_or_its_log(groups, place, shape):
    real = type(shape)
    g = np.zeros(groups.shape[1], real)
    pending = np.arange(g.size if shape > 0 else 0)
    for attempt in itertools.count():
        if pending.size == 0:
            return g
        words = _row_words(groups[:, pending], by_type(real, 2, 4), place, attempt)
        base, power, accepted = propose(shape, *np.split(words, 2))
        g[pending] = np.where(power > -16, base * exp(power), power + log(base))
        pending = pending[~accepted]
