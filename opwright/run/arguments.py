"""Checks Python values against the C types in op.yaml, and puts them in the worker's form."""

from __future__ import annotations

import contextlib
import numbers
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from opwright import dtypes, spec
from opwright.errors import Error, unknown
from opwright.run.transfer import Transfer
from opwright.run.values import Options

_LIST_ELEMENTS = {"aclIntArray": "int64_t", "aclFloatArray": "float", "aclBoolArray": "bool"}
# The values of opwright::sim::AttrType, and the C type of an element.
_ATTR_TYPES = {
    "bool": (1, "bool"),
    "int": (2, "int64_t"),
    "float": (3, "float"),
    "string": (5, "char"),
    "list_bool": (6, "bool"),
    "list_int": (7, "int64_t"),
    "list_float": (8, "float"),
}
_ABSENT = (0, b"", 0)


def aclnn_argument(param: spec.Param, value: Any, transfer: Transfer) -> tuple[str, Any]:
    """An ACL type or the name of a ctypes type, and the value for it."""
    kind, name = param.kind, param.name
    if kind == "aclTensor":
        return kind, transfer.add(name, value, output=param.is_output)
    if value is None and param.ctype.endswith("*"):
        return kind, None
    if kind in _LIST_ELEMENTS:
        return kind, _list(name, value, _LIST_ELEMENTS[kind])
    if kind == "aclScalar":
        scalar = np.asarray(value)
        if scalar.ndim or dtypes.lookup(scalar.dtype.name) is None:
            raise Error(f"{name} must be one number, not {value!r}")
        return kind, (scalar.tobytes(), dtypes.find(scalar.dtype.name).code)
    if kind == "aclDataType":
        return "c_int", dtypes.find(str(value)).code
    if kind == "char":
        return "c_char_p", _text(name, value)
    if kind.startswith("acl"):
        raise Error(f"{name}: a parameter of type {kind} cannot be passed from Python")
    return f"c_{kind.removesuffix('_t')}", _number(name, value, kind)


def attrs(operator: spec.Operator, given: Mapping[str, Any]) -> list[tuple[int, bytes, int]]:
    """Every attribute in order, with defaults filled in as a graph does. None leaves one absent."""
    names = [attr.name for attr in operator.attrs]
    for name in given:
        if name not in names:
            raise Error(f"{operator.name}: {unknown('attribute', name, names)}")
    for attr in operator.attrs:
        if attr.name not in given and attr.default is None and not attr.optional:
            raise Error(f"{operator.name} needs the attribute {attr.name}")
    return [_attr(attr, given.get(attr.name, attr.default)) for attr in operator.attrs]


def launch_options(options: Options) -> tuple[Any, ...]:
    """The arguments of OpwrightSetOptions."""
    trace = os.fsencode(Path(options.trace).absolute()) if options.trace else b""
    first = map(bool, (options.auto_sync, options.timing, options.profile))
    last = map(bool, (options.waive_copy_overlap, options.require_full_outputs, options.fused_multiply_add))
    limit = _number("step_limit", options.step_limit, "uint64_t")
    return *first, trace, limit, *last, bool(options.harsh_costs), bool(options.benchmark)


def tiling_key(options: Options) -> str | None:
    return None if options.tiling_key is None else str(_number("tiling_key", options.tiling_key, "uint64_t"))


def platform(cores: int | None, ub_bytes: int | None) -> dict[str, int]:
    given = {"cores": cores, "ub_bytes": ub_bytes}
    for name, value in given.items():
        if value is not None and _number(name, value, "int32_t") <= 0:
            raise Error(f"{name} must be positive, not {value}")
    return {name: int(value or 0) for name, value in given.items()}


def _attr(attr: spec.Attr, value: Any) -> tuple[int, bytes, int]:
    code, element = _ATTR_TYPES[attr.type]
    if value is None:
        return _ABSENT
    if element == "char":
        text = _text(attr.name, value)
        return code, text, len(text)
    values = _list(attr.name, value if attr.type.startswith("list_") else [value], element)
    with np.errstate(over="ignore"):  # As in C, too large a float becomes infinite.
        return code, np.array(values, dtypes.find(element).numpy).tobytes(), len(values)


def _text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise Error(f"{name} must be a string, not {value!r}")
    return value.encode(errors="replace")


def _list(name: str, values: object, element: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) != 1:
        raise Error(f"{name} must be a list, not {values!r}")
    return [_number(name, value, element) for value in values]


def _number(name: str, value: Any, c_type: str) -> Any:
    if c_type == "bool" and isinstance(value, numbers.Integral | np.bool_):
        return bool(value)
    if c_type in ("float", "double") and isinstance(value, numbers.Real):
        with contextlib.suppress(OverflowError):
            return float(value)
    if "int" in c_type and isinstance(value, numbers.Integral):
        limits = np.iinfo("int32" if c_type == "int" else c_type.removesuffix("_t"))
        if limits.min <= int(value) <= limits.max:
            return int(value)
    raise Error(f"{name} must fit the C type {c_type}, and {value!r} does not")
