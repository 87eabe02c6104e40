"""Shape and dtype inference, as a graph calls them."""

import numpy as np
import pytest

from opwright.run import Desc, Refused

pytestmark = pytest.mark.socs("ascend910b")


@pytest.mark.parametrize(
    ("shape", "tag", "size", "wanted"),
    [
        ((2, 3, 4, 5), "NCHW", [8, 9], (2, 3, 8, 9)),
        ((2, 3, 4, 5), "NHWC", [8, 9], (2, 8, 9, 5)),
        ((2, 3, 4, 5), "ND", [8, 9], (2, 8, 9, 5)),
        ((2, 3, 4), "NCL", [8], (2, 8, 4)),
        ((-1, 3, -1, -1), "NCHW", [8, 9], (-1, 3, 8, 9)),
        ((-2,), "ND", [8, 9], (-2,)),
    ],
)
def test_nearest(runner, shape, tag, size, wanted):
    (y,) = runner.infer("UpsampleNearest", [Desc(shape, "uint8", tag)], {"output_size": size})
    assert (y.shape, y.dtype) == (wanted, "uint8")


@pytest.mark.parametrize(
    ("shape", "size", "message"),
    [((2, 3), [8], "rank 3"), ((2, 3, 4, 5), [8], "has 4 and 1"), ((2, 3, 4), [0], "is 0")],
)
def test_nearest_refusals(runner, shape, size, message):
    with pytest.raises(Refused, match=message):
        runner.infer("UpsampleNearest", [Desc(shape, "uint8")], {"output_size": size})


@pytest.mark.parametrize(
    ("tag", "size", "wanted"),
    [
        ("ND", np.array([8, 9], np.int32), (2, 3, 8, 9)),
        ("NHWC", np.array([8, 9], np.int32), (2, 8, 9, 5)),
        ("NCHW", Desc((2,), "int32"), (2, 3, -1, -1)),
    ],
)
def test_bilinear(runner, tag, size, wanted):
    (y,) = runner.infer("UpsampleBilinear2d", [Desc((2, 3, 4, 5), "bfloat16", tag), size])
    assert (y.shape, y.dtype) == (wanted, "bfloat16")


def test_bilinear_refuses_a_third_size(runner):
    with pytest.raises(Refused, match="has 4 and 3"):
        runner.infer("UpsampleBilinear2d", [Desc((2, 3, 4, 5), "float32"), np.array([8, 9, 1], np.int32)])
