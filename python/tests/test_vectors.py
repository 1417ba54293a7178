"""Distributions that draw vectors, beside NumPy's."""

import numpy as np
import pytest
from crossrand import _arrays
from crossrand._devices import device_number
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

COV = [[4, 1.25, -0.5], [1.25, 3, 0.75], [-0.5, 0.75, 2]]
CALLS = {"dirichlet": ([0.5, 2, 7],), "multivariate_normal": ([1, -2, 0], COV)}


@pytest.mark.parametrize("method", CALLS)
@pytest.mark.parametrize("size", [None, 0, 3, (), (2, 0), [2, 5]])
def test_results_have_numpys_shapes_and_types(make, method, size):
    ours = getattr(make(), method)(*CALLS[method], size)
    theirs = getattr(np.random.default_rng(1), method)(*CALLS[method], size)
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)


@pytest.mark.parametrize("method", CALLS)
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_values_are_distributed_as_numpys(make, method, dtype):
    ours = np.asarray(getattr(make(), method)(*CALLS[method], 10000, dtype=dtype))
    theirs = getattr(np.random.default_rng(1), method)(*CALLS[method], 10000)
    for direction in [*np.eye(3), [1, -1, 0], [1, 2, -3]]:
        assert stats.ks_2samp(ours @ direction, theirs @ direction).pvalue > 1e-4


@pytest.mark.parametrize(("method", "values"), [("dirichlet", 1), ("multivariate_normal", 3)])
def test_an_array_of_vectors_gives_the_draws_one_by_one(make, device, method, values):
    vectors, others = np.arange(1.0, 13).reshape(3, 4).T, CALLS[method][1:]
    one_by_one, skipping = make(), make()
    expected = [np.asarray(getattr(one_by_one, method)(row, *others)) for row in vectors]
    for given in (vectors, _arrays.upload(vectors, device_number(device))):
        out = _arrays.empty((4, 3), "float64", device_number(device))
        assert_array_equal(np.asarray(getattr(make(), method)(given, *others)), expected)
        assert_array_equal(np.asarray(getattr(make(), method)(given, *others, out=out)), expected)
    skipping.discard(4 * values, method)
    assert skipping.save() == one_by_one.save()


def test_each_sobol_point_is_one_normal_vector(make):
    drawn = make("sobol32", dimensions=3).multivariate_normal([0, 0, 0], np.eye(3), 8)
    assert_array_equal(
        np.asarray(drawn).T, np.asarray(make("sobol32", dimensions=3).normal(size=(3, 8)))
    )


@pytest.mark.parametrize("method", ["svd", "eigh", "cholesky"])
def test_a_singular_covariance_keeps_values_on_its_line(make, method):
    drawn = make().multivariate_normal([0, 1], [[1, 2], [2, 4]], 99, "raise", method=method)
    x, y = np.asarray(drawn).T
    assert x.std() > 0.5
    assert_allclose(y, 2 * x + 1, atol=1e-12)


@pytest.mark.parametrize("cov", [[[1, 2], [2, 1]], [[2, 1], [0, 2]]])
def test_check_valid_acts_as_in_numpy(make, refuses, cov):
    def call(generator, *options, **keywords):
        return np.asarray(generator.multivariate_normal([0, 0], cov, 20000, *options, **keywords))

    with pytest.warns(RuntimeWarning, match="positive-semidefinite"):
        warned = call(make())
    assert_array_equal(call(make(), "ignore"), warned)
    assert_array_equal(call(make(), "raise", 9), warned)
    assert_allclose(np.cov(warned.T), np.cov(call(np.random.default_rng(1), "ignore").T), atol=0.1)
    refuses(make(), lambda g: call(g, "raise"), ValueError, "positive-semidefinite")
    refuses(make(), lambda g: call(g, method="cholesky"), ValueError, "covariance")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: g.dirichlet(2), "alpha must be a vector"),
        (lambda g: g.dirichlet([1, -1]), "alpha|shape"),
        (lambda g: g.dirichlet([1, 2], out=_arrays.empty((3,), "float64", g._device)), "alpha"),
        (lambda g: g.multivariate_normal([0, 0], [1, 1]), "covariance must be a matrix"),
        (lambda g: g.multivariate_normal([0, 0], COV), "covariance"),
        (lambda g: g.multivariate_normal([0, np.nan, 0], COV), "mean"),
        (lambda g: g.multivariate_normal([0], [[np.inf]]), "covariance"),
        (lambda g: g.multivariate_normal([0], [[1]], check_valid="no"), "check_valid"),
        (lambda g: g.multivariate_normal([0], [[1]], method="qr"), "method"),
    ],
)
def test_bad_arguments_are_named(make, refuses, call, message):
    refuses(make(), call, ValueError, message)
