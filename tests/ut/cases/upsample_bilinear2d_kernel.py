"""UpsampleBilinear2d's record. Its cases launch it as a graph would, a few for each tiling key."""

from resizes import draw_size

from opwright.cases import KernelCase, Table, Tensor, Tolerance
from upsample import calls, reference
from upsample.request import Request

COPY, GATHER, BLOCKS, ROW_LANES, IMAGE_LANES, HEIGHT_FIRST, BANDS = *range(1, 7), 8


def case(name, dtype, format, shape, size, key=None, **attrs):
    out = Request.parse(shape, size, mode="bilinear", format=format).output_shape
    inputs = [Tensor(shape, dtype, format, range=(-1, 1)), Tensor((2,), "int32", values=size)]
    return KernelCase(name, inputs, [Tensor(out, dtype, format)], attrs, key=key)


def _request(shape, format, size, attrs):
    factors = [1 / step if step > 0 else 0 for step in attrs.get("scales") or (0, 0)]
    return Request.parse(shape, size, factors, "bilinear", attrs.get("align_corners", False), format)


def request_of(case):
    x, size = case.inputs
    return _request(x.shape, x.format, size.values, case.attrs)


def expected(case, x, size):
    return reference.resize(x, _request(x.shape, case.inputs[0].format, size, case.attrs))


def draw(rng, wish):
    if len(wish.shape) != 4 or 0 in wish.shape[1:]:
        return None
    extents = wish.shape[1:3] if wish.format == "NHWC" else wish.shape[2:]
    size, attrs = draw_size(rng, wish, extents), dict(wish.attrs)
    if given := attrs.get("scales"):
        attrs["scales"] = [n / m * k * rng.uniform(0.7, 1.4) for n, m, k in zip(extents, size, given, strict=True)]
    out = Request.parse(wish.shape, size, mode="bilinear", format=wish.format).output_shape
    inputs = [Tensor(wish.shape, wish.dtype, wish.format), Tensor((2,), "int32", values=size)]
    return KernelCase(wish.name, inputs, [Tensor(out, wish.dtype, wish.format)], attrs)


FLOAT32_ERROR = 4 * 2.0**-23  # for inputs within [-1, 1]

TABLE = Table(
    "UpsampleBilinear2d",
    [
        case("same_size_is_copied", "float16", "NCHW", (2, 3, 9, 11), (9, 11), COPY, scales=[0.5, 0.5]),
        case("enlarge_float32", "float32", "NCHW", (1, 1, 5, 7), (12, 17), GATHER),
        case("enlarge_float16_aligned", "float16", "NCHW", (1, 1, 5, 7), (12, 17), GATHER, align_corners=True),
        case("shrink_bfloat16", "bfloat16", "ND", (1, 1, 41, 2900), (6, 5), GATHER),
        case("rgb_pixels", "float32", "NHWC", (1, 6, 5, 3), (9, 11), GATHER),
        case("given_steps", "float32", "NCHW", (1, 1, 6, 6), (13, 8), GATHER, scales=[0.4375, 0.75]),
        case("steps_run_past_the_input", "float32", "NCHW", (1, 1, 4, 4), (9, 9), GATHER, scales=[0.75, 2.0]),
        case("only_the_width_changes", "float16", "NCHW", (1, 1, 4, 6), (4, 15), scales=[0.5, 0.0]),
        case("one_pixel_in", "float16", "NCHW", (1, 2, 1, 1), (4, 6)),
        case("one_pixel_out", "float32", "NCHW", (1, 2, 6, 9), (1, 1)),
        case("block_pixels_float32", "float32", "NHWC", (2, 5, 6, 8), (11, 9), BLOCKS),
        case("block_pixels_float16", "float16", "NHWC", (1, 7, 7, 32), (14, 14), BLOCKS, align_corners=True),
        case("sliced_pixels_bfloat16", "bfloat16", "NHWC", (1, 2, 3, 5003), (3, 4), BLOCKS),
        case("long_rows_float16", "float16", "NCHW", (1, 3, 200, 250), (230, 500), ROW_LANES),
        case("long_rows_bfloat16", "bfloat16", "NCHW", (1, 2, 400, 901), (250, 450), ROW_LANES),
        case("small_planes_float32", "float32", "NCHW", (3, 43, 7, 7), (13, 13), IMAGE_LANES),
        case("small_planes_float16", "float16", "NCHW", (2, 101, 5, 6), (10, 11), IMAGE_LANES, align_corners=True),
        case("small_planes_bfloat16", "bfloat16", "NCHW", (3, 250, 12, 12), (7, 5), IMAGE_LANES),
        case("fewer_longer_rows_float16", "float16", "NCHW", (1, 2, 300, 40), (110, 500), HEIGHT_FIRST),
        case("fewer_longer_short_rows_float16", "float16", "NCHW", (2, 125, 21, 7), (8, 61), IMAGE_LANES),
        case("tall_narrow_float32", "float32", "NCHW", (1, 1, 3001, 3), (7000, 5), BANDS),
        case("tall_narrow_bfloat16", "bfloat16", "NHWC", (2, 4000, 2, 3), (5001, 3), BANDS, align_corners=True),
    ],
    reference=expected,
    tolerance={
        "float32": Tolerance(0, FLOAT32_ERROR),
        "float16": Tolerance(2.0**-10, FLOAT32_ERROR + 2.0**-24),
        "bfloat16": Tolerance(2.0**-7, FLOAT32_ERROR),
    },
    moves_data=False,
    draw=draw,
    attr_classes={"scales": (None, (1, 0), (1, 1))},  # which axes are given one
    needed_bytes=lambda case: calls.needed_bytes(request_of(case), case.inputs[0].dtype),
    as_aclnn=lambda case: calls.aclnn_case(case.name, case.inputs[0].dtype, request_of(case)),
)
