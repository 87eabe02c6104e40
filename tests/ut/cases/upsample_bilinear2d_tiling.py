"""UpsampleBilinear2d's tiling: the strategy for each kind of shape, and what it refuses."""

from opwright.cases import Table, Tensor, TilingCase

COPY, GATHER, BLOCKS, ROW_LANES, IMAGE_LANES, HEIGHT_FIRST, BANDS = *range(1, 7), 8
LONGEST = 2**24


def case(name, dtype, format, shape, out, attrs=None, out_dtype=None, **expected):
    size = out[1:3] if format == "NHWC" else out[-2:]
    inputs = [Tensor(shape, dtype, format), Tensor((2,), "int32", values=size)]
    return TilingCase(name, inputs, [Tensor(out, out_dtype or dtype, format)], attrs or {}, **expected)


def step(axis, value):
    """The fields that hold a step of `value`, a power of two or one and a half times that."""
    exponent = 0
    while value * 2**exponent < 2**23:
        exponent += 1
    return {f"mantissa{axis}": int(value * 2**exponent), f"shift{axis}": exponent + 2}


SMALL = "float32", "NCHW", (1, 2, 8, 8)
UNFOLDED = {"foldStep": 0}

TABLE = Table(
    "UpsampleBilinear2d",
    [
        case("same_size", "float16", "NCHW", (8, 64, 56, 56), (8, 64, 56, 56), key=COPY, workspace=0),
        case("empty_batch", "float32", "NCHW", (0, 3, 4, 4), (0, 3, 8, 8), key=COPY, blocks=1),
        case(
            "segmentation_head",
            "float32",
            "NCHW",
            (2, 19, 96, 96),
            (2, 19, 768, 768),
            cores=40,
            key=GATHER,
            blocks=40,
            workspace=0,
            fields={"images": 38, "channels": 1, "stripWidth": 768, "splitStrips": 0, **step("W", 0.125)},
        ),
        case("nd_is_channels_first", "float32", "ND", (2, 3, 4, 5), (2, 3, 6, 7), fields={"images": 6, "inW": 5}),
        case(
            "decoder_channels_last",
            "bfloat16",
            "NHWC",
            (2, 80, 80, 128),
            (2, 160, 160, 128),
            key=BLOCKS,
            fields={"images": 2, "channels": 128, "slice": 0},
        ),
        case("half_precision_doubling", "float16", "NCHW", (1, 48, 192, 192), (1, 48, 384, 384), key=ROW_LANES),
        case("small_planes", "float16", "NCHW", (8, 512, 14, 14), (8, 512, 28, 28), key=IMAGE_LANES),
        case("fewer_longer_rows", "float16", "NCHW", (1, 24, 600, 100), (1, 24, 200, 800), key=HEIGHT_FIRST),
        case("fewer_longer_short_rows", "float16", "NCHW", (8, 256, 30, 10), (8, 256, 12, 100), key=IMAGE_LANES),
        case(
            "unchanged_short_rows_become_pixels",
            "float32",
            "NCHW",
            (2, 8, 9000, 1),
            (2, 8, 72000, 1),
            fields={"inH": 1, "inW": 9000},
        ),
        case("thumbnail_skips_rows", "float32", "NCHW", (4, 3, 1080, 1920), (4, 3, 90, 160), fields={"rowPairs": 1}),
        case("few_long_rows", "float32", "NCHW", (1, 1, 2, 9000), (1, 1, 3, 900000), fields={"splitStrips": 1}),
        case("tall_narrow_image", "float16", "NCHW", (1, 2, 90000, 6), (1, 2, 135000, 9), key=BANDS, blocks=48),
        case(
            "one_long_row_is_a_column",
            "float32",
            "NCHW",
            (1, 1, 1, 9000),
            (1, 1, 1, 900000),
            key=BANDS,
            fields={"inH": 9000, "inW": 1},
        ),
        # Past 2^23, float32 rounds dst + 0.5, and the bands' tables would not.
        case("too_tall_for_bands", "float32", "NCHW", (1, 1, 1, 3000000), (1, 1, 1, LONGEST // 2 + 1), key=GATHER),
        case(
            "unchanged_short_rows_become_images",
            "float16",
            "NCHW",
            (1, 2, 70000, 6),
            (1, 2, 70000, 11),
            key=IMAGE_LANES,
            fields={"images": 140000, "inH": 1},
        ),
        case("inexact_step_is_not_folded", "float32", "NCHW", (1, 1, 1, 300000), (1, 1, 1, 900000), fields=UNFOLDED),
        # The step is 3/4, but past 2^21 float32 has no eighths.
        case("rounded_taps_are_not_folded", "float32", "NCHW", (1, 1, 1, 2100000), (1, 1, 1, 2800000), fields=UNFOLDED),
        case("tiny_output_takes_few_cores", "float32", "NCHW", (1, 1, 2, 2), (1, 1, 1, 3), blocks=1),
        case("huge_pixels", "float16", "NHWC", (1, 2, 2, 2**31 + 1), (1, 3, 3, 2**31 + 1), key=BLOCKS),
        case("past_32_bit_offsets", "float32", "NHWC", (19, 500, 500, 256), (19, 999, 999, 256), key=BLOCKS),
        case("longest_axes", "float16", "NCHW", (1, 1, LONGEST, 2), (1, 1, 3, LONGEST), fields={"outW": LONGEST}),
        case(
            "huge_step_on_a_long_axis", "float32", "NCHW", (1, 1, 2, 4000000), (1, 1, 3, LONGEST), {"scales": [0, 1e9]}
        ),
        case("small_ub", "float16", "NCHW", (1, 4, 300, 300), (1, 4, 700, 700), ub_bytes=16384),
        case("given_steps", *SMALL, (1, 2, 5, 9), {"scales": [1.5, 0.75]}, fields=step("H", 1.5) | step("W", 0.75)),
        case(
            "zero_step_means_none", *SMALL, (1, 2, 4, 16), {"scales": [0.0, -1.0]}, fields=step("H", 2) | step("W", 0.5)
        ),
        case("unchanged_axis_ignores_its_step", *SMALL, (1, 2, 8, 9), {"scales": [0.5, 0.5]}, fields=step("H", 1)),
        case(
            "aligned_corners_ignore_steps",
            *SMALL,
            (1, 2, 15, 1),
            {"align_corners": True, "scales": [3.0, 3.0]},
            fields={"alignCorners": 1, "mantissaW": 0, **step("H", 0.5)},
        ),
        case("no_room_in_ub", *SMALL, (1, 2, 9, 9), ub_bytes=1024, ok=False),
        case("rank_3", "float32", "ND", (2, 8, 8), (2, 9, 9), ok=False),
        case("integer_input", "int32", "NCHW", (1, 2, 8, 8), (1, 2, 9, 9), ok=False),
        case("output_dtype_differs", *SMALL, (1, 2, 9, 9), out_dtype="float16", ok=False),
        case("channels_differ", *SMALL, (1, 3, 9, 9), ok=False),
        case("empty_output_axis", *SMALL, (1, 2, 0, 9), ok=False),
        case("axis_too_long", *SMALL, (1, 2, 9, LONGEST + 1), ok=False),
        case("three_steps", *SMALL, (1, 2, 9, 9), {"scales": [1.0, 1.0, 1.0]}, ok=False),
    ],
)
