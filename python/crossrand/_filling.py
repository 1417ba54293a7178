"""The library's own draws into a view, with parameters that are numbers or arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import download, scratch, upload, view_of
from ._checks import Shape
from ._laws import REALS, Law, Parameters
from ._native import HOST, View
from ._source import Source

Fill = Callable[[Source, Law, Parameters, View, str], None]
"""Writes into the view. The last argument is the result's dtype."""

NUMBERS = frozenset((float, int, bool))


def fill_within_limits(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    """A `Fill` that raises ValueError for parameters beyond the library's limits."""
    are_numbers = NUMBERS.issuperset(map(type, parameters))
    fill = _fill_with_numbers if are_numbers else _fill_with_arrays
    _widening(fill, source, law, parameters, view, dtype)


def fill_discrete(source: Source, law: Law, weights: Parameters, view: View, dtype: str) -> None:
    """A `Fill` whose one parameter is a contiguous array of doubles."""
    _widening(_fill_from_table, source, law, weights, view, dtype)


def _widening(
    fill: Fill, source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    if not (law.is_32_bit and dtype.endswith("64")):
        return fill(source, law, parameters, view, dtype)
    narrow = scratch(view.shape, "uint32", view.device, view.stream)

    def fill_and_widen() -> None:
        fill(source, law, parameters, narrow, dtype)
        _native.widen(view, narrow)

    source._all_or_nothing(fill_and_widen, 8 * view.size)


def _fill_from_table(
    source: Source, _law: Law, weights: Parameters, view: View, _dtype: str
) -> None:
    with source._lock:
        source._engine.fill_discrete(view_of(weights[0]), view)


def _fill_with_numbers(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
    if law.convert is not None:
        parameters = law.convert(dtype, *parameters)
    with source._lock:
        source._engine.fill(law.native, parameters, view)


@np.errstate(all="ignore")  # What overflows here is refused by the library.
def _fill_with_arrays(
    source: Source, law: Law, parameters: Parameters, view: View, dtype: str
) -> None:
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
    return (("uint32", "int32"), reals) if law.name == "binomial" else (reals,)


def _fits(parameter: View, output: View, dtypes: tuple[str, ...]) -> bool:
    is_alike = (parameter.device, parameter.shape) == (output.device, output.shape)
    return is_alike and parameter.dtype in dtypes


def _spread(values: NDArray[Any], shape: Shape, dtype: str) -> NDArray[Any]:
    return np.require(np.broadcast_to(values, shape), dtype, ("C_CONTIGUOUS", "ALIGNED"))


def _fill_on_host(source: Source, law: Law, parameters: Parameters, view: View) -> None:
    """Draws value by value from a copy of the generator, so that a bad element loses nothing."""
    if source.dimensions != 1:
        raise ValueError(f"{law.name} takes no arrays of parameters in more than one dimension")
    cell = "uint64" if law.name == "integers" else "float64"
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
