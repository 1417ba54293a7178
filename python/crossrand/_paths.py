"""Brownian paths."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import to_host
from ._checks import DType, ShapeError, Size, one_of, shape_of
from ._distributions import DISTRIBUTIONS
from ._drawing import Values, produce
from ._native import View
from ._source import Source

CONSTRUCTIONS = ("steps", "bridge", "pca")  # in the order of crossrand_construction
PATHS = replace(DISTRIBUTIONS["multivariate_normal"], name="brownian")
"""It stands for paths where `produce` asks about dtypes and axes."""


def brownian(
    source: Source,
    times: Any,
    size: Size,
    construction: str,
    correlation: Any,
    increments: bool,
    dtype: DType,
    out: Any,
) -> Values:
    """See `Generator.brownian`."""
    by = CONSTRUCTIONS.index(one_of(construction, CONSTRUCTIONS, "construction"))
    grid = _reals(times, "times")
    if grid.ndim != 1:
        raise ValueError(f"times must have one axis, not shape {grid.shape}")
    matrix = _matrix_of(correlation)
    path = grid.shape if correlation is None else (len(grid), len(matrix))

    def fill(_source: object, _distribution: object, _parameters: object, view: View) -> None:
        if view.shape[-len(path) :] != path:
            raise ShapeError(f"out has shape {view.shape}, which does not end in {path}")
        with source._engine:
            source._engine.brownian(view, grid, matrix, by, bool(increments))

    shape = (*shape_of(size), *path) if size is not None else path if out is None else None
    return produce(source, PATHS, fill, (), shape, dtype, out)


def _reals(given: Any, name: str) -> NDArray[np.float64]:
    array = to_host(given)
    if array.dtype.kind not in "iufO":
        raise TypeError(f"{name} must be real numbers, not {array.dtype}")
    return np.array(array, np.float64, order="C")


def _matrix_of(correlation: Any) -> NDArray[np.float64]:
    if correlation is None:
        return np.ones((1, 1))
    matrix = _reals(correlation, "correlation")
    if matrix.ndim == 0:
        if not -1 <= matrix <= 1:
            raise ValueError(f"a correlation must be from -1 to 1, not {matrix}")
        return np.array([[1, matrix], [matrix, 1]])
    if matrix.shape != (len(matrix), len(matrix)):
        raise ValueError(f"correlation must be a square matrix, not of shape {matrix.shape}")
    return matrix
