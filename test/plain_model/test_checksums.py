import pytest

from . import data
from .cases import checksum

LINES = data.checksums()


@pytest.mark.parametrize(("name", "frozen"), LINES, ids=[name for name, _ in LINES])
def test_the_pages_give_the_frozen_checksum(name, frozen):
    assert f"{checksum(name):x}" == f"{frozen:x}"


@pytest.mark.parametrize("name", ["unknown/bits32", "philox4x32_10/unknown"])
def test_a_line_that_the_pages_do_not_describe_fails(name):
    with pytest.raises(KeyError, match="unknown"):
        checksum(name)
