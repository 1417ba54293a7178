"""NumPy's seeds, the children that checkpoints remember, and what earlier releases saved."""

import copy
import json
import pickle
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from crossrand import BitGenerator, Generator
from crossrand.qmc import Sobol
from numpy.random import SeedSequence
from numpy.testing import assert_array_equal

RELEASED = Path(__file__).parent / "released"
"""Saved by commit 3e67d98, with the values that it drew next. Never write them again."""

NESTED = pytest.mark.skipif(
    np.lib.NumpyVersion(np.__version__) >= "2.5.0", reason="NumPy 2.5 refuses nested seeds"
)

HASHED = [
    2**64,
    2**300 + 1,
    [],
    [5],
    (1, 2**70),
    range(3),
    pytest.param([[1, 2], [3]], marks=NESTED),
    ["12", "0xff"],
    pytest.param(np.arange(6).reshape(2, 3), marks=NESTED),
    np.array([1, 2], np.uint32),
]


def first_word(sequence):
    return int(sequence.generate_state(1, np.uint64)[0])


def version_of(saved):
    return struct.unpack_from("<I", saved, 8)[0]


@pytest.mark.parametrize("seed", HASHED, ids=repr)
def test_other_seeds_are_hashed_as_in_numpy(seed):
    generator = Generator(seed=seed)
    assert generator.seed == first_word(SeedSequence(seed))
    for parent in (Generator.restore(generator.save()), generator):
        assert parent.spawn(1)[0].seed == first_word(SeedSequence(seed).spawn(1)[0])
    assert_array_equal(
        BitGenerator("pcg64dxsm", seed).random_raw(3), np.random.PCG64DXSM(seed).random_raw(3)
    )


@pytest.mark.parametrize("seed", [0, True, 2**64 - 1, np.uint64(2**63), np.array(5)])
def test_an_integer_under_2_to_the_64_is_the_seed_itself(seed):
    assert Generator(seed=seed).seed == seed


@pytest.mark.parametrize("kind", [np.random.RandomState, np.random.default_rng, np.random.SFC64])
def test_a_generator_of_numpys_draws_the_seed(kind):
    given = kind(1)
    first, second = (Sobol(2, rng=given).random(2) for _ in range(2))
    assert not np.any(first == second)
    assert_array_equal(Sobol(2, seed=kind(1)).random(2), first)
    assert Generator(seed=kind(1)).seed == Generator(seed=kind(1)).seed


def test_a_list_may_change_after_it_has_seeded():
    seed = [1, 2]
    generator = Generator(seed=seed)
    seed[0] = 9
    assert generator.spawn(1)[0].seed == first_word(SeedSequence([1, 2]).spawn(1)[0])


@pytest.mark.parametrize(
    "parent",
    [
        lambda: Generator(seed=3),
        lambda: Generator(seed=3).spawn(2)[1].spawn(3)[2],
        lambda: Generator(seed=SeedSequence()),
        lambda: Generator(seed=SeedSequence(0, spawn_key=(2**70, 1), pool_size=9)),
        lambda: Generator("lfsr113", seed_words=[1, 1, 1, 1]),
        lambda: Generator("pcg64dxsm", 2**99),
        lambda: Generator("mtgp32", 1).spawn(1)[0],
    ],
)
@pytest.mark.parametrize("earlier", [0, 3])
def test_a_checkpoint_keeps_the_next_children(device, tmp_path, parent, earlier):
    original = parent()
    original.spawn(earlier)
    original.random(3)
    saved, loaded = original.save(tmp_path / "saved"), Generator(original.engine)
    loaded.load(saved)
    twins = [Generator.restore(saved, device), Generator.restore(tmp_path / "saved"), loaded]
    assert [twin.save() for twin in twins] == [saved] * 3
    child = original.spawn(1)[0]
    for twin in twins:
        assert twin.spawn(1)[0].save() == child.save()


def test_format_2_is_written_only_where_needed_and_as_the_manual_says():
    for plain in (Generator(), Generator(seed=2**40), Generator("lfsr113", seed_words=[200] * 4)):
        assert version_of(plain.save()) == 1
    child = Generator(seed=2**32 + 7).spawn(6)[5]
    child.spawn(9)
    fields = struct.pack("<7I", 4, 9, 2, 1, 7, 1, 5) + Generator(seed=child.seed).save()[16:-4]
    body = b"XRANDCKP" + struct.pack("<II", 2, len(fields) + 20) + fields
    assert child.save() == body + struct.pack("<I", zlib.crc32(body))


def test_going_back_to_a_checkpoint_repeats_no_child():
    parent = Generator(seed=3).spawn(1)[0]
    saved, seeds = parent.save(), set()
    for _ in range(3):
        seeds.add(parent.spawn(1)[0].seed)
        parent.load(saved)
    assert len(seeds) == 3


@pytest.mark.parametrize("name", ["checkpoint", "child", "seed_words", "numpy_generator", "sobol"])
def test_what_a_release_saved_goes_on_as_it_did(name):
    expected = json.loads((RELEASED / "next.json").read_text())[name]
    if name == "checkpoint":
        opened = Generator.restore(RELEASED / "child.checkpoint")
    else:
        opened = pickle.loads((RELEASED / f"{name}.pickle").read_bytes())
    assert opened.random(2).ravel().tolist() == expected["values"]
    if name != "sobol":
        assert opened.spawn(1)[0].random() == expected["child"]


def test_children_of_mtgp32_never_share_a_stream(refuses):
    def child(index):
        parent = Generator("mtgp32", SeedSequence(1, n_children_spawned=index))
        return Generator.restore(parent.save()).spawn(1)[0]

    def hashed(index):
        return Generator("mtgp32", SeedSequence(1, spawn_key=(index,)))

    assert hashed(22680).bytes(16) == hashed(113608).bytes(16) == child(22680).bytes(16)
    assert child(113608).bytes(16) != child(22680).bytes(16)
    assert child(113609).seed == hashed(113609).seed
    full = Generator("mtgp32", SeedSequence(1, n_children_spawned=2**20))
    refuses(full, lambda g: g.spawn(1), ValueError, "up to 1048576 children")


class Labelled(Generator):
    __slots__ = ("slot",)

    def __init__(self, label):
        super().__init__("xorshift128", 3)
        self.label, self.slot, self.itself = [label], label, self


def test_copies_and_pickles_keep_a_subclass_and_its_attributes():
    original = Labelled("a")
    deep = [copy.deepcopy(original), pickle.loads(pickle.dumps(original))]
    shallow = [copy.copy(original), original.copy(), *original.spawn(1)]
    for twin in deep + shallow:
        assert (type(twin), twin.label, twin.slot) == (Labelled, ["a"], "a")
        assert (twin.label is original.label) == (twin in shallow)
    assert all(twin.itself is twin for twin in deep)
    assert {twin.random() for twin in deep + shallow[:2]} == {original.random()}
