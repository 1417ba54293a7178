"""The Python examples of docs/reference.md give the draws that their descriptions ask for."""

import sys
from pathlib import Path

import numpy as np
import pytest
from crossrand import _native

pytest.importorskip("tomllib")
sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))

from example_draws import Library
from generate import description, examples


@pytest.mark.parametrize("distribution", description.read_all(), ids=lambda each: each.name)
def test_example_gives_the_values_of_the_generic_c_call(distribution):
    names = {}
    exec(examples.in_python(distribution), names)
    expected = Library(_native.__file__).draw_example(distribution)
    np.testing.assert_array_equal(names["values"], expected, strict=True)
