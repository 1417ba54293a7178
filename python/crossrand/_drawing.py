"""One draw: from a method's parameters, `size`, `dtype` and `out` to the library's calls."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import (
    DeviceArray,
    empty,
    mark_written,
    needs_staging,
    tensor_functions,
    view_of,
    writable_view,
    write_into,
)
from ._checks import DType, Shape, ShapeError, Size, dtype_name, shape_of
from ._distributions import Distribution, Parameters
from ._filling import NUMBERS, as_parameter
from ._finishing import fill_and_finish
from ._native import HOST, View
from ._source import Source

Parameter = ArrayLike | DeviceArray
Values = Any
"""`out`; or else a number, a NumPy array, or from a GPU generator a DeviceArray."""
Fill = Callable[[Source, Distribution, Parameters, View], None]
Draw = Callable[[Source, Distribution, Parameters, Size, DType, Any], Values]


def _draw_generally(
    source: Source,
    distribution: Distribution,
    parameters: Parameters,
    size: Size,
    dtype: DType,
    out: Any,
) -> Values:
    # A small fill on a GPU costs mostly its call, so a plain one takes a short cut too.
    if out is None:
        if source._device != HOST and size is not None and source._dimensions == 1:
            name = distribution.dtype(dtype)
            result = DeviceArray(shape_of(size), name, source._device, source._stream)
            if source._engine.fill_memory(distribution, parameters, result._memory):
                return result
            return _draw_generally(source, distribution, parameters, None, None, result)
    elif size is None and dtype is None:
        functions = tensor_functions(out.__class__)
        if functions and not out.requires_grad:
            try:
                if source._engine.fill_tensor(distribution, parameters, functions, out):
                    mark_written(out)
                    return out
            except KeyboardInterrupt:
                mark_written(out)
                raise

    shapes = []
    if not NUMBERS.issuperset(map(type, parameters)):
        parameters = tuple(map(as_parameter, parameters))
        shapes = [value.shape for value in parameters if type(value) not in NUMBERS]
        if shapes and size is None and out is None:
            size = np.broadcast_shapes(*shapes)
    fill = _fill_if_broadcast if shapes else fill_and_finish
    return produce(source, distribution, fill, parameters, size, dtype, out)


draw: Draw = _native.with_short_cut(_draw_generally)
"""Draws with parameters that are numbers, or arrays that broadcast."""


def produce(
    source: Source,
    distribution: Distribution,
    fill: Fill,
    parameters: Parameters,
    size: Size,
    dtype: DType,
    out: Any,
) -> Values:
    """Finds or makes the output, and has `fill` write it."""
    if out is None:
        shape = () if size is None else shape_of(size)
        result = empty(shape, distribution.dtype(dtype), source._device, source._stream)
        view = View(result, 0) if source._device == HOST and dtype is None else view_of(result)
    elif needs_staging(out):
        staged = np.empty(out.shape, out.dtype)
        source._all_or_nothing(
            lambda: out.__setitem__(
                ..., produce(source, distribution, fill, parameters, size, dtype, staged)
            ),
            out.nbytes,
        )
        return out
    else:
        view = writable_view(out, source._device, "out")
        if dtype is not None and dtype_name(dtype) != view.dtype:
            raise TypeError(f"dtype is {dtype_name(dtype)}, but out holds {view.dtype}")
        if size is not None and shape_of(size) != view.shape:
            raise ShapeError(f"size is {shape_of(size)}, but out has shape {view.shape}")
        distribution.checked(view.dtype)

    if source._dimensions != 1 and len(view.shape) > 1 and not distribution.most_axes:
        _check_dimensions(source, view.shape)
    if out is not None:
        write_into(out, view, lambda dense: fill(source, distribution, parameters, dense))
        return out
    fill(source, distribution, parameters, view)
    return np.asarray(result).item() if size is None else result


def _check_dimensions(source: Source, shape: Shape) -> None:
    count = source._dimensions
    with source._engine:
        is_point_major = source._engine.is_point_major()
    if is_point_major and shape[-1] != count:
        raise ValueError(
            f"each point takes a row, so the shape must be (..., {count}), not {shape}"
        )
    if not is_point_major and shape[0] != count:
        raise ValueError(
            f"each of the {count} dimensions takes a row, so the shape must be ({count}, ...), "
            f'not {shape}; ordering="point_major" gives a point in each row'
        )


def _fill_if_broadcast(
    source: Source, distribution: Distribution, parameters: Parameters, view: View
) -> None:
    shapes = [getattr(value, "shape", ()) for value in parameters]
    try:
        together = np.broadcast_shapes(view.shape, *shapes)
    except ValueError:
        together = None
    if together != view.shape:
        raise ShapeError(f"parameters of shapes {shapes} do not broadcast to {view.shape}")
    fill_and_finish(source, distribution, parameters, view)
