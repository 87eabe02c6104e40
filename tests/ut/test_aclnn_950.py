"""On Ascend 950 the Exact interfaces hand their work to other operators of ops-cv. Doubles record those calls."""

import ast
from pathlib import Path

import pytest

from opwright import run
from opwright.run import Desc

DOUBLES = run.Doubles(sources=(), include_dirs=(Path(__file__).parent / "doubles",))
RESIZE, EXACT_3D = "ResizeNearestNeighborV2", "UpsampleNearestExact3d"


@pytest.fixture
def call(project):
    def first_phase(x, size, y, tag, dtype="float16", scales=(0.0, 0.0), doubles=DOUBLES):
        arguments = (Desc(x, dtype, tag), size, *scales[: len(size)], Desc(y, dtype, tag))
        device = run.runner(project, "ascend950", "sim", doubles)
        result = device.aclnn(f"aclnnUpsampleNearestExact{len(size)}d", *arguments)
        return result, [ast.literal_eval(line[5:]) for line in result.output.splitlines() if line.startswith("CALL ")]

    return first_phase


@pytest.mark.parametrize("dtype", ["float32", "float16", "bfloat16"])
def test_2d_passes_factors_and_not_steps(call, dtype):
    result, calls = call((1, 2, 3, 4), [6, 16], (1, 2, 6, 16), "NCHW", dtype, (2.0, 4.0))
    assert (result.status, calls) == (0, [(RESIZE, "NCHW", [1, 2, 3, 4], [1, 2, 6, 16], [2, 4], "half-pixel")])


def test_2d_keeps_channels_last(call):
    result, calls = call((1, 3, 4, 2), [6, 16], (1, 6, 16, 2), "NHWC", scales=(-1.0, 0.0))
    assert (result.status, calls) == (0, [(RESIZE, "NHWC", [1, 3, 4, 2], [1, 6, 16, 2], [0, 0], "half-pixel")])


@pytest.mark.parametrize("tag", ["NCL", "ND"])
def test_1d_is_an_image_of_one_row(call, tag):
    result, calls = call((2, 3, 4), [8], (2, 3, 8), tag, scales=(2.0,))
    assert (result.status, calls) == (0, [(RESIZE, "NCHW", [2, 3, 1, 4], [2, 3, 1, 8], [1, 2], "half-pixel")])


def test_one_window_of_shapes_goes_to_the_3d_operator(call):
    result, calls = call((1, 17, 740, 750), [5920, 4875], (1, 17, 5920, 4875), "NCHW", scales=(8.0, 6.5))
    assert result.status == 0
    assert calls == [(EXACT_3D, "NCDHW", [1, 17, 1, 740, 750], [1, 17, 1, 5920, 4875], [1, 8, 6.5], "")]


@pytest.mark.parametrize(
    ("x", "size"),
    [
        ((1, 16, 740, 750), [5920, 4875]),
        ((1, 17, 739, 750), [5900, 4875]),
        ((1, 17, 740, 751), [5920, 4900]),
        ((1, 17, 740, 750), [5921, 4875]),
        ((1, 17, 740, 750), [5920, 4874]),
    ],
)
def test_just_outside_that_window_does_not(call, x, size):
    assert [name for name, *_ in call(x, size, (*x[:2], *size), "NCHW")[1]] == [RESIZE]


@pytest.mark.parametrize(
    ("x", "size", "y", "tag"), [((1, 1, 2), [4], (1, 1, 4), "NCL"), ((1, 1, 2, 2), [4, 4], (1, 1, 4, 4), "NCHW")]
)
def test_uint8_is_refused_before_any_call(call, x, size, y, tag):
    result, calls = call(x, size, y, tag, "uint8")
    assert (result.status, calls) == (161002, [])
    assert "ascend950" in result.message


def test_outside_ops_cv_the_missing_operator_is_named(call):
    result, _ = call((1, 1, 2), [4], (1, 1, 4), "NCL", doubles=None)
    assert result.status == 561103 and RESIZE in result.message
