"""Launches of UpsampleNearest for its tiling and kernel tests."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from opwright import dtypes
from opwright.cases import Tensor, fields
from opwright.run import Desc, Options
from opwright.run import Tensor as Data
from upsample import reference
from upsample.request import Request

OP = "UpsampleNearest"
A2_A3 = ("ascend910b", "ascend910_93")
COMMON, SMALL_CW, SMALL_C, SMALL_NCH, BLOCKS, TRANSPOSED = KEYS = range(1000, 1006)

_MEMBERS = (
    *("inBytes", "outBytes", "inRowBytes", "outRowBytes", "pixelBytes", "dataType", "unitBytes", "folded", "streamed"),
    *("rows.shares", "rows.stride", "pixels.stride", "foldedH.in", "rowGroups", "columnGroups", "segments"),
    *("segmentBytes", "tileRows", "inPitch", "packRows", "inBufferBytes", "expandedBytes", "tableBytes", "workBytes"),
)


def _request(shape, format, attrs):
    """The operator's own reading of layouts and scales, in the reference's terms."""
    layout = "NLC" if len(shape) == 3 else "NCHW" if format == "NCHW" else "NHWC"
    steps = [float(np.float32(attrs.get(name, 0))) for name in ("scales_h", "scales_w")][: len(shape) - 2]
    factors = tuple(max(1 / step, 1e-300) if step > 0 else 0.0 for step in steps)
    mode = "nearest-exact" if attrs.get("exact_mode") else "nearest"
    return Request(tuple(shape), layout, tuple(attrs["output_size"][: len(steps)]), factors, mode)


def expected(case, x):
    """The reference of a case table."""
    return reference.resize(x, _request(x.shape, case.inputs[0].format, case.attrs))


@dataclass(frozen=True)
class Launch:
    dtype: str
    format: str
    shape: tuple[int, ...]
    size: tuple[int, ...]
    exact: bool = True
    steps: tuple[float, ...] = ()
    # What tiling is told. With few cores and a small UB, a small tensor already takes many tiles.
    cores: int | None = None
    ub_bytes: int | None = None

    @property
    def attrs(self):
        scales = dict(zip(("scales_h", "scales_w"), self.steps, strict=False))
        return {"output_size": list(self.size), **scales, "exact_mode": self.exact}

    @property
    def request(self):
        return _request(self.shape, self.format, self.attrs)

    def as_case(self, kind, name, **expectations):
        x, y = (Tensor(shape, self.dtype, self.format) for shape in (self.shape, self.request.output_shape))
        return kind(name, [x], [y], self.attrs, **expectations)

    def tiling(self, runner):
        x, y = (Desc(shape, self.dtype, self.format) for shape in (self.shape, self.request.output_shape))
        return runner.tiling(OP, [x], [y], self.attrs, cores=self.cores, ub_bytes=self.ub_bytes)

    def check(self, runner, auto_sync=True, timing=False):
        """Run on random bits, which include NaN payloads and subnormals, and compare bit for bit."""
        dtype = dtypes.find(self.dtype)
        noise = np.random.default_rng(0).bytes(math.prod(self.shape) * dtype.size)
        x = np.frombuffer(noise, dtype.numpy).reshape(self.shape)
        platform = {"cores": self.cores, "ub_bytes": self.ub_bytes}
        options = Options(auto_sync=auto_sync, timing=timing)
        try:
            result = runner.launch(OP, [Data(x, self.format)], attrs=self.attrs, options=options, **platform)
        except Exception as error:
            raise AssertionError(f"{self}, auto_sync={auto_sync}: {error}") from error
        wrong = reference.mismatches(result.outputs[0], reference.resize(x, self.request))
        assert not wrong.any(), f"{self}: {wrong.sum()} wrong, first at {np.argwhere(wrong)[0]}"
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
    factor = rng.choice([1, 2, 2, 3, 4, 1.5, 2.25, 0.5, 0.25, 2 ** rng.uniform(-4, 4), 2 ** rng.uniform(-1, 2)])
    return extent, max(1, int(extent * factor) + rng.choice([0, 0, 0, 0, 1, -1]))


def draw(rng, dtype_names, most_elements):
    """A random launch, on a random platform."""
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
    return Launch(rng.choice(dtype_names), format, shape, size, rng.random() < 0.5, steps, cores, ub_bytes)
