"""crossrand.BitGenerator under numpy.random."""

import copy
import gc
import pickle

import numpy as np
import pytest
from crossrand import BitGenerator, Generator
from numpy.testing import assert_array_equal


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
