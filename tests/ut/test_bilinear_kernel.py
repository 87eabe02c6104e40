"""UpsampleBilinear2d's kernel, launched with its real tiling and compared with the reference."""

import contextlib
import math
import random
from dataclasses import replace
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from cases.upsample_bilinear2d_kernel import (
    BANDS,
    BLOCKS,
    COPY,
    GATHER,
    HEIGHT_FIRST,
    IMAGE_LANES,
    ROW_LANES,
    TABLE,
)

from opwright import spec
from opwright.cases import fields, run_case
from opwright.run import Desc, Options, Refused, Tensor
from opwright.run import runner as runner_for
from upsample import calls, reference
from upsample.request import Request

OP = "UpsampleBilinear2d"
PROJECT = spec.load(Path(__file__).parents[2])
pytestmark = pytest.mark.socs(*(soc for soc in PROJECT.soc_names if PROJECT.operator(OP).on(soc)))

UNTIMED = Options(timing=False)
# Auto-sync off, and Axpy rounding once: the other side of both things that the real tool chain leaves open.
OTHER_SIDE = Options(timing=False, auto_sync=False, fused_multiply_add=True)
FLOATS = {"float32": np.float32, "float16": np.float16, "bfloat16": ml_dtypes.bfloat16}


def bilinear(format, shape, size, align=False, factors=(0, 0)):
    return Request.parse(shape, size, factors, "bilinear", align, format)


def launch(runner, resize, x, options=UNTIMED, tag=None, **chip):
    case, tag = calls.kernel_case("resize", x.dtype.name, resize), tag or resize.format
    inputs = [Tensor(x, tag), np.array(resize.size, np.int32)]
    return runner.launch(
        OP, inputs, [Desc(resize.output_shape, x.dtype.name, tag)], case.attrs, options=options, **chip
    )


def check(runner, resize, x, options=UNTIMED, exact=False, **settings):
    """Returns the tiling."""
    result = launch(runner, resize, x, options, **settings)
    tolerance = (0, 0) if exact else reference.tolerance(x, "bilinear")
    wrong = reference.mismatches(result.outputs[0], reference.resize(x, resize), *tolerance)
    assert not wrong.any(), f"{resize}, {x.dtype}, key {result.tiling.key}: first wrong at {np.argwhere(wrong)[0]}"
    return result.tiling


def noise(shape, dtype, seed=0, specials=False):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-100, 100, shape).astype(np.float32)
    if specials:
        chosen = rng.random(shape) < 0.04
        tiny = float(ml_dtypes.finfo(FLOATS[dtype]).smallest_subnormal)
        x[chosen] = rng.choice([np.nan, np.inf, -np.inf, -0.0, tiny], chosen.sum())
    return x.astype(FLOATS[dtype])


@pytest.mark.parametrize("case", TABLE.cases, ids=lambda case: case.name)
def test_table(runner, case):
    run_case(TABLE, case, runner)


# The key, the resize, and which of FEATURES its plan uses. On three cores, each takes several chunks or images.
FEATURES = {"rowPairs": 0, "slice": 0, "laneGroups": 2, "foldStep": 0, "packed": 0}  # in use when above this
KINDS = {
    "copy": (COPY, bilinear("NCHW", (2, 3, 101, 103), (101, 103), factors=(1.005, 1.005)), ""),
    "gather": (GATHER, bilinear("NCHW", (1, 1, 5, 45), (171, 336)), ""),
    "gather_pixels": (GATHER, bilinear("NHWC", (1, 3, 20, 21), (70, 113), align=True), ""),
    "gather_row_pairs": (GATHER, bilinear("NCHW", (1, 1, 300, 1500), (21, 37), align=True), "rowPairs"),
    "gather_packed": (GATHER, bilinear("NCHW", (1, 2, 9, 21), (301, 75)), "packed"),
    "row_lanes_packed": (ROW_LANES, bilinear("NCHW", (1, 3, 65, 33), (257, 129), align=True), "packed"),
    "blocks": (BLOCKS, bilinear("NHWC", (3, 21, 19, 48), (45, 41)), ""),
    "blocks_row_pairs": (BLOCKS, bilinear("NHWC", (2, 90, 70, 32), (13, 33), align=True), "rowPairs"),
    "blocks_sliced": (BLOCKS, bilinear("NHWC", (2, 3, 4, 4201), (5, 7)), "slice"),
    "row_lanes": (ROW_LANES, bilinear("NCHW", (1, 2, 250, 301), (290, 509)), ""),
    "row_lanes_pixels": (ROW_LANES, bilinear("NHWC", (2, 180, 130, 3), (200, 161)), ""),
    "folded": (ROW_LANES, bilinear("NCHW", (1, 2, 1, 30001), (1, 120004)), "foldStep"),
    "folded_pixels": (ROW_LANES, bilinear("NHWC", (1, 1, 20001, 3), (1, 40001), align=True), "foldStep"),
    "folded_shrinking": (ROW_LANES, bilinear("NCHW", (1, 1, 2, 150003), (2, 100002)), "foldStep"),
    "folded_past_the_input": (ROW_LANES, bilinear("NCHW", (1, 1, 1, 60000), (1, 123456), factors=(0, 2)), "foldStep"),
    "image_lanes": (IMAGE_LANES, bilinear("NCHW", (7, 29, 9, 17), (19, 35)), ""),
    "image_lanes_pixels": (IMAGE_LANES, bilinear("NHWC", (301, 6, 7, 3), (11, 13), align=True), ""),
    "image_lanes_row_pairs": (IMAGE_LANES, bilinear("NCHW", (3, 37, 60, 57), (5, 35)), "rowPairs"),
    "image_lane_groups": (IMAGE_LANES, bilinear("NCHW", (5, 601, 3, 2), (7, 3)), "laneGroups"),
    "height_first": (HEIGHT_FIRST, bilinear("NCHW", (1, 3, 95, 41), (37, 1501), align=True), "rowPairs"),
    "height_first_pixels": (HEIGHT_FIRST, bilinear("NHWC", (2, 70, 21, 3), (45, 203)), "rowPairs"),
    "rows_as_images": (IMAGE_LANES, bilinear("NCHW", (1, 1, 3001, 41), (3001, 23)), ""),
    "bands": (BANDS, bilinear("NCHW", (1, 2, 9001, 3), (20003, 5)), ""),
    "bands_pixels": (BANDS, bilinear("NHWC", (1, 7000, 2, 3), (9011, 3), align=True), ""),
    "bands_shrinking": (BANDS, bilinear("NCHW", (1, 1, 50021, 5), (9001, 2)), ""),
    "bands_past_the_input": (BANDS, bilinear("NCHW", (1, 1, 5000, 2), (23456, 3), factors=(3, 0)), ""),
    "bands_of_one_row": (BANDS, bilinear("NCHW", (1, 1, 1, 30001), (1, 90003)), ""),
    "bands_of_one_row_of_pixels": (BANDS, bilinear("NHWC", (1, 1, 20001, 3), (1, 30001)), ""),
}


def check_kind(runner, project, key, resize, features, dtype):
    x = noise(resize.shape, dtype, specials=True)
    for options in (UNTIMED, OTHER_SIDE):
        tiling = check(runner, resize, x, replace(options, tiling_key=key), exact=key == COPY, cores=3)
    plan = fields.read_fields(fields.tiling_struct(project.root, project.operator(OP)), tuple(FEATURES), tiling.data)
    assert (tiling.key, " ".join(name for name, idle in FEATURES.items() if plan[name] > idle)) == (key, features)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_strategy_with_and_without_auto_sync(runner, project, kind, dtype):
    check_kind(runner, project, *KINDS[kind], dtype)


@pytest.mark.parametrize("key", [COPY, HEIGHT_FIRST, 7, 1005])
def test_a_forced_key_that_cannot_serve_the_shape_is_refused(runner, key):
    resize = bilinear("NCHW", (1, 2, 8, 8), (16, 16))
    with pytest.raises(Refused, match=f"No tiling with FORCED_TILING_KEY={key} fits this shape"):
        launch(runner, resize, noise(resize.shape, "float32"), Options(tiling_key=key))
    check(runner, resize, noise(resize.shape, "float32"))  # The next call is not forced.


@pytest.mark.parametrize("format", ["NCHW", "NHWC", "ND"])
def test_every_declared_dtype(runner, project, soc, format):
    dtypes = project.operator(OP).on(soc).dtypes
    assert dtypes
    for dtype in dtypes:
        check(runner, bilinear(format, (2, 5, 6, 7), (9, 4)), noise((2, 5, 6, 7), dtype), tag=format)


def random_resize(rng, most):
    def length(longest):
        return round(longest ** rng.random())

    while True:
        batch, channels = length(20), rng.choice([length(8), length(400), 16 * length(6)])
        source = length(200), length(1500)
        size = tuple(
            extent if rng.random() < 0.1 else length(limit) for extent, limit in zip(source, (200, 1500), strict=True)
        )
        if batch * channels * max(source[0], size[0]) * max(source[1], size[1]) <= most:
            break
    factors = tuple(
        rng.choice([0, 0, 0, out / extent * rng.uniform(0.7, 1.4)]) for extent, out in zip(source, size, strict=True)
    )
    if rng.random() < 0.5:
        return bilinear("NCHW", (batch, channels, *source), size, rng.random() < 0.3, factors)
    return bilinear("NHWC", (batch, *source, channels), size, rng.random() < 0.3, factors)


def random_narrow_resize(rng, most):
    """A few tall images, or many tiny ones that lose rows."""
    channels, width = rng.choice([1, 1, 2, 3]), round(12 ** rng.random())
    out_width = round(width * 4 ** rng.uniform(-0.3, 1))
    rows = round(most ** rng.uniform(0.8, 1)) // (channels * max(width, out_width))
    if rng.random() < 0.5:
        batch = rng.randint(1, 3)
        height, out_height = (max(1, round(rows / batch / 9 ** rng.random())) for _ in range(2))
    else:
        height = rng.randint(2, 12)
        batch, out_height = max(1, rows // height), rng.randint(1, height)
    factors = (rng.choice([0, 0, out_height / height * rng.uniform(0.5, 2)]), 0)
    return bilinear("NHWC", (batch, height, width, channels), (out_height, out_width), rng.random() < 0.3, factors)


def check_random(runner, seeds, most, draw=random_resize):
    keys = set()
    for seed in seeds:
        rng = random.Random(f"{runner.soc} {seed}")
        resize = draw(rng, most)
        x = noise(resize.shape, rng.choice(list(FLOATS)), seed, specials=seed % 2 == 1)
        # Few cores and a small UB give small tensors many strips, chunks and tiles.
        chip = rng.choice([{}, {"cores": 1}, {"cores": 5, "ub_bytes": 24 * 1024}])
        keys.add(check(runner, resize, x, UNTIMED if seed % 4 == 0 else OTHER_SIDE, **chip).key)
    return keys


def test_random_shapes(runner):
    assert check_random(runner, range(150), 300_000) >= {GATHER, BLOCKS, ROW_LANES, IMAGE_LANES, HEIGHT_FIRST}


def test_random_narrow_shapes(runner):
    assert check_random(runner, range(100), 100_000, random_narrow_resize) >= {BANDS, IMAGE_LANES}


@pytest.mark.socs("ascend910b")
@pytest.mark.parametrize("key", [GATHER, BLOCKS, ROW_LANES, IMAGE_LANES, HEIGHT_FIRST, BANDS])
def test_a_forced_key_is_right_wherever_it_is_accepted(runner, key):
    served = 0
    for seed in range(60):
        rng = random.Random(f"{key} {seed}")
        resize = rng.choice([random_resize, random_narrow_resize])(rng, 60_000)
        x = noise(resize.shape, rng.choice(list(FLOATS)), seed, specials=True)
        with contextlib.suppress(Refused):
            assert (
                check(runner, resize, x, replace(OTHER_SIDE, tiling_key=key), cores=rng.choice([1, 3, 48])).key == key
            )
            served += 1
    assert served >= 5


@pytest.mark.slow
def test_random_large_shapes_on_40_cores(project):
    keys = check_random(runner_for(project.root, "Ascend910B3"), range(150), 3_000_000)
    assert keys >= {GATHER, BLOCKS, ROW_LANES, IMAGE_LANES}


@pytest.mark.parametrize("dtype", FLOATS)
def test_widths_around_a_block_and_a_repeat(runner, dtype):
    for width in (edge + step for edge in (8, 16, 64, 128, 4096) for step in (-1, 0, 1)):
        for source, size in ((width, 2 * width - 1), (width // 2, width)):
            check(runner, bilinear("NCHW", (1, 2, 3, source), (5, size)), noise((1, 2, 3, source), dtype))
        check(runner, bilinear("NHWC", (1, 2, 3, width), (3, 4)), noise((1, 2, 3, width), dtype))


def test_image_counts_around_the_lanes(runner):
    for images in (31, 32, 33, 47, 48, 49, 241, 255, 256, 257):
        resize = bilinear("NCHW", (1, images, 12, 5), (30, 9))
        check(runner, resize, noise(resize.shape, "float16"), replace(UNTIMED, tiling_key=IMAGE_LANES))


def check_weights(runner, unit, extent, size, options, align=False):
    """Blending zeros and ones gives the weights themselves, so a coordinate one bit off shows."""
    # The other axis grows from one pixel, by a weight of 0.
    shape, out, factors = {
        "scalar": ((1, 1, extent, 1), (size, 129), (0, 1e9)),
        "vector": ((1, 1, 1, extent), (2, size), (1e9, 0)),
        "bands": ((1, 1, extent, 1), (size, 2), (0, 1e9)),
    }[unit]
    x = (np.arange(extent, dtype=np.int32) & 1).astype(np.float32).reshape(shape)
    options = replace(options, tiling_key=BANDS if unit == "bands" else GATHER)
    check(runner, bilinear("NCHW", shape, out, align, factors), x, options, exact=True)


@pytest.mark.parametrize("unit", ["scalar", "vector", "bands"])
@pytest.mark.parametrize("align", [False, True])
def test_weights_equal_the_fused_form_bit_for_bit(runner, unit, align):
    rng = random.Random(5)
    sizes = (1000, 400_000) if unit == "bands" else (1, 5000)
    for options in 8 * [UNTIMED, OTHER_SIDE]:
        check_weights(runner, unit, rng.randint(2, 2 * sizes[1]), rng.randint(*sizes), options, align)


@pytest.mark.slow
@pytest.mark.socs("ascend910b")
@pytest.mark.parametrize(
    ("unit", "extent", "size"),
    [
        ("vector", 2**24, 2**23 + 70_001),
        ("vector", 2**24 - 1, 3001),
        ("scalar", 2**24, 3001),
        ("scalar", 12_345_679, 2**12),
        ("bands", 2**24 - 1, 2**23),
        ("bands", 3001, 2**23 - 1),
    ],
)
def test_weights_on_axes_where_float32_has_no_halves(runner, unit, extent, size):
    check_weights(runner, unit, extent, size, OTHER_SIDE)


@pytest.mark.parametrize("factor", [1e-300, 1e-38, 2.0**-25, 1e-4, 1e4, 2.0**26, 1e38, 1e300])
def test_extreme_factors_land_on_the_borders(runner, factor):
    x = noise((1, 2, 6, 7), "float32", specials=True)
    check(runner, bilinear("NCHW", x.shape, (2, 11), factors=(factor, factor)), x)
    check(runner, bilinear("NCHW", x.shape, (13, 3), factors=(factor, 0)), x)
    check(runner, bilinear("NCHW", x.shape, (30011, 3), factors=(factor, 0)), x)


def resized(runner, rows, size, align=False, dtype="float32"):
    x = np.array(rows, FLOATS[dtype])[None, None]
    return launch(runner, bilinear("NCHW", x.shape, size, align), x).outputs[0][0, 0].astype(np.float32)


@pytest.mark.parametrize("dtype", FLOATS)
def test_a_zero_weight_still_multiplies(runner, dtype):
    inf, nan = math.inf, math.nan
    got = resized(runner, [[2, inf, 6], [2, inf, 6]], (3, 5), align=True, dtype=dtype)
    np.testing.assert_array_equal(got[1], [nan, inf, inf, inf, 6])
    np.testing.assert_array_equal(got[0], [nan, nan, nan, nan, 6])


def test_nan_reaches_only_the_outputs_that_tap_it(runner):
    rows = np.ones((8, 8))
    rows[3, 4] = math.nan
    expected = np.zeros((16, 16), bool)
    expected[5:9, 7:11] = True
    np.testing.assert_array_equal(np.isnan(resized(runner, rows, (16, 16))), expected)


def test_large_neighbours_of_opposite_sign_do_not_overflow(runner):
    got = resized(runner, [[3e38, -3e38], [-3e38, 3e38]], (3, 3), align=True)
    np.testing.assert_array_equal(got, np.array([[3e38, 0, -3e38], [0, 0, 0], [-3e38, 0, 3e38]], np.float32))


@pytest.mark.parametrize(("dtype", "ulp"), [("float16", 2.0**-10), ("bfloat16", 2.0**-7)])
def test_rounds_once(runner, dtype, ulp):
    # The centre is 1 + 0.75 ulp. Rounding each row's middle to even first would give 1 + 0.5 ulp, and then 1.
    got = resized(runner, [[1, 1 + ulp], [1 + ulp, 1 + ulp]], (3, 3), align=True, dtype=dtype)
    assert got[1, 1] == 1 + ulp


@pytest.mark.socs("ascend910b")
@pytest.mark.parametrize(
    ("dtype", "resize", "share"),
    [
        pytest.param(
            *("float32", bilinear("NCHW", (1, 12, 48, 48), (384, 384)), 0.85),
            marks=pytest.mark.xfail(strict=True, reason="it reaches 84%, since the model charges for a kernel's start"),
        ),
        ("float16", bilinear("NCHW", (1, 6, 256, 256), (512, 512), align=True), 0.72),
        ("bfloat16", bilinear("NCHW", (1, 6, 512, 512), (256, 256)), 0.75),
        ("float16", bilinear("NCHW", (6, 256, 14, 14), (28, 28)), 0.66),
        ("float16", bilinear("NHWC", (2, 48, 48, 96), (96, 96)), 0.7),
        ("float16", bilinear("NCHW", (1, 1, 1, 600000), (1, 2400000)), 0.5),
        ("float32", bilinear("NCHW", (1, 1, 1, 600000), (1, 1800000)), 0.45),
        ("float32", bilinear("NCHW", (1, 1, 150000, 4), (225000, 6)), 0.5),
    ],
)
def test_modelled_time_stays_near_the_memory_floor(project, soc, dtype, resize, share):
    x = np.zeros(resize.shape, FLOATS[dtype])
    result = launch(runner_for(project.root, soc, "sim"), resize, x, Options())
    chip = result.report["chip"]
    floor = chip["launch_us"] + (x.nbytes + result.outputs[0].nbytes) / chip["bytes_per_us"]["cold"]
    assert floor / result.report["us"]["cold"] > share
    assert min(result.report["core_us"]["cold"]) > 0.75 * max(result.report["core_us"]["cold"])


@pytest.mark.socs("ascend910b")
@pytest.mark.parametrize(
    "resize",
    [
        bilinear("NCHW", (2, 96, 30, 37), (60, 74)),  # ragged image lanes
        bilinear("NCHW", (1, 20, 97, 97), (385, 385), align=True),  # ragged rows
        bilinear("NCHW", (1, 16, 192, 192), (384, 384)),  # scalar work for each row
    ],
)
def test_harsh_costs_add_less_than_half(project, soc, resize):
    x, simulator = np.zeros(resize.shape, np.float16), runner_for(project.root, soc, "sim")
    default, harsh = (launch(simulator, resize, x, Options(harsh_costs=h)).report["us"]["cold"] for h in (False, True))
    assert harsh < 1.5 * default


def test_an_empty_batch_writes_nothing(runner):
    resize = bilinear("NCHW", (0, 3, 4, 4), (8, 8))
    assert launch(runner, resize, noise(resize.shape, "float32")).outputs[0].shape == (0, 3, 8, 8)


@pytest.mark.parametrize(("dtype", "limit"), [("float32", 1e-5), ("float16", 1e-2)])
@pytest.mark.parametrize("align", [False, True])
def test_matches_pytorch(runner, dtype, limit, align):
    torch = pytest.importorskip("torch")
    x = np.random.default_rng(0).uniform(-1, 1, (2, 3, 14, 14)).astype(dtype)
    wanted = torch.nn.functional.interpolate(
        torch.from_numpy(x).float(), (112, 112), mode="bilinear", align_corners=align
    )
    first = bilinear("NCHW", x.shape, (112, 112), align)
    last = replace(first, format="NHWC", shape=(2, 14, 14, 3))
    np.testing.assert_allclose(launch(runner, first, x).outputs[0], wanted.numpy(), rtol=0, atol=limit)
    got = launch(runner, last, np.ascontiguousarray(x.transpose(0, 2, 3, 1))).outputs[0]
    np.testing.assert_allclose(got.transpose(0, 3, 1, 2), wanted.numpy(), rtol=0, atol=limit)
