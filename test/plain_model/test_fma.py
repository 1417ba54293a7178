import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from .fma import CACHED_ELEMENTS, fma

COUNT = 1000

pytestmark = pytest.mark.parametrize("real", [np.float32, np.float64])


def by_fractions(a, b, c):
    info = np.finfo(a.dtype)
    exact = Fraction(float(a)) * Fraction(float(b)) + Fraction(float(c))
    if exact == 0:
        return -0.0 if np.signbit(a) != np.signbit(b) and np.signbit(c) else 0.0
    # The denominator is a power of two, so this is the floor of the logarithm.
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    ulp = Fraction(2) ** (max(exponent, info.minexp) - info.nmant)
    size = round(abs(exact) / ulp) * ulp
    size = math.inf if size >= 2**info.maxexp else float(size)
    return size if exact > 0 else -size


def assert_exact(a, b, c):
    expected = [float.hex(by_fractions(*operands)) for operands in zip(a, b, c, strict=True)]
    assert [float.hex(x) for x in fma(a, b, c).tolist()] == expected


def numbers(random, real, least_exponent, most_exponent, count=COUNT):
    significands = (random.uniform(1, 1.999, count) * random.choice([-1, 1], count)).astype(real)
    return np.ldexp(significands, random.integers(least_exponent, most_exponent, count))


def test_ordinary_numbers(real):
    assert_exact(*numbers(np.random.default_rng(1), real, -30, 30, (3, CACHED_ELEMENTS + 5)))


def test_numbers_of_every_size(real):
    info, random = np.finfo(real), np.random.default_rng(2)
    assert_exact(*numbers(random, real, info.minexp - info.nmant, info.maxexp, (3, COUNT)))


def test_subnormal_results(real):
    info, random = np.finfo(real), np.random.default_rng(3)
    a, b = numbers(random, real, (info.minexp - info.nmant) // 2, info.minexp // 2, (2, COUNT))
    assert_exact(a, b, numbers(random, real, info.minexp - info.nmant, info.minexp))


def test_cancellation_leaves_the_error_of_the_product(real):
    a, b = numbers(np.random.default_rng(4), real, -30, 30, (2, COUNT))
    assert_exact(a, b, -(a * b))


def test_a_product_just_short_of_a_tie(real):
    random, eps = np.random.default_rng(5), np.finfo(real).eps
    offset = random.integers(0, 8, COUNT).astype(real) * eps
    a, b, c = 1 + offset, (1 - offset) * eps / 2, numbers(random, real, 0, 1)
    assert_exact(a, b, c)
    assert (fma(a, b, c) != (a.astype(float) * b + c).astype(real)).any()


def test_a_tiny_addend_breaks_a_tie(real):
    random, eps = np.random.default_rng(6), np.finfo(real).eps
    odd = 1 + (2 * random.integers(0, 1000, COUNT) + 1).astype(real) * eps
    assert_exact(odd, np.full(COUNT, 1.5, real), numbers(random, real, np.finfo(real).minexp, -60))


def test_zeros_and_extremes(real):
    info = np.finfo(real)
    sizes = [0, info.smallest_subnormal, info.smallest_normal, 0.5, 1, 2, info.max]
    signed = [sign * real(size) for size in sizes for sign in (1, -1)]
    assert_exact(*np.array(list(itertools.product(signed, repeat=3))).T)


def test_infinities(real):
    most = np.finfo(real).max
    assert fma(most, most, -math.inf) == -math.inf
    assert fma(real(math.inf), -2, most) == -math.inf
    assert np.isnan(fma(real(math.inf), 0, 1))
    assert np.isnan(fma(real(math.inf), 1, -math.inf))
