"""float16 and bfloat16 values that are rounded from float32 ones, and copies through DLPack."""

import ml_dtypes
import numpy as np
import pytest
from crossrand import DeviceArray, Generator, _halves, _native
from crossrand._devices import device_number
from numpy.testing import assert_array_equal

HALVES = [np.float16, ml_dtypes.bfloat16]


def test_bfloat16_rounds_as_ml_dtypes_does():
    tops = np.arange(1 << 16, dtype=np.uint32)[:, None] << 16
    floats = (tops | np.uint32([0, 0x7FFF, 0x8000, 0x8001, 0xFFFF])).view(np.float32)
    with np.errstate(invalid="ignore"):
        expected = floats.astype(ml_dtypes.bfloat16).astype(float)
    assert_array_equal(_halves.widened(_halves.rounded(floats, "bfloat16"), "bfloat16"), expected)


@pytest.mark.parametrize("method", ["normal", "standard_normal", "lognormal"])
def test_rounded_normals_are_the_float_ones(make, method):
    halves, floats = make(), make()
    drawn = np.asarray(getattr(halves, method)(size=9999, dtype="float16", rounded=True))
    expected = np.asarray(getattr(floats, method)(size=9999, dtype="float32")).astype(np.float16)
    assert_array_equal(drawn, expected, strict=True)
    assert halves.save() == floats.save()


@pytest.mark.parametrize("dtype", HALVES)
@pytest.mark.parametrize(
    "ends", [(-np.inf, np.inf), (0.1, 0.11), (-0.11, -0.1), (1e-9, 1e-3), (-2, 2), (100, 101)]
)
def test_truncated_normals_are_the_nearest_values_inside(make, dtype, ends):
    with np.errstate(invalid="ignore"):
        every = np.arange(1 << 16, dtype=np.uint16).view(dtype).astype(float)
    inside = every[np.isfinite(every) & (every >= ends[0]) & (every <= ends[1])]
    floats = np.asarray(make().truncated_normal(0, 1, *ends, 9999, "float32"))
    expected = np.clip(floats.astype(dtype).astype(float), inside.min(), inside.max())
    drawn = np.asarray(make().truncated_normal(0, 1, *ends, 9999, dtype))
    assert drawn.dtype == dtype
    assert_array_equal(drawn.astype(float), expected)


@pytest.mark.parametrize("dtype", HALVES)
def test_truncated_normals_take_arrays_and_refuse_what_the_type_lacks(make, refuses, dtype):
    values = np.asarray(make().truncated_normal(0, 1, [1, -3], [2, -2], (99, 2), dtype))
    assert np.all(np.abs(values.astype(float) - [1.5, -2.5]) <= 0.5)
    assert 1 <= make().truncated_normal(low=1, dtype=dtype) < 9
    for parameters, message in [((0, 1, 1.0001, 1.0002), "no finite value"), ((4e38,), "hold")]:
        refuses(
            make(), lambda g, p=parameters: g.truncated_normal(*p, dtype=dtype), ValueError, message
        )


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
@pytest.mark.parametrize(
    "options", [{"copy": True}, {"dl_device": (1, 0), "copy": True}, {"dl_device": (1, 0)}]
)
def test_dlpack_copies_on_the_device_or_to_the_host(make, device, dtype, options):
    original = make().normal(out=DeviceArray((2, 3), dtype, device_number(device)))
    exported = _native.View(original.__dlpack__(max_version=(1, 0), **options), 0)
    is_shared = device == "cpu" and "copy" not in options
    assert (exported.address == original._view.address) == is_shared
    assert exported.device == (_native.HOST if "dl_device" in options else original._view.device)
    assert (exported.shape, exported.dtype) == ((2, 3), dtype)
    values = bytearray(6 * original.dtype.itemsize)
    _native.copy(_native.View(values), exported)
    assert values == Generator(seed=3).normal(size=6, dtype=dtype).tobytes()
