"""streams.md, "Elementary functions"."""

import numpy as np

from .data import coefficients
from .fma import fma

LN2 = float.fromhex("0x1.62e42fefa39efp-1")


def by_type(real, in_float, in_double):
    return in_float if real is np.float32 else in_double


def poly(x, *c):
    return fma(poly(x, *c[1:]), x, c[0]) if len(c) > 1 else c[0]


def series(name, x):
    return poly(x, *coefficients(name, x.dtype.type))


def head_and_tail(name, x):
    head, *others = coefficients(name, x.dtype.type)
    return head, poly(x, *others)


def log(x, excess=None):
    x = np.asarray(x)
    real = x.dtype.type
    r = float.fromhex(by_type(real, "0x1.6a09e6p-1", "0x1.6a09e667f3bcdp-1"))
    m, e = np.frexp(x)
    m, e = np.where(m < r, m * 2, m), np.where(m < r, e - 1, e)
    g = m - 1 if excess is None else np.where(e == 0, excess, m - 1)
    return fma(e.astype(real), LN2, fma(g * g, series("log_series", g), g))


def exp(x):
    real = x.dtype.type
    limit = by_type(real, 110, 750)
    x = np.clip(x, -limit, limit)
    whole = 1.5 / np.finfo(real).eps  # A sum with this has no digits after the point.
    k = fma(x, float.fromhex("0x1.71547652b82fep0"), whole) - whole
    rest = float.fromhex(by_type(real, "-0x1.05c61p-29", "0x1.abc9e3b39803fp-56"))
    r = fma(k, -rest, fma(k, -LN2, x))
    return np.ldexp(fma(r, series("exp_series", r), 1), k.astype(np.int32))


def sincos(angle):
    """In float for a uint32 angle, and in double for a uint64."""
    bits = 8 * angle.itemsize
    real, signed = (np.float32, np.int32) if bits == 32 else (np.float64, np.int64)
    x = (angle << 2).view(signed).astype(real) * 2.0**-bits
    head, tail = head_and_tail("sine_series", x * x)
    s, c = fma(x, head, x * tail), fma(x * x, series("cosine_series", x * x), 1)
    quarter = ((angle + 2 ** (bits - 3)) >> (bits - 2)).astype(int)
    return np.choose(quarter, [s, c, -s, -c]), np.choose(quarter, [c, -s, -c, s])


def quantile(words, real):
    low, w = words[0], words[-1]

    def outward(v):
        return np.where(w < 2**31, v, ~v).astype(real)

    if len(words) == 1:
        above, inside = 2.0**-32, 2.0**-31
    else:
        above = fma(low.astype(real), 2.0**-63, 2.0**-64)
        inside = fma(outward(low), 2.0**-62, 2.0**-63)
    gap = fma(outward(w), 2.0**-30, inside)
    spread = fma(-gap, gap, gap * 4)

    far = (spread < 2.0**-29) & (len(words) == 2)
    outer = ~far & (spread < 2.0**-7)
    head, tail = np.empty_like(spread), np.empty_like(spread)
    for name, part, scale in [
        ("far_quantile_series", far, 2.0**45),
        ("outer_quantile_series", outer, 2.0**17),
        ("central_quantile_series", ~far & ~outer, 1),
    ]:
        head[part], tail[part] = head_and_tail(name, log(spread[part] * scale))

    if real is np.float64:
        a = fma(w - 2.0**31, 2.0**-31, above)
        return fma(a, head, a * tail)
    coarse = ((w & 0xFFFFFF00) - 2.0**31).astype(real)
    fine = fma((w & 0xFF).astype(real), 2.0**-31, above)
    a = fma(coarse, 2.0**-31, fine)
    dropped = fma(coarse, 2.0**-31, -a) + fine
    return fma(a, head, fma(a, tail, dropped * head))
