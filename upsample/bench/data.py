"""A case's input, and the check of its output, both cheap for tensors of a hundred million elements."""

from __future__ import annotations

import dataclasses
import functools

import numpy as np

from opwright.dtypes import DType
from upsample import reference
from upsample.bench.cases import Case
from upsample.reference import Array

# A prime, so that the noise repeats at no distance that a wrong row, plane or tile would be off by.
_NOISE_ELEMENTS = 1_000_003
_CHECKED_AT_ONCE = 1 << 21


def make_input(case: Case) -> Array:
    return np.resize(_noise(case.dtype), case.request.shape)


def check(case: Case, x: Array, y: Array) -> str:
    """What is wrong with `y`, or nothing. Every element is held against the reference, some planes at a time."""
    request = case.request
    if request.axes.start == 2:
        x, y = x.reshape(-1, 1, *request.input_size), y.reshape(-1, 1, *request.size)
    tolerance = reference.tolerance(x.reshape(-1)[:_NOISE_ELEMENTS], request.mode)
    step = max(1, _CHECKED_AT_ONCE // max(x[0].size, y[0].size))
    count, first = 0, ""
    for start in range(0, len(x), step):
        part, actual = x[start : start + step], y[start : start + step]
        expected = reference.resize(part, dataclasses.replace(request, shape=part.shape))
        wrong = reference.mismatches(actual, expected, *tolerance)
        count += int(np.count_nonzero(wrong))
        if count and not first:
            at = int(wrong.argmax())
            place = [int(index) for index in np.unravel_index(start * y[0].size + at, request.output_shape)]
            first = f"at {place} it has {actual.flat[at]} and should have {expected.flat[at]}"
    return f"{count:,} of {y.size:,} values are wrong; {first}" if count else ""


@functools.cache
def _noise(dtype: DType) -> Array:
    rng = np.random.default_rng(0)
    if dtype.numpy.kind in "iub":
        return rng.integers(0, 256, _NOISE_ELEMENTS).astype(dtype.numpy)
    return rng.uniform(-8, 8, _NOISE_ELEMENTS).astype(dtype.numpy)
