"""UpsampleBilinear2d's tiling: its case table, its messages, and what holds for any shape."""

import math
import random
import re
from pathlib import Path

import pytest
from cases.upsample_bilinear2d_tiling import BANDS, COPY, TABLE

from opwright import spec
from opwright.cases import fields, run_case
from opwright.run import Desc, Refused

OP = "UpsampleBilinear2d"
PROJECT = spec.load(Path(__file__).parents[2])
pytestmark = pytest.mark.socs(*(soc for soc in PROJECT.soc_names if PROJECT.operator(OP).on(soc)))

SIZE = Desc((2,), "int32")
X = Desc((2, 3, 8, 8), "float32", "NCHW")
UB_END = "ubEnds[upsample::bilinear::TILES]"


@pytest.mark.parametrize("case", TABLE.cases, ids=lambda case: case.name)
def test_table(runner, case):
    run_case(TABLE, case, runner)


def y(shape, dtype="float32"):
    return Desc(shape, dtype, "NCHW")


@pytest.mark.parametrize(
    ("inputs", "output", "attrs", "message"),
    [
        ([y((3, 8, 8)), SIZE], y((2, 3, 9, 9)), {}, "x must have rank 4, but has rank 3"),
        ([X, SIZE], y((2, 3, 9, 9, 1)), {}, "y must have rank 4, but has rank 5"),
        ([y(X.shape, "uint8"), SIZE], y((2, 3, 9, 9), "uint8"), {}, "x must be float32, float16 or bfloat16"),
        ([X, SIZE], y((2, 3, 9, 9), "float16"), {}, "y must have the dtype of x"),
        ([y((2, 0, 8, 8)), SIZE], y((2, 0, 9, 9)), {}, "but has N = 2 and C = 0"),
        ([y((-1, 3, 8, 8)), SIZE], y((-1, 3, 9, 9)), {}, "but has N = -1"),
        ([y((2, 3, 0, 8)), SIZE], y((2, 3, 9, 9)), {}, "of x must be 1 to 2^24, but are 0 and 8"),
        ([X, SIZE], y((2, 3, 9, 2**24 + 1)), {}, "of y must be 1 to 2^24, but are 9 and 16777217"),
        ([X, SIZE], y((1, 3, 9, 9)), {}, "y must keep N = 2 and C = 3, but has 1 and 3"),
        ([y((2**20, 2**20, 2, 2)), SIZE], y((2**20, 2**20, 2**24, 2**24)), {}, "y has more than 2^58 elements"),
        ([X, Desc((3,), "int32")], y((2, 3, 9, 9)), {}, "size must hold two int32 values"),
        ([X, Desc((2,), "int64")], y((2, 3, 9, 9)), {}, "size must hold two int32 values"),
        ([X, SIZE], y((2, 3, 9, 9)), {"scales": [0.5]}, "two steps, but holds 1"),
    ],
)
def test_a_refusal_names_its_cause(runner, inputs, output, attrs, message):
    with pytest.raises(Refused, match=re.escape(message)):
        runner.tiling(OP, inputs, [output], attrs)


def test_steps_that_mean_none(runner):
    def data(attrs):
        return runner.tiling(OP, [X, SIZE], [y((2, 3, 5, 19))], attrs).data

    for scales in ([], [0.0, 0.0], [-2.0, -math.inf], [math.nan, -0.0]):
        assert data({"scales": scales}) == data({})
    assert data({"scales": [math.inf, 0.0]}) != data({})


def test_any_shape_gets_a_plan_that_fits(runner, project):
    struct = fields.tiling_struct(project.root, project.operator(OP))
    names = (UB_END, "chunkRows", "tileRows", "stripWidth")
    rng = random.Random(11)
    keys = set()
    for _ in range(300):
        limit = rng.choice([2**6, 2**12, 2**24])
        h, w, out_h, out_w = (round(limit ** rng.random()) for _ in range(4))
        batch, channels = (
            round(32 ** rng.random()),
            round(min(2**53 // max(h * w, out_h * out_w), limit) ** rng.random()),
        )
        dtype, format = rng.choice(["float32", "float16"]), rng.choice(["NCHW", "NHWC"])
        x, out = (
            Desc((batch, channels, *size) if format == "NCHW" else (batch, *size, channels), dtype, format)
            for size in ((h, w), (out_h, out_w))
        )
        attrs = {"scales": [rng.choice([0.0, 0.0, 10 ** rng.uniform(-38, 38)]) for _ in "hw"]}
        cores, ub_bytes = rng.choice([1, 40, 48]), rng.choice([32 * 1024, 192 * 1024])
        tiling = runner.tiling(OP, [x, SIZE], [out], attrs, cores=cores, ub_bytes=ub_bytes)
        data = {name: int(value) for name, value in fields.read_fields(struct, names, tiling.data).items()}
        keys.add(tiling.key)
        assert 1 <= tiling.blocks <= cores, (x, out)
        assert 32 * data[UB_END] <= ub_bytes, (x, out)
        unset = {name for name, value in data.items() if value == 0}
        assert tiling.key == COPY or unset == ({"chunkRows", "stripWidth"} if tiling.key == BANDS else set()), (x, out)
        if math.prod(out.shape) > 2**24:
            assert tiling.blocks == cores, (x, out)
    assert keys >= {2, 3, 4, 5, 6, 8}
