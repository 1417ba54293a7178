"""One draw: from a method's parameters, `size`, `dtype` and `out` to the library's calls."""

import numbers
from decimal import Decimal
from typing import Any

import numpy as np

from ._arrays import (
    contiguous_view,
    empty,
    is_on_gpu,
    mark_written,
    needs_staging,
    tensor_functions,
    to_host,
    view_of,
    writable_view,
    write_into,
)
from ._checks import DType, Size, dtype_name, shape_of
from ._filling import NUMBERS, Fill
from ._finishing import fill_and_finish
from ._laws import Law, Parameters
from ._native import View
from ._source import Source

Values = Any
"""`out`; or else a number, a NumPy array, or from a GPU generator a DeviceArray."""


def draw(
    source: Source, law: Law, parameters: Parameters, size: Size, dtype: DType, out: Any
) -> Values:
    """Draws with parameters that are numbers, or arrays that broadcast."""
    # A small fill on a GPU costs mostly its call, so a plain one into a tensor takes a short cut.
    functions = source._dimensions == 1 and tensor_functions(out.__class__)
    if functions and size is None and dtype is None and law.is_plain and not out.requires_grad:
        try:
            with source._lock:
                dtypes = law.native_dtypes
                if source._engine.fill_tensor(law.native, parameters, dtypes, functions, out):
                    mark_written(out)
                    return out
        except ValueError:
            pass  # The long way takes more parameters.
        except KeyboardInterrupt:
            mark_written(out)
            raise

    shapes = []
    if not NUMBERS.issuperset(map(type, parameters)):
        parameters = tuple(map(_as_parameter, parameters))
        shapes = [value.shape for value in parameters if type(value) not in NUMBERS]
        if shapes and size is None and out is None:
            size = np.broadcast_shapes(*shapes)
    fill = _fill_if_broadcast if shapes else fill_and_finish
    return produce(source, law, fill, parameters, size, dtype, out)


def produce(
    source: Source, law: Law, fill: Fill, parameters: Parameters, size: Size, dtype: DType, out: Any
) -> Values:
    """Finds or makes the output, and has `fill` write it."""
    if out is None:
        shape = () if size is None else shape_of(size)
        result = empty(shape, law.dtype(dtype), source._device, source._stream)
        view = view_of(result)
    elif needs_staging(out):
        staged = np.empty(out.shape, out.dtype)
        source._all_or_nothing(
            lambda: out.__setitem__(
                ..., produce(source, law, fill, parameters, size, dtype, staged)
            ),
            out.nbytes,
        )
        return out
    else:
        view = writable_view(out, source._device, "out")
        if dtype is not None and dtype_name(dtype) != view.dtype:
            raise TypeError(f"dtype is {dtype_name(dtype)}, but out holds {view.dtype}")
        if size is not None and shape_of(size) != view.shape:
            raise ValueError(f"size is {shape_of(size)}, but out has shape {view.shape}")

    if source._dimensions != 1 and len(view.shape) > 1 and view.shape[0] != source._dimensions:
        raise ValueError(
            f"each of the {source._dimensions} dimensions takes a row, so the shape must be "
            f"({source._dimensions}, ...), not {view.shape}; transpose it for a point in each row"
        )
    name = law.checked(view.dtype)
    if out is not None:
        write_into(out, lambda: fill(source, law, parameters, view, name))
        return out
    fill(source, law, parameters, view, name)
    return to_host(result, "the result").item() if size is None else result


def _fill_if_broadcast(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    shapes = [getattr(value, "shape", ()) for value in parameters]
    if np.broadcast_shapes(view.shape, *shapes) != view.shape:
        raise ValueError(f"parameters of shapes {shapes} do not broadcast to {view.shape}")
    fill_and_finish(source, law, parameters, view, dtype)


def _as_parameter(value: Any) -> Any:
    if type(value) in NUMBERS:
        return value
    if is_on_gpu(value):
        view = contiguous_view(value, "an array of parameters")
        if view.shape:
            return view
    array = to_host(value, "a parameter")
    if array.dtype == object and all(
        isinstance(item, numbers.Real | Decimal) for item in array.flat
    ):
        # Integers beyond 64 bits make an array of objects, and so do fractions.
        exact = np.frompyfunc(_as_number, 1, 1)(array)
        array = np.asarray(exact, object)
    elif array.dtype.char == "g" or dtype_name(array.dtype) == "bfloat16":
        array = array.astype(np.float64)
    elif array.dtype.kind not in "biuf":
        raise TypeError(f"a parameter must be a real number or an array of them, not {value!r}")
    elif array.dtype.kind == "f" and isinstance(value, list | tuple):
        # NumPy would round a mix of integers on both sides of 2**63.
        exact = np.array(value, dtype=object)
        array = exact if all(type(item) is int for item in exact.flat) else array
    return array if array.ndim else array.item()


def _as_number(value: Any) -> int | float:
    return int(value) if isinstance(value, numbers.Integral) else float(value)
