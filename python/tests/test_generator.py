"""Settings, checkpoints, copies, children and threads."""

import copy
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import crossrand
import numpy as np
import pytest
from crossrand import Generator
from numpy.testing import assert_array_equal


def next_values(generator):
    return np.asarray(generator.normal(size=6, dtype="float32")).tolist()


def test_the_readme_value_of_cpp(device):
    values = Generator(seed=42, device=device).normal(size=1000000, dtype="float32")
    assert f"{np.asarray(values)[-1]:.5f}" == "1.68937"


def test_names_may_be_in_any_case():
    typed = Generator(" XORWOW", 3, "CPU", ordering="cuRAND-Legacy").normal(size=2, dtype="Float32")
    assert_array_equal(
        typed, Generator("xorwow", 3, ordering="curand_legacy").normal(size=2, dtype="f4")
    )


@pytest.mark.parametrize("engine", ["philox", "Philox4x32-10", "philox 4x32 10", "PHILOX4X3210"])
@pytest.mark.parametrize("ordering", ["curand_legacy", "curand-legacy", "cuRAND Legacy"])
def test_names_ignore_hyphens_underscores_and_spaces(engine, ordering):
    expected = Generator("philox4x32_10", 3, ordering="curand_legacy").save()
    assert Generator(engine, 3, "c_p u", ordering=ordering).save() == expected


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"engine": "sobol"}, ValueError, "no engine 'sobol'; choose from philox4x32_10"),
        ({"engine": 42}, TypeError, "engine must be a string"),
        ({"seed": -1}, ValueError, "seed must be an integer from 0"),
        ({"seed": [1, -1]}, ValueError, "seed must be an integer from 0"),
        ({"device": "gpu:-1"}, ValueError, "device must be"),
        ({"seed": 1.5}, TypeError, "seed must be an integer"),
        ({"device": "tpu"}, ValueError, "device must be"),
        ({"device": "gpu:999"}, (RuntimeError, ValueError), "GPU"),
        ({"engine": "mtgp32", "offset": 1}, TypeError, "no offset"),
        ({"engine": "alfg", "ordering": "curand"}, ValueError, "alfg has no ordering 'curand'"),
        ({"dimensions": 2}, TypeError, "no dimensions"),
        ({"engine": "sobol32", "dimensions": 0}, ValueError, "1 to 21201"),
        ({"engine": "lfsr113", "seed_words": [1]}, ValueError, "4 seed words"),
        ({"seed": 1, "seed_words": [1]}, ValueError, "not both"),
        ({"stream": "default"}, TypeError, "stream"),
    ],
)
def test_bad_settings_are_named(options, error, message):
    with pytest.raises(error, match=message):
        Generator(**options)


def test_an_unseeded_generator_tells_its_seed():
    first = Generator()
    assert first.seed != Generator().seed
    assert next_values(first) == next_values(Generator(seed=first.seed))


def test_seed_words_and_offset_give_numpys_state(device):
    theirs = np.random.PCG64DXSM(2**100)
    state = theirs.state["state"]
    words = [
        state[part] >> shift & 0xFFFFFFFF for part in ("state", "inc") for shift in (0, 32, 64, 96)
    ]
    ours = Generator("pcg64dxsm", device=device, seed_words=words, offset=10**15)
    assert ours.seed is None and ours.copy().seed is None
    assert_array_equal(np.asarray(ours.bits(5, "uint64")), theirs.advance(10**15).random_raw(5))


@pytest.mark.parametrize("engine", crossrand.ENGINES)
def test_every_kind_of_copy_goes_on_alike(make, engine, tmp_path):
    original = make(engine, dimensions=3 if "sobol" in engine else 1)
    original.normal(size=3, dtype="float32")
    loaded = Generator(engine)
    loaded.load(original.save(tmp_path / "saved"))
    copies = [
        copy.copy(original),
        copy.deepcopy(original),
        pickle.loads(pickle.dumps(original)),
        original.copy("cpu"),
        Generator.restore(tmp_path / "saved", original.device),
        loaded,
    ]
    expected = next_values(original)
    for twin in copies:
        assert (twin.engine, twin.seed, twin.dimensions) == (engine, 3, original.dimensions)
        assert next_values(twin) == expected


def test_checkpoints_of_cpp_load_and_save_unchanged(device, repository):
    paths = list((repository / "test/vectors/checkpoints-1").iterdir())
    assert paths
    for path in paths:
        assert Generator.restore(path, device).save() == path.read_bytes()


def test_bad_checkpoints_are_refused(make, refuses, tmp_path):
    saved = make().save()
    refuses(make(), lambda g: g.load(saved[:-1]), ValueError, "checkpoint")
    refuses(make("xorwow"), lambda g: g.load(saved), TypeError, "checkpoint is of philox")
    refuses(make(), lambda g: g.load(tmp_path / "absent"), FileNotFoundError, "absent")
    refuses(make(), lambda g: g.save(tmp_path / "absent" / "file"), OSError, "cannot write")


@pytest.mark.parametrize("engine", ["philox4x32_10", "mrg32k3a", "mrg31k3p", "lfsr113", "mtgp32"])
def test_children_are_independent(make, engine):
    parent = make(engine)
    family = [parent, *parent.spawn(4), *parent.spawn(4)]
    family += family[1].spawn(3)
    values = np.array([np.asarray(member.random(4000)) for member in family])
    assert np.abs(np.corrcoef(values) - np.eye(len(family))).max() < 0.07
    # Seeds s, s + 1 and s + 2 of an MRG give values whose second difference is a whole number.
    curve = values[1] - 2 * values[2] + values[3]
    assert np.mean(np.abs(curve - curve.round()) < 0.01) < 0.05


def test_children_repeat_and_keep_the_settings(make):
    parent = make("xorwow", ordering="curand")
    parent.spawn(2)
    parent.load(parent.save())
    twins = [pickle.loads(pickle.dumps(parent)), parent.copy(), parent]
    seed = int(np.random.SeedSequence(3).spawn(3)[2].generate_state(1, np.uint64)[0])
    for twin in twins:
        assert next_values(twin.spawn(1)[0]) == next_values(
            Generator("xorwow", seed, ordering="curand")
        )


def test_only_scrambled_sobol_spawns(make, refuses):
    refuses(make("sobol32"), lambda g: g.spawn(1), TypeError, "scrambled_sobol32")
    first, second = make("scrambled_sobol32", dimensions=2).spawn(2)
    assert first.dimensions == 2
    assert next_values(first) != next_values(second)


def test_threads_share_out_one_stream(make):
    shared = make("xorwow")
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda _: np.asarray(shared.bits(5000)).tobytes(), range(200)))
    assert sorted(rows) == sorted(
        row.tobytes() for row in np.asarray(make("xorwow").bits((200, 5000)))
    )


def test_another_thread_runs_during_a_fill():
    generator, values = Generator(seed=3, workers=1), np.zeros(1 << 22)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        # Only with the GIL released can this thread see a fill that has begun and not ended.
        for _ in range(50):
            values[[0, -1]] = 0
            filler = threading.Thread(target=lambda: generator.positive_uniform(out=values))
            filler.start()
            while filler.is_alive():
                if values[0] != 0 and values[-1] == 0:
                    filler.join()
                    return
    finally:
        sys.setswitchinterval(interval)
    pytest.fail("no fill was seen half done")


@pytest.mark.parametrize("engine", ["xorwow", "mtgp32", "mt19937", "scrambled_sobol64"])
def test_copies_that_share_a_state_go_their_own_ways(engine):
    def used():
        generator = Generator(engine, 3)
        generator.normal(size=300_001, dtype="float32")
        return generator

    original, expected = used(), used().normal(size=200_000, dtype="float32")
    first = original.copy()
    second = first.copy()
    for generator in (first, original, second.copy(), second):
        assert_array_equal(generator.normal(size=200_000, dtype="float32"), expected)
    assert first.save() == original.save()


@pytest.mark.parametrize(
    ("engine", "options"),
    [
        ("mrg32k3a", {"ordering": "curand_legacy", "offset": 7}),
        ("philox4x32_10", {"ordering": "curand", "offset": 7}),
        ("scrambled_sobol32", {"dimensions": 3, "offset": 5}),
    ],
)
def test_a_child_has_its_parents_settings_and_not_its_position(make, device, engine, options):
    parent = make(engine, **options)
    parent.bits(999)
    child = parent.spawn(1)[0]
    expected = Generator(engine, child.seed, **options)
    assert (child.device, child.dimensions) == (parent.device, parent.dimensions)
    assert_array_equal(np.asarray(child.bits(99)), expected.bits(99))
