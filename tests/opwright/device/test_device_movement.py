"""The values of copies, gathers and transposes, against NumPy."""

import numpy as np
import pytest
from device_values import BF16, BYTES, active, elements, filled, launch, run, shapes
from numpy.testing import assert_array_equal

WORDS = ("u2", "u4")


def buffers(dtype):
    """A destination and a source that have no value in common."""
    return filled([0], dtype), filled(1 + np.arange(BYTES) % (251 if np.dtype(dtype).itemsize == 1 else BYTES), dtype)


@pytest.mark.parametrize("dtype", [*WORDS, BF16])
def test_duplicate_and_copy(dtype):
    size = np.dtype(dtype).itemsize
    for shape in list(shapes(np.random.default_rng(1), size))[1:]:
        dst, a = buffers(dtype)
        duplicated, copied = run("duplicate", dst, a, scalar=0x4000, **shape), run("copy", dst, a, **shape)
        at = elements(shape, 0, size, size)
        assert_array_equal(duplicated.view(f"u{size}"), np.isin(np.arange(dst.size), at) * 0x4000)
        dst[at] = a[elements(shape, 1, size, size)]
        assert_array_equal(copied, dst)


def test_copy_in_counter_mode_moves_that_many_in_each_repeat():
    dst, a = buffers("u4")
    got = run("copy", dst, a, mode=1, form=1, count=100, repeats=3, repeat=[16, 13, 0])
    dst[:384].reshape(3, 128)[:, :100] = a[:312].reshape(3, 104)[:, :100]
    assert_array_equal(got, dst)


def test_copy_inside_ub_has_gaps():
    dst, a = buffers("u4")
    got = run("move", dst, a, count=2, repeats=3, repeat=[1, 3, 0])
    dst[:72].reshape(3, 24)[:, :16] = a[:120].reshape(3, 40)[:, :16]
    assert_array_equal(got, dst)


@pytest.mark.parametrize(("mode", "fill"), [(0, -1), (1, -2)])
def test_padded_load_fills_each_burst_to_whole_blocks(mode, fill):
    dst, a = buffers("i2")
    got = run("padded_load", dst, a, mode=mode, count=30, repeats=3, block=[2, 1, 0], repeat=[1, 6, 0])
    slots = dst[:144].reshape(3, 48)
    slots[:, :32] = fill
    slots[:, 2:17] = a[3:57].reshape(3, 18)[:, :15]
    assert_array_equal(got, dst)


@pytest.mark.parametrize(("mode", "rule"), list(enumerate([lambda old, new: new, np.add, np.maximum, np.minimum])))
def test_store_writes_only_its_bytes(mode, rule):
    dst, a = filled([40], "i2"), buffers("i2")[1]
    got = run("exact_store", dst, a, mode=mode, count=30, repeats=3, repeat=[6, 1, 0])
    dst[3:57].reshape(3, 18)[:, :15] = rule(40, a[:96].reshape(3, 32)[:, :15])
    assert_array_equal(got, dst)


@pytest.mark.parametrize("dtype", WORDS)
def test_gather(dtype):
    rng = np.random.default_rng(2)
    size = np.dtype(dtype).itemsize
    for shape in shapes(rng, size):
        dst, a = buffers(dtype)
        picks = rng.integers(0, a.size - 3, 4096)
        got = run("gather", dst, a, filled(picks * size, "u4"), scalar=3 * size, **shape)
        repeat, lane = active(shape, size)
        dst[elements({**shape, "block": [1]}, 0, size, size)] = a[3 + picks[repeat * 256 // size + lane]]
        assert_array_equal(got, dst)


@pytest.mark.parametrize("dtype", WORDS)
def test_gatherb_and_brcb_fill_blocks(dtype):
    dst, a = buffers(dtype)
    picks = np.random.default_rng(3).integers(0, 512, 24)
    targets = (np.arange(3)[:, None] * 17 + np.arange(8) * 2).ravel()
    for kernel, blocks in (("gatherb", a.reshape(512, -1)[picks]), ("brcb", a[:24, None])):
        expected = dst.copy().reshape(512, -1)
        expected[targets] = blocks
        assert_array_equal(
            run(kernel, dst, a, filled(picks * 32, "u4"), repeats=3, block=2, repeat=17), expected.ravel()
        )


@pytest.mark.parametrize(
    ("pattern", "kept"), list(enumerate([(0, 2), (1, 2), (0, 4), (1, 4), (2, 4), (3, 4), (0, 1)], 1))
)
def test_gather_mask_with_a_fixed_pattern(pattern, kept):
    dst, a = buffers("u2")
    outcome = launch("gather_mask", dst, a, mode=pattern, repeats=2)
    expected = a[kept[0] : 256 : kept[1]]
    assert outcome.report["printed"] == str(expected.size)
    assert_array_equal(outcome.outputs["dst"][: expected.size + 1], [*expected, 0])


def test_gather_mask_with_a_bit_tensor_in_counter_mode():
    dst, a = buffers("u4")
    bits = np.random.default_rng(4).integers(0, 2**32, 4096, dtype="u4")
    outcome = launch("gather_mask", dst, a, bits, count=70, repeats=2, repeat=[0, 4, 1])
    chosen = np.unpackbits(bits.view("u1"), bitorder="little").astype(bool)
    expected = [*a[:70][chosen[:70]], *a[32:102][chosen[256:326]]]
    assert outcome.report["printed"] == str(len(expected))
    assert_array_equal(outcome.outputs["dst"][: len(expected)], expected)


def test_transpose_of_one_tile():
    dst, a = buffers("u2")
    assert_array_equal(run("transpose", dst, a)[:257], [*a[:256].reshape(16, 16).T.ravel(), 0])


@pytest.mark.parametrize("dtype", ["u1", *WORDS])
def test_transpose_between_layouts(dtype):
    dst, a = buffers(dtype)
    for mode, shape in ((1, (2, 3, 64)), (2, (2, 64, 3))):
        got = run("transpose", dst, a, mode=mode, block=[2, 3, 4], count=16)
        assert_array_equal(got[:384], a[:384].reshape(shape).swapaxes(1, 2).ravel())


@pytest.mark.parametrize(("dtype", "halves"), [("u2", 0), ("u4", 0), ("u1", 1), ("u1", 2)])
@pytest.mark.parametrize("repeats", [1, 3])
def test_trans_data_to_5hd(dtype, halves, repeats):
    dst, a = buffers(dtype)
    got = run("to_5hd", dst, a, mode=halves, repeats=repeats, block=[1, 4, 0], repeat=[16, 1, 0])
    width = min(16, 32 // a.itemsize)
    read, written = (slice(16 * high, 16 * high + width) for high in divmod(halves, 2))
    # A single repeat starts one stride in.
    for step in range(3) if repeats == 3 else [1]:
        rows = a.reshape(512, -1)[step : step + 64 : 4, read]
        dst.reshape(512, -1)[16 * step : 16 * step + 16, written] = rows.T.reshape(16, width)
    assert_array_equal(got, dst)
