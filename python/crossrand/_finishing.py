"""Draws whose values the host finishes, in the same way for every device."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checkpoints, _halves, _native
from ._arrays import download, scratch, view_of
from ._edges import EDGES, Draw, values_at_edges
from ._filling import fill_within_limits
from ._laws import ENDS, HALVES, INTEGER_RANGES, LAWS, Law, Parameters
from ._native import HOST, View
from ._source import Source


def fill_and_finish(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    """The `Fill` of every distribution whose parameters broadcast."""
    if dtype in law.rounds or law.adds_one:
        finish = _fill_from_one if law.adds_one else _fill_rounded
        source._all_or_nothing(lambda: finish(source, law, parameters, view), 8 * view.size)
    else:
        _fill(source, law, parameters, view, dtype)


def _fill(source: Source, law: Law, parameters: Parameters, view: View, dtype: str) -> None:
    try:
        return fill_within_limits(source, law, parameters, view, dtype)
    except ValueError:
        if law.name not in EDGES:
            raise
    source._all_or_nothing(lambda: _fill_at_edges(source, law, parameters, view), 8 * view.size)


def _fill_from_one(source: Source, law: Law, parameters: Parameters, view: View) -> None:
    _fill(source, law, parameters, view, view.dtype)
    counts = download(view)
    _native.copy(view, view_of(np.add(counts, 1, out=counts)))


def _fill_rounded(source: Source, law: Law, parameters: Parameters, view: View) -> None:
    is_truncated = law.name == "truncated_normal"
    inside = _truncated_ranks(parameters, view.dtype) if is_truncated else None
    floats = scratch(view.shape, "float32", view.device, view.stream)
    _fill(source, law, parameters, floats, "float32")
    patterns = _halves.rounded(download(floats), view.dtype)
    _native.copy(view, view_of(patterns if inside is None else _halves.clipped(patterns, *inside)))


@np.errstate(all="ignore")
def _truncated_ranks(parameters: Parameters, dtype: str) -> tuple[Any, Any]:
    mean, deviation, low, high = (np.asarray(value, np.float64) for value in _on_host(parameters))
    inside = _halves.ranks_inside(low, high, dtype)
    peak, spread = np.clip(mean, low, high), np.minimum(deviation, (high - low) / 2)
    if np.any(np.maximum(np.abs(peak), spread) > _halves.LARGEST[dtype]):
        raise ValueError(f"{dtype} cannot hold values with this mean and standard deviation")
    return inside


def _fill_at_edges(source: Source, law: Law, parameters: Parameters, view: View) -> None:
    dtype, given = view.dtype, _on_host(parameters)
    # Binomial counts that fit in int32 may come from more trials than do.
    drawn_dtype = "uint32" if law.is_32_bit else dtype

    def values(*stand_ins: Any) -> NDArray[Any]:
        drawn = scratch(view.shape, drawn_dtype, view.device, view.stream)
        plain = tuple(value if np.ndim(value) else np.asarray(value).item() for value in stand_ins)
        fill_within_limits(source, law, plain, drawn, drawn_dtype)
        if dtype not in HALVES:
            return download(drawn).astype(np.uint64 if dtype in INTEGER_RANGES else np.float64)
        patterns = np.empty(view.shape, np.uint16)
        _native.copy(view_of(patterns), drawn)
        return _halves.widened(patterns, dtype)

    is_tabulated = law.name == "poisson" and np.ndim(given[0]) == 0
    counted = LAWS["poisson_each"] if law.name == "poisson" and not is_tabulated else law
    draw = Draw(dtype, view.shape, values, lambda: _uniforms(source, counted, view.shape))
    mended = values_at_edges(law.name, draw, given)
    with np.errstate(over="ignore"):
        stored = _halves.rounded(mended, dtype) if dtype in HALVES else np.asarray(mended, dtype)
    _native.copy(view, view_of(np.ascontiguousarray(stored)))


def _on_host(parameters: Parameters) -> Parameters:
    return tuple(download(value) if isinstance(value, View) else value for value in parameters)


def _uniforms(source: Source, law: Law, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """The words of the next counts of `law`, as numbers inside (0, 1). The generator stays."""
    if law.name == "poisson":  # It takes one of the engine's words, and the others take 64 bits.
        reader, parameters = LAWS["bits"], Parameters()
        dtype = "uint64" if "64" in source.engine else "uint32"
    else:
        reader, parameters, dtype = LAWS["uniform"], (0, 1, ENDS.index("()")), "float64"

    saved = source._engine.save()
    twin = _native.Engine.restore(saved, HOST)
    used, family = _checkpoints.unit_of(saved)
    if used:
        # Only the family that began a unit goes on inside it, so the two trade names.
        ours, readers = _family(twin, law, "uint32"), _family(twin, reader, dtype)
        traded = {ours: readers, readers: ours}.get(family, family)
        twin.load(_checkpoints.with_family(saved, traded))
    words = np.empty(shape, dtype)
    twin.fill(reader.native, parameters, view_of(words))
    if dtype == "float64":
        return words
    digits = min(8 * words.itemsize, 52)
    return np.asarray(((words >> 8 * words.itemsize - digits) + 0.5) * 2.0**-digits)


def _family(twin: _native.Engine, law: Law, dtype: str) -> int:
    twin.discard(law.native, dtype, 1)
    return _checkpoints.unit_of(twin.save())[1]
