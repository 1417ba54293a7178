"""Between 64-bit integers and their 32-bit halves."""

import numpy as np


def halves(x):
    """Low, then high."""
    x = np.asarray(x, np.uint64).reshape(-1)
    return np.array([x, x >> 32]).astype(np.uint32)


def whole(low, high):
    return low.astype(np.uint64) | high.astype(np.uint64) << 32


def interleave(*arrays):
    return np.stack(arrays, axis=-1).reshape(-1)
