"""Permutations, shuffles and choices."""

import math
from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import DeviceArray, contiguous_view, is_on_gpu, to_host, upload, writable_view
from ._checks import DType, Size, shape_of, whole_number
from ._drawing import Values, draw, fill_discrete, produce
from ._laws import LAWS
from ._native import HOST, View
from ._source import Source


def permutation(source: Source, x: Any, axis: int, dtype: DType, out: Any) -> Values:
    """See `Generator.permutation`."""
    if getattr(x, "ndim", int(np.iterable(x))) == 0:
        return draw(source, LAWS["permutation"], (), whole_number(x, "x", 63), dtype, out)
    if dtype is not None or out is not None:
        raise TypeError("dtype and out go with an integer x, not with an array")
    if is_on_gpu(x) and source._device != HOST and axis == 0:
        rows = contiguous_view(x, "x")
        if rows.device == source._device:
            result = DeviceArray(rows.shape, rows.dtype, rows.device, source._stream)
            with source._lock:
                source._engine.shuffle(result._view, rows)
            return result
    items = to_host(x, "x")
    return _delivered(source, items.take(_order(source, _length(items, axis)), axis))


def shuffle(source: Source, x: Any, axis: int) -> None:
    """See `Generator.shuffle`."""
    if isinstance(x, np.ndarray):
        if not x.flags.writeable:
            raise ValueError("x is read-only")
        x[...] = x.take(_order(source, _length(x, axis)), axis)
    elif axis != 0:
        raise ValueError("only a NumPy array can be shuffled along an axis other than 0")
    elif isinstance(x, MutableSequence):
        items = list(x)
        for place, index in enumerate(_order(source, len(items)).tolist()):
            x[place] = items[index]
    else:
        rows = writable_view(x, source._device, "x")
        _length(rows, axis)
        with source._lock:
            source._engine.shuffle(rows, rows)


def discrete(source: Source, weights: Any, size: Size, dtype: DType, out: Any) -> Values:
    """See `Generator.discrete`."""
    table = np.require(to_host(weights, "weights"), np.float64, ("C_CONTIGUOUS", "ALIGNED"))
    if table.ndim != 1:
        raise ValueError(f"weights must have one axis, not shape {table.shape}")
    return produce(source, LAWS["discrete"], fill_discrete, (table,), size, dtype, out)


def choice(source: Source, a: Any, size: Size, replace: bool, p: Any, axis: int) -> Values:
    """See `Generator.choice`."""
    items = to_host(a, "a")
    length = _length(items, axis) if items.ndim else whole_number(items.item(), "a", 63)
    shape = () if size is None else shape_of(size)
    count = math.prod(shape)
    odds = None if p is None else _probabilities(p, length)
    available = length if odds is None else int(np.count_nonzero(odds))
    if count > available and (not replace or available == 0):
        raise ValueError(f"cannot choose {count} of {available} possible items")

    if count == 0:
        indices = np.empty(shape, np.int64)
    elif not replace:
        with source._lock:
            indices = _distinct(source, length, count, odds).reshape(shape)
    elif odds is None:
        indices = draw(source, LAWS["integers"], (0, length, False), shape, None, None)
    else:
        indices = discrete(source, odds, shape, None, None)

    if size is None:
        index = np.asarray(indices).item()
        return items.take(index, axis) if items.ndim else index
    if items.ndim:
        return _delivered(source, np.asarray(items.take(np.asarray(indices), axis)))
    return _delivered(source, indices) if isinstance(indices, np.ndarray) else indices


def _length(array: NDArray[Any] | View, axis: int) -> int:
    if not -len(array.shape) <= axis < len(array.shape):
        raise np.exceptions.AxisError(axis, len(array.shape))
    return int(array.shape[axis])


def _order(source: Source, length: int) -> NDArray[np.int64]:
    return np.asarray(draw(source, LAWS["permutation"], (), length, None, None))


def _delivered(source: Source, items: NDArray[Any]) -> Values:
    """On the generator's device, unless they are of a type that it could not have drawn."""
    is_drawn = any(str(items.dtype) in law.dtypes for law in LAWS.values())
    return upload(items, source._device, source._stream) if is_drawn else items


def _probabilities(p: Any, length: int) -> NDArray[np.float64]:
    given = to_host(p, "p")
    odds = given.astype(np.float64)
    if odds.shape != (length,):
        raise ValueError(f"p must have shape ({length},), not {odds.shape}")
    if not np.all(odds >= 0):
        raise ValueError("p must have no negative value or NaN")
    precision = np.finfo(given.dtype if given.dtype.kind == "f" else np.float64).eps
    if not abs(odds.sum() - 1) <= math.sqrt(precision):
        raise ValueError(f"p must sum to 1, not {odds.sum()}; discrete takes any weights")
    return odds


def _distinct(
    source: Source, length: int, count: int, odds: NDArray[np.float64] | None
) -> NDArray[np.int64]:
    if odds is not None:
        # The first finishers of a race of exponential times (Efraimidis and Spirakis, 2006).
        times = np.asarray(draw(source, LAWS["exponential"], (1,), length, None, None))
        possible = np.flatnonzero(odds)
        with np.errstate(over="ignore"):
            return possible[np.argsort(times[possible] / odds[possible], kind="stable")[:count]]
    if length <= 16 * count:
        return _order(source, length)[:count].copy()
    # A few of very many: draw again for the repeats, and never hold all of them.
    chosen = np.empty(0, np.int64)
    while missing := count - chosen.size:
        more = draw(source, LAWS["integers"], (0, length, False), missing, None, None)
        chosen = np.concatenate((chosen, np.asarray(more)))
        chosen = chosen[np.sort(np.unique(chosen, return_index=True)[1])]
    return chosen
