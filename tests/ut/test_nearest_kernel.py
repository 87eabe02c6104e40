"""UpsampleNearest's kernel, launched with its real tiling and compared bit for bit with the reference."""

import contextlib
import math
import random

import numpy as np
import pytest
from cases.upsample_nearest_kernel import TABLE
from nearest_launches import (
    A2_A3,
    BLOCKS,
    COMMON,
    KEYS,
    OP,
    TRANSPOSED,
    check,
    fields_of,
    launch,
    random_launch,
    tiling_of,
)

from opwright.cases import run_case
from opwright.run import Refused

a2_a3 = pytest.mark.socs(*A2_A3)
# A2 and A3 run one kernel binary, so the longer sweeps need only one of them.
a2 = pytest.mark.socs(A2_A3[0])
ONE_OF_EACH_SIZE = ("uint8", "float16", "float32")


@a2_a3
@pytest.mark.parametrize("case", TABLE.cases, ids=lambda case: case.name)
def test_table(case, runner):
    run_case(TABLE, case, runner)


def test_every_declared_dtype_and_format(runner, project, soc):
    support = project.operator(OP).on(soc)
    # An ND kernel also serves the tags that choose a layout.
    tags = {*support.formats, "NCHW", "NHWC"} if "ND" in support.formats else support.formats
    assert support.dtypes
    for dtype in support.dtypes:
        for exact in (False, True):
            check(runner, launch(dtype, support.formats[0], (3, 26, 5), (22,), exact))
            for tag in sorted(tags):
                check(runner, launch(dtype, tag, (2, 5, 26, 7), (11, 22), exact))


@a2_a3
def test_every_key_needs_no_auto_sync(runner):
    keyed = [case for case in TABLE.cases if case.key and case.inputs[0].dtype != "bfloat16"]
    for case in keyed:
        assert check(runner, case, auto_sync=False).tiling.key == case.key
    assert {case.key for case in keyed} == set(KEYS)


def _features(runner, tiling):
    """The paths through the kernel that a plan takes."""
    plan = fields_of(runner, tiling)
    method = {COMMON: "copy", BLOCKS: "blocks", TRANSPOSED: "transposed"}.get(tiling.key, "gather")
    taken = {
        f"unit {plan['unitBytes']}": method in ("gather", "transposed"),
        "segments": plan["segments"] > 1,
        "uneven rows": plan["rows.stride"] == 0,
        "skipped rows": plan["rows.stride"] > 1,
        "folded": plan["folded"],
        "folded planes": plan["foldedH.in"] > 1 and plan["segments"] == 1,
        "folded segments": plan["folded"] and plan["segments"] > 1,
        "streamed": plan["streamed"],
        "packed": plan["packRows"],
    }
    return {f"{method} {name}" for name, holds in taken.items() if holds}


@a2
def test_random_launches_on_random_platforms(runner):
    reached = set()
    for seed in range(500):
        case, platform = random_launch(random.Random(seed), ("uint8", *ONE_OF_EACH_SIZE, "bfloat16"), 300_000)
        reached |= _features(runner, check(runner, case, auto_sync=seed % 4 == 0, **platform).tiling)
    # If a change to tiling makes this fail, the draw no longer tests what it should.
    expanders = ("gather", "blocks", "transposed")
    assert reached >= {
        *(f"{method} {path}" for method in ("copy", *expanders) for path in ("segments", "uneven rows")),
        *(f"{method} {path}" for method in expanders for path in ("folded", "folded planes")),
        *("gather unit 1", "gather unit 2", "gather unit 4", "transposed unit 1", "transposed unit 2"),
        *("gather folded segments", "transposed folded segments", "transposed streamed", "blocks streamed"),
        *("transposed packed", "gather skipped rows"),
    }


@a2
@pytest.mark.parametrize("key", KEYS)
def test_a_forced_key_is_right_wherever_it_is_accepted(runner, key):
    served = 0
    for seed in range(60):
        case, platform = random_launch(random.Random(f"{key} {seed}"), ONE_OF_EACH_SIZE, 60_000)
        with contextlib.suppress(Refused):
            assert check(runner, case, auto_sync=False, key=key, **platform).tiling.key == key
            served += 1
    assert served >= 5


@a2
@pytest.mark.parametrize(
    "case", [launch("uint8", "ND", (1203, 2001, 1), (3677,)), launch("uint8", "NCHW", (3, 301, 40, 61), (80, 121))]
)
def test_ragged_rows_leave_in_aligned_bursts(runner, case):
    default, harsh = (check(runner, case, timing=True, harsh=harsh) for harsh in (False, True))
    plan = fields_of(runner, default.tiling)
    assert plan["folded"]
    assert plan["outRowBytes"] % 32 == plan["segmentBytes"] % 32 == 0
    assert harsh.report["us"]["cold"] < 1.3 * default.report["us"]["cold"]


@a2
@pytest.mark.slow
def test_larger_random_launches(runner):
    for seed in range(1000, 1500):
        case, platform = random_launch(random.Random(seed), ("uint8", *ONE_OF_EACH_SIZE), 4_000_000)
        check(runner, case, auto_sync=seed % 4 == 0, **platform)


@a2
@pytest.mark.parametrize(
    ("case", "cores", "feature"),
    [
        (launch("uint8", "NCHW", (1, 2, 90, 427), (203, 960)), 1, "transposed packed"),
        (launch("uint8", "NHWC", (1, 40, 1088, 3), (80, 2176)), 1, "transposed streamed"),
        (launch("float16", "NHWC", (1, 200, 320, 3), (100, 160)), 1, "transposed skipped rows"),
        (launch("uint8", "NCHW", (1, 1, 40, 17), (3001, 96)), 1, "transposed packed"),
        (launch("uint8", "NCHW", (7, 143, 13, 13), (26, 26)), 2, "transposed folded"),
    ],
)
def test_the_fast_paths_over_many_tiles(runner, case, cores, feature):
    assert feature in _features(runner, check(runner, case, auto_sync=False, cores=cores).tiling)


@a2
@pytest.mark.parametrize("dtype", ONE_OF_EACH_SIZE)
def test_widths_around_a_block_and_a_repeat(runner, dtype):
    for width in (edge + offset for edge in (8, 16, 32, 64, 128, 256) for offset in (-1, 0, 1)):
        for rows in (1, 40):
            check(runner, launch(dtype, "NCHW", (1, 1, rows, width), (rows + 3, 45)), cores=1)
            check(runner, launch(dtype, "NCHW", (1, 1, rows, 45), (rows + 3, width)), cores=1)


@a2
@pytest.mark.parametrize("dtype", ONE_OF_EACH_SIZE)
@pytest.mark.parametrize("channels", [1, 32, 700])
def test_row_counts_around_a_tile_and_the_cores(runner, dtype, channels):
    width = max(2, 200 // channels + 1)
    platform = {"cores": 3, "ub_bytes": 65536}

    def with_rows(rows):
        return launch(dtype, "ND", (rows, width, channels), (2 * width + 1,))

    tile = fields_of(runner, tiling_of(runner, with_rows(500), **platform))["tileRows"]
    for rows in {max(1, edge + offset) for edge in (3, tile, 3 * tile, 6 * tile) for offset in (-1, 0, 1)}:
        check(runner, with_rows(rows), auto_sync=False, **platform)


@a2
@pytest.mark.parametrize("step", [1e-45, 1e-20, 1e-3, 1e3, 1e20, 3e38, math.inf, math.nan, -2.0])
def test_extreme_scales(runner, step):
    for exact in (False, True):
        check(runner, launch("uint8", "NCHW", (2, 20, 7, 70), (30, 150), exact, (step, step)))
        check(runner, launch("float16", "ND", (2, 5000, 3), (9000,), exact, (step,)))
        check(runner, launch("float32", "NHWC", (1, 3, 5, 512), (7, 9), exact, (step, step)))


@a2
@pytest.mark.parametrize("exact", [False, True])
def test_a_whole_ratio_is_a_shortcut_only_where_float32_agrees(runner, exact):
    strays = 0
    for periods, ins, outs in [(2, 13, 11), (40, 2, 41), (3000, 10, 7), (2000, 14, 46), (30_000, 2, 3), (9, 7, 122)]:
        check(runner, launch("uint8", "ND", (2, periods * ins, 1), (periods * outs,), exact))
        position = np.arange(periods * outs)
        rounded = (position.astype(np.float32) + np.float32(exact / 2)) * (np.float32(ins) / np.float32(outs))
        strays += (rounded.astype(int) != (2 * position + exact) * ins // (2 * outs)).any()
    assert strays


@a2
@pytest.mark.slow
@pytest.mark.parametrize(("extent", "size"), [(2**24, 2**24), (2**24 - 1, 5_000_003), (2**22, 2**24), (3, 2**24)])
def test_the_longest_axes(runner, extent, size):
    for exact in (False, True):
        check(runner, launch("uint8", "ND", (1, extent, 1), (size,), exact))
    check(runner, launch("uint8", "NCHW", (1, 1, extent, 1), (size, 1)))


@a2_a3
@pytest.mark.parametrize(
    ("format", "shape", "size"),
    [
        ("NCHW", (4, 1, 480, 854), (1080, 1920)),
        ("NHWC", (1, 540, 960, 3), (1080, 1920)),
        ("ND", (999, 2003, 1), (3001,)),
    ],
)
def test_uint8_keeps_up_with_float16_in_modelled_time(runner, format, shape, size):
    narrow, wide = (check(runner, launch(dtype, format, shape, size), timing=True) for dtype in ("uint8", "float16"))
    assert narrow.report["us"]["cold"] < 0.8 * wide.report["us"]["cold"]
    assert narrow.report["us"]["hot"] <= 1.05 * wide.report["us"]["hot"]


@a2
@pytest.mark.xfail(strict=True, reason="it takes 1.06 of float16's time: the same Gather, and two casts more")
@pytest.mark.parametrize(("extent", "size"), [(433_041, 215_387), (498_317, 268_883)])
def test_uint8_keeps_up_with_float16_on_one_long_row_without_a_period(runner, extent, size):
    cases = (launch(dtype, "ND", (1, extent, 1), (size,)) for dtype in ("uint8", "float16"))
    narrow, wide = (check(runner, case, timing=True, cores=5).report["us"] for case in cases)
    assert narrow["cold"] <= 1.05 * wide["cold"]
    assert narrow["hot"] <= 1.05 * wide["hot"]


@a2
@pytest.mark.xfail(strict=True, reason="it takes 1.07 of float16's time, whose pixel is one block for Gatherb")
def test_uint8_keeps_up_with_float16_on_16_byte_pixels_from_l2(runner):
    cases = (launch(dtype, "NHWC", (77, 29, 37, 16), (4, 492)) for dtype in ("uint8", "float16"))
    narrow, wide = (check(runner, case, timing=True, cores=40).report["us"] for case in cases)
    assert narrow["hot"] <= 1.05 * wide["hot"]
