"""A dumped layer: what went in, what came out, and what should have."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opwright.errors import Error
from upsample import reference
from upsample.arrayfiles import is_float
from upsample.reference import Array
from upsample.request import Request, parse_format

OTHER_LAYOUT = {"NCHW": "NHWC", "NHWC": "NCHW", "NCL": "NLC", "NLC": "NCL"}


@dataclass(frozen=True, eq=False)
class Layer:
    x: Array
    actual: Array
    request: Request
    actual_input: Array | None = None  # what the other side fed to the same layer

    @classmethod
    def describe(
        cls,
        x: Array,
        actual: Array,
        actual_input: Array | None,
        size: Any,
        scale_factor: Any,
        mode: str,
        align_corners: bool,
        format: str | None,
    ) -> Layer:
        """The settings are those of `interpolate`. Without a size or a scale, the dump's shape gives the size."""
        if x.size == 0 or actual.size == 0:
            raise Error(f"there is nothing to compare: the shapes are {list(x.shape)} and {list(actual.shape)}")
        if size is None and scale_factor is None:
            size = _size_of_dump(x.shape, actual.shape, parse_format(format, x.ndim))
        request = Request.parse(x.shape, size, scale_factor, mode, align_corners, format)
        if request.mode == "bilinear" and not (is_float(x) and is_float(actual)):
            raise Error(f"bilinear is defined for float types, but the dumps are {x.dtype} and {actual.dtype}")
        return cls(x, actual, request, actual_input)

    @cached_property
    def dtype(self) -> np.dtype[Any]:
        return common_dtype(self.x, self.actual)

    @cached_property
    def got(self) -> Array:
        return as_dtype(self.actual, self.dtype)

    @cached_property
    def expected(self) -> Array:
        return as_dtype(reference.resize(self.x, self.request), self.dtype)

    @cached_property
    def wrong(self) -> NDArray[np.bool_] | None:
        """Where the strict rule fails, or None if the shapes differ."""
        if self.got.shape != self.request.output_shape:
            return None
        return reference.mismatches(self.got, self.expected, *self.tolerance(self.request.mode))

    @property
    def is_right(self) -> bool:
        return self.wrong is not None and not self.wrong.any()

    def tolerance(self, mode: str, *, loose: bool = False) -> tuple[float, float]:
        """The strict rule. A `loose` one also admits unfused coordinates and blending in the dump's own dtype."""
        if mode != "bilinear":
            return 0.0, 0.0
        rtol, atol = self._blend_tolerance
        roundings = atol / (4 * float(np.finfo(np.float32).eps)) * rtol  # one step of the dtype at the peak
        if loose:
            return rtol, atol * (1 + sum(self.request.input_size) / 4) + 2 * roundings
        # With two dtypes, we cannot know whether the narrowing came before the layer or after it.
        return rtol, atol + (roundings / 2 if self.x.dtype != self.actual.dtype else 0)

    @cached_property
    def _blend_tolerance(self) -> tuple[float, float]:
        return reference.tolerance(as_dtype(self.x, self.dtype), "bilinear")


def common_dtype(first: Array, second: Array) -> np.dtype[Any]:
    """Two float dumps are compared in the coarser type, and any others in one that holds both."""
    if first.dtype == second.dtype:
        return first.dtype
    if is_float(first) and is_float(second):
        return min(first.dtype, second.dtype, key=lambda dtype: (dtype.itemsize, dtype.name))
    return np.dtype(np.float64)


def as_dtype(array: Array, dtype: np.dtype[Any]) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):
        return array.astype(dtype, copy=False)


def split(shape: tuple[int, ...], layout: str) -> tuple[tuple[int, int], tuple[int, ...]]:
    """(N, C) and the spatial size."""
    return ((shape[0], shape[-1]), shape[1:-1]) if layout.endswith("C") else ((shape[0], shape[1]), shape[2:])


def _size_of_dump(x: tuple[int, ...], actual: tuple[int, ...], layout: str) -> tuple[int, ...]:
    other = OTHER_LAYOUT[layout]
    for x_layout, actual_layout in ((layout, layout), (layout, other), (other, other)):
        if len(x) == len(actual) and split(x, x_layout)[0] == split(actual, actual_layout)[0]:
            return split(actual, actual_layout)[1]
    raise Error(f"{list(actual)} is not a resize of {list(x)} in any layout: the rank, batch or channels differ")
