"""Arguments as people type them, turned into clean ones or into an error that names them."""

import functools
import operator
import re
from collections.abc import Collection, Iterable
from typing import Any, SupportsIndex

import numpy as np

Shape = tuple[int, ...]
Size = SupportsIndex | Iterable[SupportsIndex] | None
DType = Any
"""A name such as "float32", or a dtype of NumPy, PyTorch, CuPy or JAX."""


class ShapeError(ValueError):
    """`out`, or an array of parameters, does not suit the shape of the result."""


OTHER_NAMES = {
    "philox": "philox4x3210",
    "closedopen": "uniform",
    "openclosed": "uniform",
    "openopen": "uniform",
}
"""The command line's, as `spelling` gives them."""


def whole_number(value: Any, name: str, bits: int = 64) -> int:
    """An integer from 0 to under 2**bits."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not 0 <= number < 1 << bits:
        raise ValueError(f"{name} must be from 0 to 2**{bits} - 1, not {number}")
    return number


def spelling(name: str) -> str:
    """What is left of a name without its letter case and every -, _ and space."""
    return re.sub(r"[-_\s]", "", name).lower()


def one_of(value: object, choices: Collection[str], name: str) -> str:
    """The choice that `value` names, in any spelling."""
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    if value in choices:
        return value
    typed = spelling(value)
    for choice in choices:
        if spelling(choice) == OTHER_NAMES.get(typed, typed):
            return choice
    raise ValueError(f"there is no {name} {value!r}; choose from {', '.join(choices)}")


def shape_of(size: Any) -> Shape:
    """The shape that a `size` argument means."""
    if type(size) is int:
        return (whole_number(size, "size", 63),)
    lengths = size if np.iterable(size) else (size,)
    return tuple(whole_number(length, "size", 63) for length in lengths)


@functools.cache
def dtype_name(dtype: DType) -> str:
    """NumPy's name for any library's dtype."""
    if isinstance(dtype, str):
        if dtype.lower().startswith(("float", "bfloat", "double", "half", "int", "uint", "bool")):
            dtype = dtype.lower()
    elif type(dtype).__module__ == "torch":
        dtype = str(dtype).removeprefix("torch.")
    # A dtype in the other byte order prints as ">f4", and so matches none of ours.
    return "bfloat16" if isinstance(dtype, str) and dtype == "bfloat16" else str(np.dtype(dtype))
