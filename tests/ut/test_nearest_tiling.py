"""UpsampleNearest's tiling, without running a kernel."""

import random
import re

import pytest
from cases.upsample_nearest_tiling import TABLE
from nearest_launches import A2_A3, COMMON, KEYS, OP, UB_END, fields_of, launch, random_launch, tiling_of

from opwright.cases import run_case
from opwright.run import Desc, Refused

pytestmark = pytest.mark.socs(*A2_A3)


@pytest.mark.parametrize("case", TABLE.cases, ids=lambda case: case.name)
def test_table(case, runner):
    run_case(TABLE, case, runner)


@pytest.mark.parametrize(
    ("x", "y", "size", "message"),
    [
        ((4, 4), (4, 8), [8], "rank 3 or 4, but its shape is [4, 4]"),
        ((1, 4, 4, 1), (1, 8, 8, 1), [8], "2 value(s) for x [1, 4, 4, 1], but is [8]"),
        ((1, 4, 1), (1, 8, 1), [], "1 value(s) for x [1, 4, 1], but is []"),
        ((1, 4, 4, 1), (1, 8, 8, 1), [8, -8], "above 0, but x is [1, 4, 4, 1] and output_size is [8, -8]"),
        ((1, 4, 4, 0), (1, 8, 8, 0), [8, 8], "above 0, but x is [1, 4, 4, 0]"),
        ((1, 4, 1), (1, 2**24 + 1, 1), [2**24 + 1], "at most 16777216 long"),
        ((1, 4, 1), (1, 8, 1), [2**32 + 8], "at most 16777216 long"),
        ((1, 4, 4, 3), (1, 3, 8, 8), [8, 8], "y must have the shape [1, 8, 8, 3], but has [1, 3, 8, 8]"),
        ((2**31, 4, 2**31), (2**31, 8, 2**31), [8], "at most 2^46 bytes"),
    ],
)
def test_a_refusal_names_the_offending_values(runner, x, y, size, message):
    with pytest.raises(Refused, match=re.escape(message)):
        runner.tiling(OP, [Desc(x, "float16")], [Desc(y, "float16")], {"output_size": size})


@pytest.mark.parametrize("dtype", ["int8", "int16", "int32", "float64"])
def test_a_dtype_without_a_kernel_is_refused(runner, project, soc, dtype):
    assert dtype not in project.operator(OP).on(soc).dtypes
    with pytest.raises(Refused, match="no kernel for the dtype"):
        tiling_of(runner, launch(dtype, "ND", (1, 4, 1), (8,)))


def test_the_platform_gives_the_core_count(runner):
    tiling = tiling_of(runner, launch("float16", "NCHW", (16, 15, 128, 128), (256, 256)))
    assert tiling.blocks == runner.chip.vector_cores


@pytest.mark.socs(A2_A3[0])
@pytest.mark.parametrize("most_elements", [10**6, 10**12])
def test_every_plan_fits_its_platform_and_leaves_no_core_without_work(runner, most_elements):
    for seed in range(150):
        case, platform = random_launch(random.Random(seed), ["uint8", "float16", "float32"], most_elements)
        tiling = tiling_of(runner, case, **platform)
        plan = fields_of(runner, tiling)
        assert tiling.key in KEYS
        assert 1 <= tiling.blocks == plan["rowGroups"] * plan["columnGroups"] <= platform["cores"], (case, platform)
        assert plan["rowGroups"] <= plan["rows.shares"], (case, platform)
        assert tiling.key == COMMON or plan["columnGroups"] <= plan["segments"], (case, platform)
        assert 32 * plan[UB_END] <= (platform["ub_bytes"] or runner.chip.platform_ub_bytes), (case, platform)


def test_a_mask_enlarged_to_one_full_hd_frame_takes_every_core(runner):
    tiling = tiling_of(runner, launch("uint8", "NCHW", (1, 1, 96, 171), (1080, 1920)))
    assert tiling.blocks == runner.chip.vector_cores
