"""PRNG and QRNG give the values recorded from rocRAND in test/vectors."""

import json
import re

import numpy as np
import pytest
from crossrand import rocrand
from numpy.testing import assert_array_equal

CALLS = {
    "generate": ("generate", "uint32"),
    "generate_long_long": ("generate", "uint64"),
    "generate_uniform": ("uniform", "float32"),
    "generate_uniform_double": ("uniform", "float64"),
}


def generator_for(case, device):
    name = re.sub(r"(\d)x", r"\1_", case["engine"]).upper()
    options = {"offset": case["offset"], "is_host": device == "cpu"}
    if "SOBOL" in name:
        return rocrand.QRNG(getattr(rocrand.QRNG, name), case.get("dimensions"), **options)
    return rocrand.PRNG(getattr(rocrand.PRNG, name), case.get("seed"), **options)


def test_recorded_values(device, repository):
    compared = set()
    for line in (repository / "test/vectors/rocrand-3.2.jsonl").read_text().splitlines():
        case = json.loads(line)
        call = case["calls"][0] if "calls" in case else {}
        key = (case["engine"], call.get("function"), case.get("offset") != 0)
        if call.get("function") in CALLS and key not in compared and "seed_words" not in case:
            method, dtype = CALLS[call["function"]]
            values = np.empty(call["size"], dtype)
            getattr(generator_for(case, device), method)(values)
            assert_array_equal(values[call["at"]], np.array(call["values"], dtype), str(key))
            compared.add(key)
    assert len(compared) > 30


@pytest.mark.parametrize(
    ("method", "arguments", "dtype"),
    [("normal", (1, 2), "f4"), ("lognormal", (1, 2), "f8"), ("poisson", (9,), "i4")],
)
def test_every_kind_of_array_gets_the_first_values(make, method, arguments, dtype):
    expected = np.asarray(getattr(make("xorwow"), method)(*arguments, 5, dtype))
    for ary in (np.zeros(8, dtype), np.zeros(16, dtype)[::2], rocrand.empty(8, dtype)):
        getattr(rocrand.PRNG(seed=3), method)(ary, *arguments, size=5)
        assert_array_equal(np.asarray(ary)[:5], expected)
        assert isinstance(ary, rocrand.DeviceNDArray) or not ary[5:].any()


def test_settings_restart():
    first, second = np.empty(6, np.uint32), np.empty(4, np.uint32)
    generator = rocrand.PRNG(rocrand.PRNG.PHILOX4_32_10, seed=5)
    generator.generate(first)
    generator.offset = 2
    generator.generate(second)
    assert (generator.seed, generator.offset, generator.stream) == (5, 2, None)
    assert_array_equal(second, first[2:])


def test_failures_carry_a_status():
    with pytest.raises(rocrand.RocRandError, match="no engine") as caught:
        rocrand.PRNG(1234)
    assert caught.value.value == 103
    quasi = rocrand.QRNG(ndim=3)
    with pytest.raises(rocrand.RocRandError, match="multiple"):
        quasi.uniform(np.empty(4))
    with pytest.raises(rocrand.RocRandError, match="20000"):
        quasi.ndim = 0
    assert quasi.ndim == 3
    with pytest.raises(ValueError, match="room for 3"):
        quasi.uniform(np.empty(3), 6)
    with pytest.raises(TypeError, match="not int64"):
        quasi.poisson(np.empty(3, np.int64), 1)
