"""methods-rows.md, "Maps", for valid parameters. Counts are of values."""

import numpy as np

from .fma import fma
from .method_words import finite
from .sobol import Sobol
from .values import normal


def multivariate_normal(stream, count, real, mean, covariance):
    n = len(mean)
    z = normal(stream, count, real, 0, 1)
    z = z.reshape(n, -1).T if isinstance(stream, Sobol) else z.reshape(-1, n)
    sums = np.zeros(z.shape, real)
    for k, column in enumerate(factor_columns(np.array(covariance, np.float64))):
        sums = fma(column.astype(real), z[:, k : k + 1], sums)
    return finite(sums + np.array(mean, real)).ravel()


def factor_columns(covariance):
    c = np.tril(covariance) + np.tril(covariance, -1).T
    columns = _eliminate(c, pivots=False)
    if len(columns) < len(c):
        columns = _eliminate(c, pivots=True)
    return columns + [np.zeros(len(c))] * (len(c) - len(columns))


def _eliminate(c, pivots):
    n, variance = len(c), np.diag(c)
    left, is_taken, columns = variance, np.zeros(n, bool), []
    for k in range(n):
        share = np.where(is_taken | (variance == 0), 0, left / variance)
        p = np.argmax(share) if pivots else k
        if not share[p] > (n * 2.0**-48 if pivots else 2.0**-20):
            break
        rest = c[p]
        for earlier in columns:
            rest = fma(earlier, -earlier[p], rest)
        column = np.where(is_taken, 0, rest / np.sqrt(left[p]))
        column[p] = np.sqrt(left[p])
        if pivots and not all(abs(column) <= 2 * np.sqrt(share[p]) * np.sqrt(variance)):
            break
        left, is_taken[p] = fma(column, -column, left), True
        columns.append(column)
    return columns
