"""One draw: from a method's parameters, `size`, `dtype` and `out` to the library's calls."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import (
    contiguous_view,
    download,
    empty,
    is_on_gpu,
    needs_staging,
    scratch,
    tensor_functions,
    to_host,
    upload,
    view_of,
    writable_view,
)
from ._checks import DType, Shape, Size, dtype_name, shape_of
from ._laws import LAWS, REALS, Law, Parameters
from ._native import HOST, View
from ._source import Source

Values = Any
"""`out`; or else a number, a NumPy array, or from a GPU generator a DeviceArray."""

Fill = Callable[[Source, Law, Parameters, View, str], None]
"""Writes into the view. The last argument is the result's dtype, which may be wider."""

NUMBERS = frozenset((float, int, bool))


def draw(
    source: Source, law: Law, parameters: Parameters, size: Size, dtype: DType, out: Any
) -> Values:
    """Draws with parameters that are numbers, or arrays that broadcast."""
    # A small fill on a GPU costs mostly its call, so a plain one into a tensor takes a short cut.
    functions = source._dimensions == 1 and tensor_functions(out.__class__)
    if functions and size is None and dtype is None and law.is_plain and not out.requires_grad:
        with source._lock:
            if source._engine.fill_tensor(law.native, parameters, law.dtypes, functions, out):
                return out

    if not NUMBERS.issuperset(map(type, parameters)):
        parameters = tuple(map(_as_parameter, parameters))
        shapes = [value.shape for value in parameters if type(value) not in NUMBERS]
        if shapes:
            if size is None and out is None:
                size = np.broadcast_shapes(*shapes)
            return produce(source, law, _fill_with_arrays, parameters, size, dtype, out)
    return produce(source, law, _fill_with_numbers, parameters, size, dtype, out)


def produce(
    source: Source, law: Law, fill: Fill, parameters: Parameters, size: Size, dtype: DType, out: Any
) -> Values:
    """Finds or makes the output, and has `fill` write it."""
    if out is None:
        shape = () if size is None else shape_of(size)
        result = empty(shape, law.dtype(dtype), source._device, source._stream)
        view = view_of(result)
    elif needs_staging(out):
        out[...] = produce(
            source, law, fill, parameters, size, dtype, np.empty(out.shape, out.dtype)
        )
        return out
    else:
        result = out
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
    if law.is_32_bit and name.endswith("64"):
        narrow = scratch(view.shape, "uint32", view.device, view.stream)
        fill(source, law, parameters, narrow, name)
        _native.widen(view, narrow)
    else:
        fill(source, law, parameters, view, name)
    return to_host(result, "the result").item() if out is None and size is None else result


def add_one(result: Values) -> Values:
    """Adds 1 to each of a draw's values. The library has no kernel for it, so the host does it."""
    if isinstance(result, int | np.ndarray):
        result += 1
        return result
    view = view_of(result)
    _native.copy(view, view_of(add_one(download(view))))
    return result


def fill_discrete(source: Source, _law: Law, weights: Parameters, view: View, _dtype: str) -> None:
    """A `Fill` whose one parameter is a contiguous array of doubles."""
    with source._lock:
        source._engine.fill_discrete(view_of(weights[0]), view)


def _as_parameter(value: Any) -> Any:
    if type(value) in NUMBERS:
        return value
    if is_on_gpu(value):
        view = contiguous_view(value, "an array of parameters")
        if view.shape:
            return view
    array = to_host(value, "a parameter")
    if array.dtype.kind not in "biuf" and array.dtype.name != "bfloat16":
        # Integers beyond 64 bits make an array of objects.
        is_exact = array.dtype == object and all(type(item) in NUMBERS for item in array.flat)
        if not is_exact:
            raise TypeError(f"a parameter must be a real number or an array of them, not {value!r}")
    elif array.dtype.kind == "f" and isinstance(value, list | tuple):
        # NumPy would round a mix of integers on both sides of 2**63.
        exact = np.array(value, dtype=object)
        array = exact if all(type(item) is int for item in exact.flat) else array
    return array if array.ndim else array.item()


def _fill_with_numbers(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    if law.convert is not None:
        parameters = law.convert(dtype, *parameters)
    with source._lock:
        source._engine.fill(law.native, parameters, view)


def _fill_with_arrays(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    shapes = [getattr(value, "shape", ()) for value in parameters]
    if np.broadcast_shapes(view.shape, *shapes) != view.shape:
        raise ValueError(f"parameters of shapes {shapes} do not broadcast to {view.shape}")
    native = law.with_arrays if law.is_32_bit or dtype in REALS else None

    types = _array_types(law, parameters, dtype) if native else ((),) * len(parameters)
    parameters = tuple(
        download(value) if isinstance(value, View) and not _fits(value, view, allowed) else value
        for value, allowed in zip(parameters, types, strict=True)
    )
    if law.convert is not None:
        parameters = law.convert(dtype, *parameters)
    if native is None:
        return _fill_on_host(source, law, parameters, view)

    columns = tuple(
        view_of(upload(_spread(value, view.shape, allowed[0]), view.device, view.stream))
        if isinstance(value, np.ndarray)
        else value
        for value, allowed in zip(parameters, types, strict=True)
    )
    with source._lock:
        # The library does not check arrays, but each parameter's valid values form one interval.
        for extreme in (np.min, np.max) if view.size else ():
            extremes = tuple(
                1 if isinstance(value, View) else float(extreme(value)) for value in parameters
            )
            source._engine.validate(law.native, extremes, view.dtype)
        source._engine.fill(native, columns, view)


def _array_types(law: Law, parameters: Parameters, dtype: str) -> tuple[tuple[str, ...], ...]:
    """The dtypes in which the library takes each parameter's array."""
    if not law.is_32_bit:
        return ((dtype,),) * len(parameters)
    given = str(getattr(parameters[-1], "dtype", ""))
    reals = (given,) if given in REALS else REALS
    return (("uint32", "int32"), reals) if law is LAWS["binomial"] else (reals,)


def _fits(parameter: View, output: View, dtypes: tuple[str, ...]) -> bool:
    is_alike = (parameter.device, parameter.shape) == (output.device, output.shape)
    return is_alike and parameter.dtype in dtypes


def _spread(values: NDArray[Any], shape: Shape, dtype: str) -> NDArray[Any]:
    return np.require(np.broadcast_to(values, shape), dtype, ("C_CONTIGUOUS", "ALIGNED"))


def _fill_on_host(source: Source, law: Law, parameters: Parameters, view: View) -> None:
    """Draws value by value from a copy of the generator, so that a bad element loses nothing."""
    if source.dimensions != 1:
        raise ValueError(f"{law.name} takes no arrays of parameters in more than one dimension")
    cell = "uint64" if law is LAWS["integers"] else "float64"
    columns = tuple(
        view_of(_spread(value, view.shape, cell)) if isinstance(value, np.ndarray) else value
        for value in parameters
    )
    values = scratch(view.shape, view.dtype, HOST)
    with source._lock:
        twin = _native.Engine.restore(source._engine.save(), HOST)
        twin.fill_runs(law.native, columns, values)
        _native.copy(view, values)
        source._engine.load(twin.save())
