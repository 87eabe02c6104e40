"""Turns a launch's report back into a case, which any version of the operator can run."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from opwright import dtypes
from opwright.cases import KernelCase, Tensor
from opwright.errors import Error
from opwright.run.values import Report
from opwright.spec import Attr, Operator

_FORMATS = {code: name for name, code in dtypes.FORMATS.items()}
_ATTR_ELEMENTS = {"bool": "bool", "int": "int64", "float": "float32"}


def case_of(report: Report, operator: Operator, name: str) -> KernelCase:
    """A small input keeps its values. A large one gets random ones, within the range of those that it began with."""
    node = report["node"]
    inputs, outputs = ([each and _tensor(each) for each in node[side]] for side in ("inputs", "outputs"))
    attrs = {attr.name: each and _value(attr, each) for attr, each in zip(operator.attrs, node["attrs"], strict=False)}
    return KernelCase(name, inputs, outputs, attrs)


def _tensor(described: Mapping[str, Any]) -> Tensor:
    if described["format"] not in _FORMATS:
        raise Error(f"a tensor of the launch has the format number {described['format']}, which opwright does not know")
    shape, dtype, layout = tuple(described["shape"]), dtypes.BY_CODE[described["dtype"]], _FORMATS[described["format"]]
    data = np.frombuffer(bytes.fromhex(described["data"]), dtype.numpy)
    if not data.size or data.dtype.kind == "c":
        return Tensor(shape, dtype.name, layout)
    values = data.tolist() if data.dtype.kind in "iu" else data.astype(np.float64).tolist()
    if len(values) == math.prod(shape):
        return Tensor(shape, dtype.name, layout, values=values)
    finite = list(filter(math.isfinite, values))
    return Tensor(shape, dtype.name, layout, range=(min(finite), max(finite)) if finite else None)


def _value(attr: Attr, described: Mapping[str, Any]) -> Any:
    data, count = bytes.fromhex(described["data"]), described["count"]
    if attr.type == "string":
        return data[:count].rstrip(b"\0").decode(errors="replace")
    values = np.frombuffer(data, _ATTR_ELEMENTS[attr.type.removeprefix("list_")], count).tolist()
    return values if attr.type.startswith("list_") else values[0]
