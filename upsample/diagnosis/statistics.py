"""How large the errors of a dump are, and where they lie."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from upsample.diagnosis.layer import Layer
from upsample.reference import Array

PERCENTILES = (50, 90, 99, 99.9)
_WORST_SHOWN = 5

# AscendOpTest's defaults, second-hand: (tolerance, allowed share of bad elements).
_ASCEND_OP_TEST = {
    "float16": (1e-3, 1e-3),
    "bfloat16": (4e-3, 4e-3),
    "int8": (1.0, 1e-3),
    "int16": (1.0, 1e-3),
    "uint8": (1.0, 1e-2),
    "uint32": (1.0, 1e-2),
    "bool": (0.0, 0.0),
}
_ASCEND_OP_TEST_OTHERS = (1e-4, 1e-4)


@dataclass(frozen=True)
class Point:
    position: tuple[int, ...]
    actual: float
    expected: float


@dataclass(frozen=True)
class Threshold:
    tolerance: float
    allowed_share: float
    bad_share: float

    @property
    def passes(self) -> bool:
        return self.bad_share <= self.allowed_share


@dataclass(frozen=True, eq=False)
class Statistics:
    wrong: int
    total: int
    lone: int  # wrong values whose neighbours are all right
    maximum: float  # infinite where only one side is NaN or infinite
    percentiles: dict[float, float]
    worst: tuple[Point, ...]
    ascend_op_test: Threshold
    by_pixel: Array  # the largest error at each position, over the batch and the channels


def measure(layer: Layer) -> Statistics | None:
    """The statistics of the absolute error, or None if the shapes differ."""
    wrong = layer.wrong
    if wrong is None:
        return None
    actual, expected = layer.got.astype(np.float64), layer.expected.astype(np.float64)
    with np.errstate(invalid="ignore"):
        error = np.abs(actual - expected)
    error[np.isnan(error)] = np.inf
    error[(actual == expected) | (np.isnan(actual) & np.isnan(expected))] = 0

    candidates = np.flatnonzero(wrong if wrong.any() else error)
    worst = candidates[np.argsort(-error.ravel()[candidates], kind="stable")[:_WORST_SHOWN]]
    positions = [tuple(map(int, np.unravel_index(flat, error.shape))) for flat in worst]
    return Statistics(
        wrong=int(wrong.sum()),
        total=wrong.size,
        lone=_count_lone(wrong, layer.request.axes),
        maximum=float(error.max()),
        percentiles=dict(zip(PERCENTILES, np.percentile(error, PERCENTILES, method="higher").tolist(), strict=True)),
        worst=tuple(Point(at, float(actual[at]), float(expected[at])) for at in positions),
        ascend_op_test=_ascend_op_test(error, actual, expected, layer.actual.dtype.name),
        by_pixel=error.max(tuple(axis for axis in range(error.ndim) if axis not in layer.request.axes)),
    )


def _count_lone(wrong: NDArray[np.bool_], axes: range) -> int:
    nearby = wrong.astype(np.uint8)
    for axis in axes:  # A box sum, one axis at a time.
        line = np.moveaxis(nearby, axis, 0)
        before = line.copy()
        line[1:] += before[:-1]
        line[:-1] += before[1:]
    return int((wrong & (nearby == 1)).sum())


def _ascend_op_test(error: Array, actual: Array, expected: Array, dtype: str) -> Threshold:
    tolerance, allowed_share = _ASCEND_OP_TEST.get(dtype, _ASCEND_OP_TEST_OTHERS)
    scale = np.where(np.abs(expected) >= 1, np.maximum(np.abs(actual), np.abs(expected)), 1)
    with np.errstate(invalid="ignore"):
        bad = np.isinf(error) | (error > tolerance * scale)
    return Threshold(tolerance, allowed_share, float(bad.mean()))
