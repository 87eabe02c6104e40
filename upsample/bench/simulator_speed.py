"""Measures the simulator itself: its CPU time and its memory on large nearest resizes, with every check on."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from opwright import dtypes
from opwright.run import Runner
from upsample import calls
from upsample.request import Request

# dtype, format, input shape with a batch of 1, output size.
SHAPES = (
    ("uint8", "NCHW", (1, 6, 270, 480), (1080, 1920)),
    ("uint8", "NCHW", (1, 6, 400, 700), (1080, 1920)),
    ("uint8", "NHWC", (1, 720, 1280, 3), (1440, 2400)),
    ("float16", "NCHW", (1, 64, 160, 160), (400, 400)),
    ("float16", "NCHW", (1, 40, 800, 800), (500, 500)),
    ("float32", "NHWC", (1, 100, 100, 256), (200, 200)),
)
BATCHES = (1, 10)


@dataclass(frozen=True)
class Sample:
    dtype: str
    request: Request
    elements: int  # of the output
    tensor_bytes: int
    cpu_seconds: float  # of the caller and the worker
    peak_bytes: int  # the caller's tensors, and all that the worker held


def samples(soc: str) -> Iterator[Sample]:
    for dtype, layout, shape, size in SHAPES:
        for batch in BATCHES:
            yield _measure(soc, dtype, Request.parse((batch, *shape[1:]), size, None, "nearest-exact", False, layout))


def _measure(soc: str, dtype: str, request: Request) -> Sample:
    x = np.ones(request.shape, dtypes.find(dtype).numpy)
    # A worker of its own, so that its peak is this resize's. A tiny one first builds and loads the operator.
    with Runner(calls.PROJECT, soc, "sim") as device:
        calls.run(device, x[:1, :1, :1, :1], Request.parse((1, 1, 1, 1), (2, 2), None, "nearest-exact"))
        worker = _only_child()
        before = time.process_time() + _cpu_seconds(worker)
        y = calls.run(device, x, request).output
        seconds = time.process_time() + _cpu_seconds(worker) - before
        tensors = x.nbytes + y.nbytes
        return Sample(dtype, request, y.size, tensors, seconds, tensors + _peak_bytes(worker))


def _only_child() -> Path:
    return Path("/proc", Path("/proc/thread-self/children").read_text().split()[-1])


def _cpu_seconds(process: Path) -> float:
    return int((process / "schedstat").read_text().split()[0]) / 1e9


def _peak_bytes(process: Path) -> int:
    fields = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    return int(fields["VmHWM"].split()[0]) * 1024
