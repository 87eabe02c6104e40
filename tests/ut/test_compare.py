"""`invoke compare`: each cause is found in a dump that has it planted."""

import numpy as np
import pytest
from invoke import Context, Exit
from PIL import Image

from opwright import dtypes
from upsample import interpolate
from upsample.tasks.compare import compare

BFLOAT16 = dtypes.find("bfloat16").numpy
X = np.random.default_rng(0).uniform(-1, 1, (2, 3, 13, 17)).astype(np.float32)
SIZE = (30, 41)


def resize(x=X, size=SIZE, **settings):
    return interpolate(x, size, **{"mode": "bilinear", **settings}, backend="reference")


def sample(x, position_of):
    """A bilinear resize that shares nothing with the reference. Taps outside the input read zero."""
    for axis, size in zip((2, 3), SIZE, strict=True):
        position = position_of(np.arange(size), x.shape[axis], size).astype(np.float64)
        weights = np.maximum(1 - np.abs(position[:, None] - np.arange(x.shape[axis])), 0)
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ weights.T, -1, axis)
    return x.astype(np.float32)


def centres_in(dtype):
    def position_of(index, extent, size):
        half = dtype.type(0.5)
        position = (index.astype(dtype) + half) * dtype.type(extent / size) - half
        return position.astype(np.float64).clip(0, extent - 1)

    return position_of


@pytest.fixture
def run(tmp_path, capsys):
    def call(actual, x=X, mode="bilinear", **flags):
        for name, value in {"input": x, "actual": actual, **flags}.items():
            if isinstance(value, np.ndarray):
                np.save(tmp_path / f"{name}.npy", value)
                value = tmp_path / f"{name}.npy"
            flags[name] = value if isinstance(value, bool) else str(value)
        try:
            compare(Context(), mode=mode, **flags)
        except Exit as stop:
            return stop.code, capsys.readouterr().out + (stop.message or "")
        return 0, capsys.readouterr().out

    return call


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
def test_a_right_dump_passes_and_records_versions(run, dtype):
    x = X.astype(dtypes.find(dtype).numpy)
    status, text = run(resize(x), x)
    assert status == 0
    assert "PASS, 0 of 7380" in text and "\ncause: none\n" in text
    assert all(word in text for word in ("opwright", "CANN", "compiler", "torch", "second-hand"))


def test_a_half_precision_dump_of_a_float32_input_passes(run):
    assert run(resize(X.astype(np.float16)))[0] == 0
    assert run(resize().astype(np.float16))[0] == 0


NHWC = X.transpose(0, 2, 3, 1)
PLANTED = {
    "corners on": ("align_corners", lambda: resize(align_corners=True), {}),
    "corners off": ("align_corners", resize, {"align_corners": True}),
    "no half pixel": ("align_corners", lambda: sample(X, lambda i, n, m: np.minimum(i * n / m, n - 1)), {}),
    "nearest for bilinear": ("mode", lambda: resize(mode="nearest"), {}),
    "plain for exact": ("mode", lambda: resize(mode="nearest"), {"mode": "nearest-exact"}),
    "bilinear for nearest": ("mode", lambda: resize(align_corners=True), {"mode": "nearest"}),
    "scale dropped": ("scale", lambda: resize(size=(22, 28)), {"scale": "1.7"}),
    "scale not told": ("scale", lambda: resize(size=None, scale_factor=1.7), {}),
    "two scales not told": ("scale", lambda: resize(size=None, scale_factor=(1.5, 2.3)), {}),
    "scale inverted": ("scale", lambda: resize(size=(26, 34), scale_factor=0.5), {"scale": "2"}),
    "size rounded up": ("scale", lambda: resize(size=(23, 29), scale_factor=1.7), {"scale": "1.7"}),
    "output transposed": ("layout", lambda: resize(NHWC, format="NHWC"), {}),
    "output in the other order": ("layout", lambda: resize(NHWC, format="NHWC").reshape(2, 3, *SIZE), {}),
    "memory misread": ("layout", lambda: resize(X.reshape(NHWC.shape), format="NHWC").reshape(2, 3, *SIZE), {}),
    "wrong axes": ("layout", lambda: resize(format="NHWC"), {}),
    "NHWC misread": (
        "layout",
        lambda: resize(NHWC.reshape(X.shape)).reshape(2, *SIZE, 3),
        {"x": NHWC, "format": "NHWC"},
    ),
    "float16 coordinates": ("coordinates", lambda: sample(X, centres_in(np.dtype(np.float16))), {}),
    "bfloat16 coordinates": ("coordinates", lambda: sample(X, centres_in(BFLOAT16)), {}),
    "zero padding": ("border", lambda: sample(X, lambda i, n, m: (i + 0.5) * n / m - 0.5), {}),
    "other input": ("input", lambda: resize(X * 1.01), {"actual_input": X * 1.01}),
    "same input": ("mode", lambda: resize(mode="nearest"), {"actual_input": X}),
    "noise": ("none", lambda: resize(X[::-1]), {}),
}


@pytest.mark.parametrize("name", PLANTED)
def test_the_planted_cause_is_named(run, name):
    cause, dump, flags = PLANTED[name]
    status, text = run(dump(), **flags)
    assert status == 1
    assert f"\ncause: {cause}\n  " in text


def test_outliers_are_counted_and_placed(run):
    y = resize()
    y[1, 2, 10, 20] += 3
    y[0, 0, 5, 5:7] += 1
    y[0, 1, 20, 9] = np.nan
    _, text = run(y)
    assert "FAIL, 4 of 7380" in text and "no wrong neighbour): 2" in text
    assert text.index("[0, 1, 20, 9]: nan") < text.index("[1, 2, 10, 20]") < text.index("[0, 0, 5, ")


def test_the_two_verdicts_can_differ(run):
    mask = np.arange(64, dtype=np.uint8).reshape(1, 1, 8, 8)
    status, text = run(resize(mask, mode="nearest") + 1, mask, "nearest")
    assert status == 1
    assert "(bit for bit): FAIL" in text and "(second-hand figures): PASS" in text


def test_raw_dumps_and_the_heat_map(run, tmp_path):
    pytest.importorskip("matplotlib")
    x = X.astype(BFLOAT16)
    x.tofile(tmp_path / "x.bin")
    resize(x, align_corners=True).tofile(tmp_path / "y.bin")
    flags = {"dtype": "bf16", "input_shape": "2x3x13x17", "size": "30,41", "heatmap": tmp_path / "热 图.png"}
    status, text = run(tmp_path / "y.bin", tmp_path / "x.bin", **flags)
    assert (status, "cause: align_corners" in text) == (1, True)
    with Image.open(tmp_path / "热 图.png") as picture:
        assert len(picture.getcolors(1 << 24)) > 100


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({}, "give its shape and dtype"),
        ({"actual_shape": "2,3,30,41"}, "has 10 bytes, but float32 of shape [2, 3, 30, 41] takes 29520"),
        ({"size": "big"}, "--size takes whole numbers"),
        ({"size": "30,41", "mode": "bilinaer"}, "did you mean 'bilinear'?"),
    ],
)
def test_bad_arguments_are_explained(run, tmp_path, flags, message):
    (tmp_path / "y.bin").write_bytes(bytes(10))
    status, text = run(tmp_path / "y.bin", **flags)
    assert status == 1 and message in text


def test_unrelated_shapes_are_refused(run):
    assert "is not a resize of" in run(np.zeros((5, 7, 9, 11), np.float32))[1]
