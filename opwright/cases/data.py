"""The data of a case's tensors, and the comparison of results."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opwright import dtypes
from opwright.cases.model import Case, Table, Tensor, Tolerance
from opwright.errors import Error

Array = NDArray[Any]


def value_range(tensor: Tensor) -> tuple[float, float]:
    """Both ends are included. Integers cover a byte's worth, so that no product of two overflows a wider type."""
    kind = dtypes.find(tensor.dtype).numpy.kind
    return tensor.range or {"u": (0, 255), "i": (-128, 127), "b": (0, 1)}.get(kind, (-1.0, 1.0))


def values(tensor: Tensor, seed: str) -> Array:
    dtype = dtypes.find(tensor.dtype).numpy
    if tensor.values is not None:
        if len(tensor.values) != math.prod(tensor.shape):
            raise Error(f"{seed}: {len(tensor.values)} values do not fill the shape {tensor.shape}")
        return np.array(tensor.values).astype(dtype).reshape(tensor.shape)
    random = np.random.default_rng(zlib.crc32(seed.encode()))
    low, high = value_range(tensor)
    if dtype.kind in "uib":
        return np.asarray(random.integers(int(low), int(high), tensor.shape, endpoint=True)).astype(dtype)
    return np.asarray(random.uniform(low, high, tensor.shape)).astype(dtype)


def as_view(tensor: Tensor, content: Array) -> Array:
    """`content` behind the tensor's strides and offset."""
    if tensor.strides is None and not tensor.offset:
        return content
    strides = tensor.strides or tuple(math.prod(tensor.shape[axis + 1 :]) for axis in range(len(tensor.shape)))
    storage = np.zeros(storage_size(tensor, strides), content.dtype)
    view: Array = np.lib.stride_tricks.as_strided(
        storage[tensor.offset :], tensor.shape, [stride * content.itemsize for stride in strides]
    )
    view[...] = content
    return view


def storage_size(tensor: Tensor, strides: Sequence[int]) -> int:
    return tensor.offset + 1 + sum(max(n - 1, 0) * stride for n, stride in zip(tensor.shape, strides, strict=True))


def expected(table: Table, case: Case, inputs: Sequence[Array], outputs: Sequence[Tensor]) -> list[Array]:
    """The reference's results. They keep their precision where a tolerance applies, and are rounded elsewhere."""
    if table.reference is None:
        raise Error(f"{table.op}: the case {case.name} has results to check, so its Table needs a reference")
    result = table.reference(case, *inputs)
    arrays = [np.asarray(array) for array in (result if isinstance(result, tuple | list) else [result])]
    shapes = [array.shape for array in arrays]
    if shapes != [tuple(output.shape) for output in outputs]:
        raise Error(f"{case.name}: the reference gives the shapes {shapes}, not {[o.shape for o in outputs]}")
    return [
        array if output.dtype in table.tolerance else array.astype(dtypes.find(output.dtype).numpy)
        for array, output in zip(arrays, outputs, strict=True)
    ]


def mismatch(actual: Array, wanted: Array, tolerance: Tolerance | None) -> str | None:
    if tolerance is None:
        bits = f"u{actual.itemsize}"
        wrong = np.asarray(actual).view(bits) != wanted.view(bits)
    else:
        wide = (array.astype(np.float64) for array in (actual, wanted))
        wrong = ~np.isclose(next(wide), next(wide), tolerance.rtol, tolerance.atol, equal_nan=True)
    if not wrong.any():
        return None
    first = tuple(int(index) for index in np.argwhere(wrong)[0])
    return f"{wrong.sum()} of {wrong.size} elements differ; at {first} it is {actual[first]}, not {wanted[first]}"
