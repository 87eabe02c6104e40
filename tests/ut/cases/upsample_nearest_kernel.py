"""UpsampleNearest's kernel on A2/A3: each tiling key in each dtype that reaches it, and the rules of the formula."""

from nearest_launches import A2_A3, BLOCKS, COMMON, OP, SMALL_C, SMALL_CW, SMALL_NCH, TRANSPOSED, Launch, expected

from opwright.cases import KernelCase, Table

_ALL = ("uint8", "float16", "bfloat16", "float32")
_KEYS = [
    ("wide_pixels", COMMON, _ALL, "NHWC", (1, 6, 9, 1501), (11, 20)),
    ("whole_rows", SMALL_CW, _ALL, "NHWC", (1, 2, 37, 3), (1, 61)),
    ("row_in_segments", SMALL_C, _ALL, "ND", (1, 20011, 3), (31001,)),
    ("channels_first", SMALL_NCH, _ALL, "NCHW", (1, 1, 2, 9001), (3, 14009)),
    ("whole_blocks", BLOCKS, _ALL, "NHWC", (1, 12, 50, 32), (24, 75)),
    ("many_rows", TRANSPOSED, _ALL[:3], "NCHW", (2, 8, 60, 211), (120, 500)),
    ("tiny_planes", TRANSPOSED, _ALL[:3], "NCHW", (8, 256, 13, 13), (26, 26)),
]
_RULES = {
    "plain_mode": Launch("uint8", "NCHW", (2, 3, 4, 5), (2, 3), exact=False),
    "float32_is_not_integer_arithmetic": Launch("uint8", "NCHW", (1, 2, 26, 26), (22, 22), exact=False),
    "exact_mode_is_not_fused": Launch("uint8", "ND", (3, 2, 1), (41,)),
    "given_scales": Launch("float32", "NHWC", (2, 16, 9, 3), (17, 20), steps=(1 / 1.1, 0.4)),
    "scale_beside_twice_the_size": Launch("uint8", "NCHW", (1, 2, 4, 4), (8, 8), False, (1 / 2.05, 1 / 2.05)),
    "unchanged_2d_axis_ignores_its_scale": Launch("float16", "NCHW", (1, 2, 3, 4), (3, 6), False, (1 / 1.3, 1 / 1.5)),
    "unchanged_1d_axis_keeps_its_scale": Launch("uint8", "ND", (2, 9, 3), (9,), steps=(1 / 1.3,)),
    "rank_3_reads_scales_h": Launch("uint8", "ND", (2, 9, 3), (14,), steps=(0.5, 3.0)),
    "scale_runs_past_the_input": Launch("uint8", "NHWC", (2, 5, 7, 3), (20, 30), steps=(0.75, 2.0)),
    "nd_is_channels_last": Launch("uint8", "ND", (2, 3, 4, 5), (7, 9)),
    "same_size": Launch("uint8", "NCHW", (2, 3, 33, 47), (33, 47)),
    "one_pixel_in": Launch("uint8", "NCHW", (1, 1, 1, 1), (67, 131)),
    "one_pixel_out": Launch("bfloat16", "NHWC", (3, 67, 131, 2), (1, 1)),
}

TABLE = Table(
    OP,
    [
        *(
            Launch(dtype, *shapes).as_case(KernelCase, f"{name}_{dtype}", key=key)
            for name, key, dtypes, *shapes in _KEYS
            for dtype in dtypes
        ),
        *(launch.as_case(KernelCase, name) for name, launch in _RULES.items()),
    ],
    socs=A2_A3,
    reference=expected,
)
