"""methods.md: integer, bernoulli, packed_bernoulli and geometric."""

from fractions import Fraction

import numpy as np

from .elementary import log
from .fma import fma
from .method_words import expo, method_words, retry_block, until_accepted
from .sobol import Sobol
from .words import whole


def integer(stream, count, output, least, most):
    size = most - least + 1

    def scale(fraction):
        product = fraction.astype(object) * size
        return (least + (product >> 64)).astype(output), product % 2**64 >= 2**64 % size

    def attempt(words):
        w0, w1 = words
        high = w1 ^ w0 >> 24
        is_small_power = size < 2**40 and size.bit_count() == 1
        if stream.lacks_lowest_bit and 2**32 < size <= 2**62 and not is_small_power:
            high ^= w0 >> 1 & 1
        return scale(whole(w0 if size < 2**32 else w0 ^ w1 >> 24, high))

    groups = method_words(stream, count, 2)
    if isinstance(stream, Sobol):
        return scale(whole(*groups))[0]
    return until_accepted(attempt, groups)


def bernoulli(stream, count, p):
    (w0,) = method_words(stream, count, 1)
    return (~w0 < int(fma(p, 2.0**32, 0.5))).astype(np.uint8)


def packed_bernoulli(stream, count, p):
    groups = method_words(stream, count, 4)
    words = groups & 0xFFFFFFFE | retry_block(groups, 15) & 1 if stream.lacks_lowest_bit else groups
    values, undecided = np.zeros(count, np.uint32), np.full(count, 2**32 - 1, np.uint32)
    pending = np.arange(count)
    for block in range(16):
        for j, word in enumerate(words, start=4 * block + 1):
            if int(Fraction(p) * 2**j) % 2:
                values[pending] |= undecided[pending] & word
            undecided[pending] &= ~word
        pending = np.flatnonzero(undecided)
        words = retry_block(groups[:, pending], block)
    return values


def geometric(stream, count, output, p):
    return (expo(method_words(stream, count, 2)) * (1 / -log(1 - p, -p))).astype(output)
