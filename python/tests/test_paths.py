"""Brownian paths, beside their definitions and closed forms."""

import numpy as np
import pytest
from crossrand import Generator, Key, qmc
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm

CONSTRUCTIONS = ["steps", "bridge", "pca"]
TIMES = np.array([0.1, 0.25, 0.3, 1, 1.5, 4])
CORRELATION = np.array([[1, 0.6, -0.3], [0.6, 1, 0.1], [-0.3, 0.1, 1]])


@pytest.mark.parametrize("construction", CONSTRUCTIONS)
@pytest.mark.parametrize("engine", ["philox4x32_10", "owen_sobol32"])
def test_covariance_is_the_earlier_time_times_the_correlation(make, engine, construction):
    count = 2**16
    rng = make(engine, dimensions=18 if "sobol" in engine else 1)
    paths = np.asarray(rng.brownian(TIMES, count, construction, correlation=CORRELATION))
    assert (paths.shape, paths.dtype) == ((count, 6, 3), np.float64)
    expected = np.kron(np.minimum.outer(TIMES, TIMES), CORRELATION)
    flat = paths.reshape(count, -1)
    errors = np.sqrt((np.outer(expected.diagonal(), expected.diagonal()) + expected**2) / count)
    allowed = 0.5 if "sobol" in engine else 4
    assert np.max(abs(flat.T @ flat / count - expected) / errors) < allowed


@pytest.mark.parametrize("times", [np.linspace(1, 300, 300), np.cumsum(np.geomspace(1e-3, 1, 40))])
def test_principal_components_are_the_covariances_eigenvectors(make, times):
    normals = np.asarray(make().gaussian(size=(2 * len(times), len(times))))
    paths = np.asarray(make().brownian(times, len(normals), "pca"))
    components = np.linalg.lstsq(normals, paths)[0]
    sizes, directions = np.linalg.eigh(np.minimum.outer(times, times))
    assert_allclose((components**2).sum(1), sizes[::-1], rtol=1e-8)
    expected = (directions * np.sqrt(sizes)).T[::-1]
    assert_allclose(abs(components), abs(expected), atol=1e-7)


def test_a_bridge_fixes_the_end_and_then_the_middle(make):
    z = np.asarray(make().gaussian(size=(100, 4)))
    paths = np.asarray(make().brownian([1, 2, 3, 4], 100))
    assert_allclose(paths[:, 3], 2 * z[:, 0])
    assert_allclose(paths[:, 1], paths[:, 3] / 2 + z[:, 1])
    assert_allclose(paths[:, 2], (paths[:, 1] + paths[:, 3]) / 2 + z[:, 3] / np.sqrt(2))


@pytest.mark.parametrize("construction", CONSTRUCTIONS)
def test_increments_add_up_to_the_path(make, construction):
    times = np.linspace(0, 2, 9)
    paths = np.asarray(make().brownian(times, (2, 5), construction, correlation=-0.5))
    changes = make().brownian(times, (2, 5), construction, correlation=-0.5, increments=True)
    assert paths.shape == (2, 5, 9, 2)
    assert not paths[..., 0, :].any()
    assert_allclose(np.asarray(changes).cumsum(-2), paths, atol=1e-14)


def test_shapes_types_and_out(make, device):
    assert make().brownian([1, 2]).shape == (2,)
    assert make().brownian([1, 2], 0, correlation=[[1]]).shape == (0, 2, 1)
    expected = Generator(seed=3).brownian(range(1, 4), 50, " Bridge", dtype="float32")
    out = make().random((50, 3), "float32")
    assert make().brownian(np.float32([1, 2, 3]), out=out) is out
    assert_array_equal(np.asarray(out), expected)
    if device == "cpu":
        assert_array_equal(make().brownian([1, 2, 3], out=np.empty((3, 50), "f").T), expected)


def test_a_key_draws_any_paths_alone(device):
    whole = Key(3).brownian(TIMES, (40, 10), "pca", correlation=CORRELATION)
    part = np.s_[5:9, ::3]
    some = Key(3).brownian(
        TIMES, (40, 10), "pca", correlation=CORRELATION, part=part, device=device
    )
    assert_array_equal(np.asarray(some), whole[part])


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"times": 1.0}, ValueError, "one axis"),
        ({"times": []}, ValueError, "one time or more"),
        ({"times": [2, 1], "size": 0}, ValueError, "must not decrease"),
        ({"times": [1, np.inf]}, ValueError, "time 1 must be"),
        ({"times": np.array(["2026-01-01"], "M8[D]")}, TypeError, "real numbers"),
        ({"construction": "cholesky"}, ValueError, "steps, bridge, pca"),
        ({"correlation": 1.5}, ValueError, "from -1 to 1"),
        ({"correlation": [1, 0.5]}, ValueError, "square matrix"),
        ({"correlation": np.empty((0, 0))}, ValueError, "factors must be"),
        ({"correlation": [[0.04, 0], [0, 0.09]]}, ValueError, "ones on its diagonal"),
        ({"correlation": 1.9 * np.eye(3) - 0.9}, ValueError, "semidefinite"),
        ({"dtype": "float16"}, TypeError, "brownian draws"),
    ],
)
def test_bad_arguments(make, refuses, arguments, error, message):
    refuses(make(), lambda rng: rng.brownian(**{"times": [1, 2], **arguments}), error, message)


def test_a_wrong_out_or_number_of_dimensions(make, refuses):
    out = make().random((5, 3))
    refuses(make(), lambda rng: rng.brownian([1, 2], out=out), ValueError, r"end in \(2,\)")
    sobol = make("owen_sobol32", dimensions=2)
    refuses(sobol, lambda rng: rng.brownian([1, 2], 4, correlation=0), ValueError, "needs 4")


RATE, VOLATILITY, DATES = 0.05, 0.2, np.arange(1, 13) / 12
DRIFT = (RATE - VOLATILITY**2 / 2) * DATES


def geometric_asian(points, construction="bridge"):
    def payoffs(rng):
        paths = np.asarray(rng.brownian(DATES, points, construction))
        average = 100 * np.exp(DRIFT.mean() + VOLATILITY * paths.mean(1))
        return np.exp(-RATE) * np.maximum(average - 100, 0)

    return payoffs


def closed_form():
    """The average's logarithm is normal: Kemna and Vorst (1990)."""
    mean, deviation = DRIFT.mean(), VOLATILITY * np.sqrt(np.minimum.outer(DATES, DATES).mean())
    above = np.exp(mean + deviation**2 / 2) * norm.cdf(mean / deviation + deviation)
    return 100 * np.exp(-RATE) * (above - norm.cdf(mean / deviation))


@pytest.mark.parametrize("construction", CONSTRUCTIONS)
def test_a_geometric_asian_call_has_its_closed_form(make, construction):
    payoffs = geometric_asian(2**13, construction)
    price = qmc.estimate(make("owen_sobol32", dimensions=12), 16, payoffs)
    assert abs(price.mean - closed_form()) < 4 * price.standard_error
    assert price.standard_error < (4e-3 if construction == "steps" else 6e-4)
    assert price == qmc.estimate(Generator("owen_sobol32", 3, dimensions=12), 16, payoffs)


@pytest.mark.parametrize("engine", ["scrambled_sobol32", "owen_sobol32"])
def test_intervals_cover_the_closed_form_95_times_in_100(engine):
    exact, payoffs = closed_form(), geometric_asian(256)
    prices = [qmc.estimate(Generator(engine, s, dimensions=12), 16, payoffs) for s in range(1000)]
    covered = sum(price.low <= exact <= price.high for price in prices)
    print(f"{engine}: {covered} of 1000")
    assert 930 <= covered <= 970
