"""crossrand.qmc.Sobol beside SciPy's, and error bars."""

import math
import pickle

import numpy as np
import pytest
from crossrand import Generator
from crossrand.qmc import Sobol, estimate
from numpy.testing import assert_array_equal
from scipy import integrate, stats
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
    with pytest.raises(ValueError, match="1 to 21201"):
        Sobol(21202)


def test_all_of_joe_and_kuos_dimensions_are_scipys():
    ours, theirs = Sobol(21201, scramble=False), qmc.Sobol(21201, scramble=False)
    for sampler in (ours, theirs):
        sampler.fast_forward(1)
    assert_array_equal(ours.random(15), theirs.random(15))
    for bit in range(4, 30):  # Each of these points is one direction vector.
        point = ours.reset().fast_forward(2 ** (bit + 1) - 1).random(1)[0]
        assert_array_equal(point * 2**30, theirs._sv[:, bit])


@pytest.mark.parametrize("scramble", [False, True, "owen"])
@pytest.mark.parametrize("bits", [32, 64])
def test_any_block_on_any_device(device, scramble, bits):
    options = {"scramble": scramble, "bits": bits, "rng": 1}
    engine = {False: "sobol", True: "scrambled_sobol", "owen": "owen_sobol"}[scramble]
    words = Generator(f"{engine}{bits}", 1, dimensions=50).bits((50, 256), f"uint{bits}").T
    whole = (words >> bits - min(bits, 53)) / 2.0 ** min(bits, 53)
    block = Sobol(7, first_dimension=40, device=device, **options).fast_forward(100)
    assert_array_equal(np.asarray(block.random(9)), whole[100:109, 40:47])
    block = pickle.loads(pickle.dumps(block))
    out = Generator(device=device).random((20, 7), "float32")
    assert block.random(20, out=out) is out
    assert block.num_generated == 129
    np.testing.assert_allclose(np.asarray(out), whole[109:129, 40:47], atol=2**-24)


def test_a_point_major_generator_has_a_point_in_each_row(make, refuses):
    rng = make("owen_sobol32", dimensions=3, first_dimension=2, ordering="point-major")
    for twin in (rng.copy("cpu"), Generator.restore(rng.save())):
        assert (twin.first_dimension, twin.dimensions) == (2, 3)
    assert rng.spawn(1)[0].first_dimension == 2
    refuses(rng, lambda rng: rng.random((3, 8)), ValueError, r"\(\.\.\., 3\)")
    expected = make("owen_sobol32", dimensions=5).exponential(np.arange(1, 6)[:, None], (5, 8))
    assert_array_equal(np.asarray(rng.exponential([3, 4, 5], (8, 3))), np.asarray(expected)[2:].T)


def test_a_smooth_integrands_error_falls_as_fast_as_with_scipy():
    def slope(sampler_of):
        sizes, errors = 2 ** np.arange(6, 15), []
        for seed in range(600):
            values = np.prod(np.exp(sampler_of(seed).random(sizes[-1])) / (np.e - 1), axis=1)
            errors.append(values.cumsum()[sizes - 1] / sizes - 1)
        # A linear scramble's mean square lies in rare errors, and takes 50 times the seeds.
        return np.polyfit(np.log(sizes), np.log(np.mean(np.abs(errors), 0)), 1)[0]

    scipys = slope(lambda seed: qmc.Sobol(2, rng=seed))
    for scramble in ("linear", "owen"):
        ours = slope(lambda seed, scramble=scramble: Sobol(2, scramble=scramble, rng=seed))
        print(f"{scramble}: {ours:.3f}, and SciPy: {scipys:.3f}")
        assert ours < -1.4


def test_an_estimate_is_the_replicates_mean_and_error():
    rng, means = Generator("scrambled_sobol32", 5), []

    def simulate(replica):
        values = replica.exponential(size=100)
        means.append(math.fsum(values) / 100)
        return values

    found = estimate(rng, 9, simulate)
    assert len(set(means)) == 9
    interval = stats.t.interval(0.95, 8, np.mean(means), stats.sem(means))
    np.testing.assert_allclose(found, [np.mean(means), stats.sem(means), *interval], rtol=1e-12)
    assert estimate(rng, 9, simulate) == found
    assert estimate(rng, 9, lambda _: True) == (1, 0, 1, 1)


@pytest.mark.parametrize(
    ("engine", "replicates", "result", "message"),
    [
        ("sobol32", 8, 1, "plain Sobol"),
        ("owen_sobol32", 1, 1, "2 replicates"),
        ("owen_sobol32", 8, [], "one value or more"),
        ("owen_sobol32", 8, None, "real numbers"),
        ("owen_sobol32", 8, np.ones((4, 2)), "one value for each point"),
    ],
)
def test_an_estimate_that_cannot_be_made(engine, replicates, result, message):
    with pytest.raises((TypeError, ValueError), match=message):
        estimate(Generator(engine, 1), replicates, lambda _: result)
