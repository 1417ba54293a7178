"""methods.md, "discrete"."""

import math
from collections import defaultdict

import numpy as np

from .method_words import method_words, mix
from .sobol import Sobol


def discrete(stream, count, weights):
    heaviest = int(np.argmax(weights))
    p = weights / weights[heaviest]
    sums = np.cumsum(p)
    shares = p * (2**32 / sums[-1])
    counts = _whole_counts(shares)
    (w0,) = method_words(stream, count, 1)
    if isinstance(stream, Sobol):
        return np.searchsorted(_ends(sums, counts, heaviest), w0, side="right").astype(np.uint32)
    if stream.lacks_lowest_bit:
        even = w0 & 0xFFFFFFFE
        w0 = even | mix(mix(even)) >> 31
    first_alias, alias = _columns(p * (len(p) / sums[-1]), shares, counts, heaviest)
    column = w0.astype(np.int64) * len(p) >> 32
    return np.where(w0 < first_alias[column], column, alias[column]).astype(np.uint32)


def _whole_counts(shares):
    def class_of(share):
        e = math.frexp(max(share, 2.0**-40))[1] - 1
        return 8 * (e + 40) + int(8 * share) % 8

    fractions = defaultdict(float)
    for share in shares:
        fractions[class_of(share)] += share % 1
    carry = [0.5]
    for c in range(max(fractions)):
        carry.append((carry[c] + fractions[c]) % 1)
    counts = []
    for share in shares:
        s = carry[class_of(share)] + share % 1
        counts.append(int(share) + int(s))
        carry[class_of(share)] = s % 1
    return counts


def _columns(height, shares, counts, heaviest):
    """For each column, the first word that does not give the column's own value, and its value."""
    n, received = len(height), [0] * len(height)
    start = [-(-i * 2**32 // n) for i in range(n + 1)]
    first_alias, alias = np.empty(n, np.int64), np.full(n, heaviest)
    short = [i for i in range(n) if height[i] < 1]
    tall = [i for i in range(n) if height[i] >= 1]
    while short and tall:
        i, j = short.pop(), tall[-1]
        size = start[i + 1] - start[i]
        own = counts[i] - received[i]
        drift = own - height[i] * size
        if abs(drift) > 2:
            own = (math.trunc if drift > 0 else math.ceil)(shares[i]) - received[i]
        own = min(max(own, 0), size)
        received[j] += size - own
        first_alias[i], alias[i] = start[i] + own, j
        height[j] = (height[j] + height[i]) - 1
        if height[j] < 1:
            short.append(tall.pop())
    for i in short + tall:
        first_alias[i] = -(-(i * 2**32 + math.ceil(height[i] * 2**32)) // n)
    return first_alias, alias


def _ends(sums, counts, heaviest):
    last = max((i for i, count in enumerate(counts) if count >= 65536), default=heaviest)
    ends = [0]
    for i, count in enumerate(counts):
        if i == last:
            ends.append(2**32 - sum(counts[i + 1 :]))
        elif count >= 65536:
            ends.append(math.ceil(sums[i] / sums[-1] * 2**32))
        else:
            ends.append(ends[-1] + count)
    return ends[1:]
