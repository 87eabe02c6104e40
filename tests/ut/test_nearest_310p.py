"""The kernel for chips that write GM only in whole blocks. The simulator fails any store that changes a neighbour."""

import numpy as np
import pytest

from opwright.run import Desc, Options, Refused, Tensor
from upsample import calls, reference
from upsample.request import Request

pytestmark = pytest.mark.socs("ascend310p", "kirinx90", "kirin9030")
WHOLE_BLOCKS = 1100


def check(runner, shape, size, dtype, format="NHWC", mode="nearest-exact", scale=None, auto_sync=False):
    # Random bits hold NaN payloads and subnormals, and the first value is -0.
    x = np.random.default_rng(0).integers(0, 256, (*shape, np.dtype(dtype).itemsize), np.uint8).view(dtype)[..., 0]
    x.flat[0] = -0.0
    request = Request.parse(shape, size, scale, mode, False, format)
    outcome = calls.run(runner, x, request, Options(auto_sync=auto_sync))
    assert outcome.output.tobytes() == reference.resize(x, request).tobytes(), request
    return outcome


@pytest.mark.parametrize("dtype", ["float16", "float32"])
def test_every_output_length_around_the_first_blocks(runner, dtype):
    for length in range(1, 36):
        check(runner, (1, 3, 1), [length], dtype, "NLC", auto_sync=length % 2 == 0)


@pytest.mark.parametrize("dtype", ["float16", "float32"])
@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ((700, 2, 3, 1), (3, 5)),  # rows shorter than a block
        ((1, 2, 9001, 1), (3, 20011)),  # a row of several pieces and tiles
        ((1, 1, 200003, 1), (1, 37)),  # a source row larger than the window
        ((1, 2, 3, 40009), (3, 2)),  # a pixel larger than the window
        ((2, 300, 301, 3), (7, 299)),  # rows too far apart to read ahead
    ],
)
def test_shapes_past_each_buffer(runner, shape, size, dtype):
    check(runner, shape, size, dtype)


def test_random_shapes(runner):
    rng = np.random.default_rng(310)
    for index in range(60):
        format = ("NCHW", "NHWC", "NCL", "NLC")[index % 4]
        axes = len(format) - 2
        scale = rng.uniform(0.2, 5, axes) if rng.random() < 0.4 else None
        mode, dtype = rng.choice(["nearest", "nearest-exact"]), rng.choice(["float16", "float32"])
        check(runner, (2, *rng.integers(1, 24, axes + 1)), rng.integers(1, 70, axes), dtype, format, mode, scale)


def test_all_cores_work_and_no_time_is_claimed(runner):
    if runner.backend != "sim":
        pytest.skip("it reads the simulator's report")
    (launch,) = check(runner, (1, 40, 40, 3), (90, 90), "float16").launches
    assert (launch["tiling_key"], launch["blocks"], launch["us"]) == (WHOLE_BLOCKS, runner.chip.vector_cores, None)


def test_the_plan_follows_the_platform(runner):
    x, attrs = np.arange(3000, dtype=np.float32).reshape(1, 1000, 3), {"output_size": [2000]}
    result = runner.launch("UpsampleNearest", [Tensor(x)], attrs=attrs, cores=1, ub_bytes=24 * 1024)
    np.testing.assert_array_equal(result.outputs[0], x.repeat(2, 1))
    assert runner.tiling("UpsampleNearest", [Desc(x.shape, "float32")], attrs=attrs, cores=3).blocks == 3
    with pytest.raises(Refused, match="4096 bytes of UB"):
        runner.tiling("UpsampleNearest", [Desc(x.shape, "float32")], attrs=attrs, ub_bytes=4096)
