"""crossrand.BitGenerator under numpy.random."""

import copy
import gc
import pickle

import numpy as np
import pytest
from crossrand import BitGenerator, Generator
from numpy.testing import assert_array_equal
from scipy.stats import qmc
from sklearn.base import clone
from sklearn.random_projection import GaussianRandomProjection


def mixed_draws(generator):
    return np.concatenate(
        [
            generator.random(701, np.float32),
            generator.normal(size=1500),
            generator.integers(1000, size=3, dtype=np.int32),
            generator.dirichlet([1, 2, 3]),
            generator.bit_generator.random_raw(3) % 1000,
        ]
    )


def test_pcg64dxsm_is_numpys_in_every_kind_of_draw():
    ours = np.random.Generator(BitGenerator("pcg64dxsm", 7))
    gc.collect()
    assert_array_equal(mixed_draws(ours), mixed_draws(np.random.Generator(np.random.PCG64DXSM(7))))


@pytest.mark.parametrize(
    ("engine", "ordering"), [("philox4x32_10", "default"), ("xorwow", "curand")]
)
def test_words_are_the_engines(engine, ordering):
    words = Generator(engine, 7, ordering=ordering).bits(5000).view(np.uint64)
    assert_array_equal(BitGenerator(engine, 7, ordering=ordering).random_raw(2500), words)


def test_pickles_copies_and_states_go_on_alike():
    original = np.random.default_rng(BitGenerator(seed=7))
    original.random(3, np.float32)
    assigned = np.random.default_rng(BitGenerator())
    assigned.bit_generator.state = original.bit_generator.state
    twins = [pickle.loads(pickle.dumps(original)), copy.deepcopy(original), assigned]
    expected = mixed_draws(original)
    for twin in twins:
        assert_array_equal(mixed_draws(twin), expected)


def test_children_differ_and_keep_the_engine():
    parent = np.random.default_rng(BitGenerator("mrg32k3a", 7))
    children = parent.spawn(2) + pickle.loads(pickle.dumps(parent)).spawn(2)
    assert len({child.random() for child in children}) == 4
    assert Generator.restore(children[0].bit_generator.state["checkpoint"]).engine == "mrg32k3a"


def test_unfit_engines_and_states_are_refused():
    for engine in ("sobol32", "mrg31k3p"):
        with pytest.raises(ValueError, match="32 random bits"):
            BitGenerator(engine)
    with pytest.raises(ValueError, match="not that of"):
        BitGenerator().state = np.random.PCG64(1).state


@pytest.mark.parametrize(
    ("engine", "ordering"), [("philox", "default"), ("mt19937", "default"), ("philox", "curand")]
)
def test_its_type_and_a_seed_make_another_of_the_same_engine(engine, ordering):
    kind = pickle.loads(pickle.dumps(type(BitGenerator(engine, 1, ordering=ordering))))
    for seed in (7, [1, 2], np.random.SeedSequence(7)):
        expected = BitGenerator(engine, seed, ordering=ordering).state
        assert kind(seed).state == kind(seed=seed).state == expected
    assert type(kind("gfsr"))(7).state == BitGenerator("gfsr", 7).state


@pytest.mark.parametrize("sampler", [qmc.Halton, qmc.Sobol, qmc.LatinHypercube])
def test_scipys_samplers_take_it(sampler):
    def points(seed):
        return sampler(2, rng=np.random.default_rng(BitGenerator("gfsr", seed))).random(8)

    assert_array_equal(points(1), points(1))
    assert not np.any(points(1) == points(2))


def test_a_random_state_pickles_and_scikit_learn_clones_it():
    state = np.random.RandomState(BitGenerator("gfsr", 7))
    state.standard_normal(3)  # It keeps a fourth.
    twin = pickle.loads(pickle.dumps(state))
    model = GaussianRandomProjection(2, random_state=state)
    cloned = clone(model).fit(np.eye(3)).components_
    assert_array_equal(model.fit(np.eye(3)).components_, cloned)
    assert_array_equal(twin.normal(0, 1 / np.sqrt(2), (2, 3)), cloned)


@pytest.mark.parametrize("jumps", [0, 1, 5, 2**100])
def test_pcg64dxsm_jumps_as_numpys(jumps):
    ours, theirs = BitGenerator("pcg64dxsm", 7), np.random.PCG64DXSM(7)
    for _ in range(2):
        assert_array_equal(ours.jumped(jumps).random_raw(3), theirs.jumped(jumps).random_raw(3))
        assert_array_equal(ours.random_raw(3), theirs.random_raw(3))


@pytest.mark.parametrize("engine", ["philox4x32_10", "threefry2x64_20", "xorshift128", "alfg"])
def test_jumps_add_up_from_the_next_word(engine):
    start = BitGenerator(engine, 7)
    start.random_raw(3)
    words = 0x9E3779B97F4A00 // (2 if "64" in engine else 1)
    skipped = Generator(engine, 7, offset=2 * words).bits(10).view(np.uint64)
    assert_array_equal(start.jumped(2).random_raw(2), skipped[3:])
    assert start.jumped(400).jumped(300).random_raw() == start.jumped(700).random_raw()
    assert start.jumped().spawn(1)[0].random_raw() != start.spawn(1)[0].random_raw()
    assert start.jumped(0).random_raw() == start.random_raw()


def test_impossible_jumps_are_refused():
    with pytest.raises(TypeError, match="use spawn"):
        BitGenerator("mtgp32").jumped()
    with pytest.raises(ValueError, match="jumps must be from 0"):
        BitGenerator().jumped(2**24)


class Labelled(BitGenerator):
    def __init__(self, label):
        super().__init__("gfsr", 7)
        self.label = [label]


def test_a_subclass_and_its_attributes_are_kept():
    original = Labelled("a")
    original.random_raw(3)
    twins = [copy.deepcopy(original), pickle.loads(pickle.dumps(original)), copy.copy(original)]
    for relative in [*twins, original.jumped(), *original.spawn(1)]:
        assert (type(relative), relative.label) == (Labelled, ["a"])
    assert twins[0].label is not original.label
    assert {twin.random_raw() for twin in twins} == {original.random_raw()}
