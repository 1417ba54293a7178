"""crossrand.qmc.Sobol beside SciPy's."""

import pickle

import numpy as np
import pytest
from crossrand import Generator
from crossrand.qmc import Sobol
from numpy.testing import assert_array_equal
from scipy import integrate
from scipy.stats import qmc


@pytest.mark.parametrize("bits", [32, 64])
def test_plain_points_are_scipys(bits):
    ours, theirs = Sobol(40, scramble=False, bits=bits), qmc.Sobol(40, scramble=False)
    assert_array_equal(ours.random_base2(6), theirs.random_base2(6))
    assert_array_equal(ours.fast_forward(1001).random(7), theirs.fast_forward(1001).random(7))
    assert ours.num_generated == theirs.num_generated
    assert_array_equal(ours.reset().random(4), theirs.reset().random(4))


@pytest.mark.parametrize("bits", [32, 64])
def test_scrambled_points_put_one_in_each_cell(bits):
    points = Sobol(5, rng=1, bits=bits).random(256)
    assert_array_equal(np.sort((points * 256).astype(int), axis=0).T, [range(256)] * 5)
    assert not np.any(points == Sobol(5, seed=2, bits=bits).random(256))


def test_scrambled_points_are_the_engines(device):
    rows = Generator("scrambled_sobol32", 1, device, dimensions=5).bits((5, 64))
    sampler = pickle.loads(pickle.dumps(Sobol(5, rng=1)))
    assert_array_equal(sampler.random(64), np.asarray(rows).T / 2**32)


def test_scipy_takes_it_as_an_engine():
    normals = qmc.MultivariateNormalQMC([1, 2], engine=Sobol(2, rng=1)).random(1024)
    np.testing.assert_allclose(normals.mean(0), [1, 2], atol=0.005)
    result = integrate.qmc_quad(lambda x: x[0] * x[1], [0, 0], [1, 1], qrng=Sobol(2, rng=1))
    assert abs(result.integral - 0.25) < 1e-4
    assert 0 < result.standard_error < 1e-4


def test_unbalanced_and_impossible_requests():
    with pytest.warns(UserWarning, match="powers of 2"):
        sampler = Sobol(2)
        sampler.random(3)
    with pytest.raises(ValueError, match="7 points"):
        sampler.random_base2(2)
    with pytest.raises(ValueError, match="points left"):
        sampler.fast_forward(2**32)
    assert sampler.num_generated == 3
    with pytest.raises(ValueError, match="1 to 20000"):
        Sobol(20001)
