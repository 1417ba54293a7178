"""a * b + c, rounded once, which NumPy lacks.

Both types round to odd on the way, as in Boldo and Melquiond, "Emulation of a FMA and
correctly-rounded sums", IEEE Transactions on Computers 57 (2008).
"""

import math
from fractions import Fraction

import numpy as np

CACHED_ELEMENTS = 8192


def fma(a, b, c):
    """Works in the type of its NumPy arguments, and in double if it has none."""
    real = np.result_type(a, b, c, 0.0).type
    fused = {np.float32: _fma_float, np.float64: _fma_double}[real]
    operands = np.broadcast_arrays(*(np.asarray(x, real) for x in (a, b, c)))
    a, b, c = (x.reshape(-1) for x in operands)
    result = np.empty(a.size, real)
    with np.errstate(all="ignore"):
        for start in range(0, a.size, CACHED_ELEMENTS):
            part = slice(start, start + CACHED_ELEMENTS)
            result[part] = fused(a[part], b[part], c[part])
    return result.reshape(operands[0].shape)[()]


def _fma_float(a, b, c):
    product, c = a.astype(np.float64) * b, c.astype(np.float64)
    return _sum_rounded_to_odd(product, c).astype(np.float32)


def _fma_double(a, b, c):
    product, product_error = _exact_product(a, b)
    total, total_error = _exact_sum(c, product)
    result = total + _sum_rounded_to_odd(total_error, product_error)

    # Outside these bounds, a step above may overflow or underflow.
    least, most = np.minimum(abs(a), abs(b)), np.maximum(abs(a), abs(b))
    ordinary = (least > 2.0**-400) & (most < 2.0**400) & (abs(c) < 2.0**900)
    if ordinary.all():
        return result
    product_is_exact = (least == 0) | ~np.isfinite(most)
    result = np.where(ordinary, result, np.where(product_is_exact, product + c, c))
    for i in np.flatnonzero(~ordinary & ~product_is_exact & np.isfinite(c)):
        result[i] = _nearest_double(Fraction(a[i]) * Fraction(b[i]) + Fraction(c[i]))
    return result


def _nearest_double(fraction):
    try:
        return float(fraction)
    except OverflowError:
        return math.inf if fraction > 0 else -math.inf


def _exact_sum(a, b):
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _exact_product(a, b):
    (a_high, a_low), (b_high, b_low) = _split(a), _split(b)
    product = a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _split(x):
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def _sum_rounded_to_odd(a, b):
    total, error = _exact_sum(a, b)
    inexact = abs(error) > 0  # False for the NaN that an infinite sum leaves.
    too_large = inexact & (np.signbit(error) != np.signbit(total))
    return ((total.view(np.int64) - too_large) | inexact).view(np.float64)
