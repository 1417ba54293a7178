"""methods-rows.md, "Choices"."""

import numpy as np
from ml_dtypes import bfloat16

from .elementary import exp
from .method_words import expo, method_words, retry_block
from .permutation import order_of
from .words import whole

TILE = 1024


def _shares(entries, peak, are_logits):
    return exp(np.maximum(entries - peak, -50)) if are_logits else entries / peak


def _counts(entries, are_logits):
    """Along the last axis."""
    shares = _shares(entries, entries.max(axis=-1, keepdims=True), are_logits)
    return np.rint(shares.astype(np.float64) * 2**52).astype(np.uint64)


def _pick(counts, low, high):
    sums = np.cumsum(counts, axis=-1).astype(object)
    targets = np.asarray(whole(low, high)).astype(object) * sums[..., -1] >> 64
    return (sums <= np.asarray(targets, object)[..., None]).sum(axis=-1)


def _place_in_tiles(row, group, are_logits):
    tiles = [row[first : first + TILE] for first in range(0, len(row), TILE)]
    totals = np.array([_counts(tile, are_logits).sum() for tile in tiles])
    peaks = np.array([tile.max() for tile in tiles])
    masses = totals.astype(np.float64) * _shares(peaks, peaks.max(), are_logits)
    tile = int(_pick(masses.astype(np.uint64) // len(tiles), *group[:2]))
    return tile * TILE + _pick(_counts(tiles[tile], are_logits), *group[2:])


def categorical(groups, rows, are_logits):
    """Every tile must have something to draw."""
    rows = rows.astype(np.float64 if rows.dtype == np.float64 else np.float32)
    if rows.shape[1] <= TILE:
        return _pick(_counts(rows, are_logits), *groups[2:])
    return [_place_in_tiles(*pair, are_logits) for pair in zip(rows, groups.T, strict=True)]


def short_orders(groups, length):
    """A row for each group."""
    orders = np.tile(np.arange(length), (groups.shape[1], 1))
    each = np.arange(len(orders))
    for i in range(1, length):
        if i % 8 == 1:
            block = retry_block(groups, i // 8)
        if i % 4 == 1:
            fraction = whole(*(block[:2] if i % 8 == 1 else block[2:])).astype(object)
        product = fraction * (i + 1)
        j, fraction = (product >> 64).astype(int), product % 2**64
        orders[each, i], orders[each, j] = orders[each, j], orders[each, i]
    return orders


def permuted(groups, items):
    """Along the middle of three axes."""
    outer, length, inner = items.shape
    if length <= 256:
        orders = short_orders(groups, length)
    else:
        orders = np.array([order_of(group[:, None], length, length) for group in groups.T])
    return np.take_along_axis(items, orders.reshape(outer, inner, length).swapaxes(1, 2), 1)


def _scattered(count, entry):
    i = np.arange(count)
    return (i * i % 251 * (1 + i // 1000 % 4) / 64).astype(entry)


def _categorical_case(stream, count, entry, are_logits):
    entries, groups = _scattered(count + 2500, entry), method_words(stream, count, 4)
    parts = (0, count // 512, 2500), (count // 512, count // 32, 100), (count // 32, count, 5)
    places = [
        categorical(
            groups[:, first:end],
            np.lib.stride_tricks.sliding_window_view(entries, length)[first:end],
            are_logits,
        )
        for first, end, length in parts
    ]
    return np.concatenate(places).astype(np.uint32)


def _distinct_case(stream, count):
    return order_of(method_words(stream, 1, 4, mixed=False), 4 * 10**9, count)


def _weighted_distinct_case(stream, count):
    weights = _scattered(3 * count, np.float64)
    finishes = expo(method_words(stream, len(weights), 2)) / weights
    return np.argsort(finishes, kind="stable")[:count].astype(np.uint32)


def _permuted_case(stream, count):
    shapes = [(count // 104, 52, 1), (count // 1800, 300, 3)]
    shapes.append((1, count - sum(map(np.prod, shapes)), 1))
    slices = [outer * inner for outer, _, inner in shapes]
    groups = method_words(stream, sum(slices), 4, mixed=False)
    numbers = np.arange(count, dtype=np.uint32)
    parts = zip(
        np.split(groups, np.cumsum(slices)[:-1], axis=1),
        np.split(numbers, np.cumsum(np.prod(shapes, axis=1))[:-1]),
        shapes,
        strict=True,
    )
    return np.concatenate(
        [permuted(its, part.reshape(shape)).ravel() for its, part, shape in parts]
    )


CASES = {
    "categorical_float": (_categorical_case, np.float32, False),
    "categorical_double": (_categorical_case, np.float64, False),
    "logits_half": (_categorical_case, np.float16, True),
    "logits_bfloat16": (_categorical_case, bfloat16, True),
    "logits_float": (_categorical_case, np.float32, True),
    "logits_double": (_categorical_case, np.float64, True),
    "distinct": (_distinct_case,),
    "weighted_distinct": (_weighted_distinct_case,),
    "permuted": (_permuted_case,),
}
