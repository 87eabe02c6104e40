"""Launches of UpsampleNearest for its tiling and kernel tests."""

import functools
import math

import numpy as np
from resizes import draw_factor

from opwright import dtypes
from opwright.cases import KernelCase, Tensor, fields
from opwright.run import Desc, Options, Refused
from opwright.run import Tensor as Data
from upsample import reference
from upsample.request import Request

OP = "UpsampleNearest"
A2_A3 = ("ascend910b", "ascend910_93")
COMMON, SMALL_CW, SMALL_C, SMALL_NCH, BLOCKS, TRANSPOSED = KEYS = range(1000, 1006)

UB_END = "ubEnds[upsample::nearest::OUTPUT]"
_MEMBERS = (
    *("inBytes", "outBytes", "inRowBytes", "outRowBytes", "pixelBytes", "dataType", "unitBytes", "folded", "streamed"),
    *("rows.shares", "rows.stride", "pixels.stride", "foldedH.in", "rowGroups", "columnGroups", "segments"),
    *("segmentBytes", "tileRows", "inPitch", "packRows", UB_END),
)


def _request(shape, format, attrs):
    """The operator's own reading of layouts and scales, in the reference's terms."""
    layout = "NLC" if len(shape) == 3 else "NCHW" if format == "NCHW" else "NHWC"
    steps = [float(np.float32(attrs.get(name, 0))) for name in ("scales_h", "scales_w")][: len(shape) - 2]
    factors = tuple(max(1 / step, 1e-300) if step > 0 else 0.0 for step in steps)
    mode = "nearest-exact" if attrs.get("exact_mode") else "nearest"
    return Request(tuple(shape), layout, tuple(attrs["output_size"][: len(steps)]), factors, mode)


def request_of(case):
    return _request(case.inputs[0].shape, case.inputs[0].format, case.attrs)


def expected(case, x):
    """The reference of a case table."""
    return reference.resize(x, _request(x.shape, case.inputs[0].format, case.attrs))


def launch(dtype, format, shape, size, exact=True, steps=()):
    scales = dict(zip(("scales_h", "scales_w"), steps, strict=False))
    attrs = {"output_size": list(size), **scales, "exact_mode": exact}
    x, y = (Tensor(each, dtype, format) for each in (shape, _request(shape, format, attrs).output_shape))
    return KernelCase("launch", [x], [y], attrs)


def tiling_of(runner, case, **platform):
    """`platform` is the cores and ub_bytes that tiling is told."""
    x, y = (Desc(tensor.shape, tensor.dtype, tensor.format) for tensor in (*case.inputs, *case.outputs))
    return runner.tiling(OP, [x], [y], case.attrs, **platform)


def check(runner, case, auto_sync=True, timing=False, key=None, harsh=False, **platform):
    """Run on random bits, which include NaN payloads and subnormals, and compare bit for bit.

    With few cores and a small UB in `platform`, a small tensor already takes many tiles.
    """
    (tensor,) = case.inputs
    x = np.frombuffer(np.random.default_rng(0).bytes(tensor.nbytes), dtypes.find(tensor.dtype).numpy)
    x, options = x.reshape(tensor.shape), Options(auto_sync=auto_sync, timing=timing, tiling_key=key, harsh_costs=harsh)
    try:
        result = runner.launch(OP, [Data(x, tensor.format)], attrs=case.attrs, options=options, **platform)
    except Refused:
        raise
    except Exception as error:
        raise AssertionError(f"{case}, {platform}, auto_sync={auto_sync}: {error}") from error
    wrong = reference.mismatches(result.outputs[0], expected(case, x))
    assert not wrong.any(), f"{case}, {platform}: {wrong.sum()} wrong, first at {np.argwhere(wrong)[0]}"
    return result


@functools.cache
def _struct(runner):
    return fields.tiling_struct(runner.project.root, runner.project.operator(OP))


def fields_of(runner, tiling):
    return {name: int(value) for name, value in fields.read_fields(_struct(runner), _MEMBERS, tiling.data).items()}


def _between(rng, low, high):
    return round(low * (high / low) ** rng.random())


def _axis(rng, longest):
    """(in, out): whole and fractional factors both ways, on lengths that are often whole blocks."""
    extent = _between(rng, 1, longest)
    if extent > 16 and rng.random() < 0.5:
        extent = extent // 16 * 16
    factor = draw_factor(rng)
    return extent, max(1, int(extent * factor) + rng.choice([0, 0, 0, 0, 1, -1]))


def random_launch(rng, dtype_names, most_elements):
    """A case, and a platform to run it on."""
    while True:
        planes = rng.choice([1, 2, _between(rng, 1, 400)])
        channels = rng.choice([1, 1, 2, 3, 4, 16, 32, _between(rng, 1, 3000)])
        axes = [_axis(rng, longest) for longest in rng.choice([(20, 20), (100, 600), (100, 600), (30_000,)])]
        extents, size = zip(*axes, strict=True)
        if planes * channels * max(math.prod(extents), math.prod(size)) <= most_elements:
            break
    format = rng.choice(["ND", "NHWC", "NCHW"]) if len(size) == 2 else "ND"
    shape = (planes, channels, *extents) if format == "NCHW" else (planes, *extents, channels)
    given = rng.random() < 0.25
    steps = tuple(n / m * rng.choice([0, 1, rng.uniform(0.5, 1.5)]) for n, m in axes) if given else ()
    cores, ub_bytes = rng.choice([1, 1, 2, 3, 7, 48]), rng.choice([None, None, 4096, 16384, 40_000, 65536])
    case = launch(rng.choice(dtype_names), format, shape, size, rng.random() < 0.5, steps)
    return case, {"cores": cores, "ub_bytes": ub_bytes}
