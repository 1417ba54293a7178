"""streams.md, "The Poisson table"."""

from collections import deque
from functools import cache

import numpy as np


def look_up(rate, words):
    least, limits = _table(rate)
    return (least + np.searchsorted(limits, words, side="right")).astype(np.uint32)


@cache
def _table(rate):
    weights = deque([1.0])
    least = greatest = int(rate)
    while least > 0 and weights[0] > 2.0**-56:
        weights.appendleft(weights[0] * (least / rate))
        least -= 1
    while weights[-1] > 2.0**-56:
        weights.append(weights[-1] * (rate / (greatest + 1)))
        greatest += 1

    below = np.cumsum(weights)
    from_k_up = np.cumsum([0, *reversed(weights)])[::-1]
    total, above = from_k_up[0], from_k_up[1:]
    lower, upper = np.rint(below / total * 2**32), 2**32 - np.rint(above / total * 2**32)
    return least, np.where(below < above, lower, upper)
