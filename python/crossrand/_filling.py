"""The library's own draws into a view, with parameters that are numbers or arrays."""

import contextlib
import numbers
from decimal import Decimal
from typing import Any

import numpy as np

from ._arrays import is_on_gpu, to_host, upload, view_of
from ._checks import dtype_name
from ._distributions import Distribution, Parameters, on_host
from ._native import HOST, DescribedParameter, View
from ._source import Source

NUMBERS = frozenset((float, int, bool))


def as_parameter(value: Any) -> Any:
    """One of `Parameters`, from whatever a caller gave."""
    if type(value) in NUMBERS:
        return value
    if is_on_gpu(value) and (view := view_of(value)).shape:
        return view
    array = to_host(value)
    if array.dtype == object and all(
        isinstance(item, numbers.Real | Decimal) for item in array.flat
    ):
        # Integers beyond 64 bits make an array of objects, and so do fractions.
        array = np.asarray(np.frompyfunc(_as_number, 1, 1)(array), object)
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


def fill_within_limits(
    source: Source, distribution: Distribution, parameters: Parameters, view: View
) -> None:
    """Raises ValueError for parameters beyond the library's limits."""
    if not NUMBERS.issuperset(map(type, parameters)):
        parameters = _arguments(source, distribution, parameters, view)
    elif distribution.convert is not None:
        parameters = distribution.convert(view.dtype, *parameters)
    with source._lock:
        source._engine.fill(distribution.native, parameters, view, distribution.adds_one)


@np.errstate(all="ignore")  # What overflows here is refused by the library.
def _arguments(
    source: Source, distribution: Distribution, parameters: Parameters, output: View
) -> Parameters:
    """Numbers, and views where the library reads them. No array is expanded on the way."""
    described = distribution.parameters
    if not distribution.most_axes:
        parameters = tuple(map(_without_repeats, parameters))
    if distribution.convert is not None:
        parameters = distribution.convert(output.dtype, *parameters)
    devices = [HOST if its.axes == 2 else output.device for its in described]
    values = list(map(_readable, parameters, described, devices))
    if output.size:
        _check_host_arrays(source, distribution, values, output)
    return tuple(
        view_of(upload(value, device, output.stream)) if isinstance(value, np.ndarray) else value
        for value, device in zip(values, devices, strict=True)
    )


def _without_repeats(value: Any) -> Any:
    if not isinstance(value, np.ndarray) or all(value.strides):
        return value
    return value[tuple(slice(None if stride else 1) for stride in value.strides)]


def _readable(value: Any, described: DescribedParameter, device: int) -> Any:
    """A number, a view on `device`, or a NumPy array of a type that the library has."""
    if isinstance(value, View) and value.device != device:
        value = on_host(value)
    if not isinstance(value, np.ndarray):
        return value
    if value.dtype != object:
        is_plain = value.dtype.isnative and value.flags.aligned
        return value if is_plain else value.astype(value.dtype.newbyteorder("="))
    if not (described.is_whole and all(type(item) is int for item in value.flat)):
        return value.astype(np.float64)
    for dtype in (np.int64, np.uint64):
        with contextlib.suppress(OverflowError):
            return value.astype(dtype)
    return np.full(value.shape, np.inf)  # The nearest doubles might be valid ones.


def _check_host_arrays(
    source: Source, distribution: Distribution, values: list[Any], output: View
) -> None:
    """A draw checks numbers and matrices alone."""
    pairs = list(zip(values, distribution.parameters, strict=True))
    arrays = [(value, its) for value, its in pairs if isinstance(value, np.ndarray)]
    if all(its.axes == 2 for _, its in arrays):
        return
    needs_every_element = distribution.most_axes == 1 or any(
        its.is_related or (its.is_whole and value.dtype.kind == "f") for value, its in arrays
    )
    has_unseen_relative = any(isinstance(value, View) and its.is_related for value, its in pairs)

    def checked(value: Any, its: DescribedParameter) -> Any:
        if its.axes == 2:  # To go with a vector's two extremes, and not be factored twice.
            return view_of(np.eye(2))
        if isinstance(value, View) or (its.is_related and has_unseen_relative):
            return its.valid_value
        if not isinstance(value, np.ndarray):
            return value
        return view_of(value if needs_every_element else np.array([value.min(), value.max()]))

    given, count = tuple(checked(*pair) for pair in pairs), output.size * needs_every_element
    with source._lock:
        distribution.native.check(given, output.dtype, source._engine, count)
