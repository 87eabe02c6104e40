"""Gives meaning to the calls that the recording OpDef logged, by the rules of CANN's own OpDef."""

from __future__ import annotations

import copy
import itertools
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from opwright.errors import Error
from opwright.opscv.opdef import Attr, Config, OpDef, Param, Place

_OPTIONS = ("ignore", "optional", "required", "dynamic", "virtual")
_SCALAR_TYPES = ("UINT64", "INT64", "UINT32", "INT32", "UINT16", "INT16", "UINT8", "INT8", "FLOAT32", "FLOAT16")
_FOLLOWED = (("DataType", "Format"), ("DataType",), ("Format",), ())
# What a config that is built from a SoC's name starts with, and so what a bare AddConfig gives.
DEFAULT_FLAGS = {
    "DynamicCompileStaticFlag": True,
    "DynamicFormatFlag": True,
    "DynamicRankSupportFlag": True,
    "DynamicShapeSupportFlag": True,
    "NeedCheckSupportFlag": False,
    "PrecisionReduceFlag": True,
}
# A SoC's tensor inherits these from the common one of its name. All else starts from the defaults again.
_INHERITED = (("DataType", "DataTypeList"), ("Format", "FormatList"), ("UnknownShapeFormat",), ("ValueDepend",))


@dataclass(frozen=True)
class Enums:
    """The names of ge::DataType's and ge::Format's values."""

    dtypes: Mapping[int, str]
    formats: Mapping[int, str]


@dataclass
class _Node:
    """An object of the C++ side: the last call of each method, and its members by (kind, name)."""

    place: Place
    calls: dict[str, tuple[list[Any], Place]] = field(default_factory=dict)
    members: dict[tuple[str, str], _Node] = field(default_factory=dict)

    def of_kind(self, kind: str) -> dict[str, _Node]:
        return {name: node for (member_kind, name), node in self.members.items() if member_kind == kind}

    def argument(self, method: str, default: Any = None) -> Any:
        return self.calls[method][0][0] if method in self.calls else default


def replay(log: Iterable[list[Any]], enums: Enums) -> list[OpDef]:
    nodes: dict[int, _Node] = {}
    operators: list[_Node] = []
    for owner, method, file, line, *args in log:
        place = Place(Path(file), line)
        node = nodes.setdefault(owner, _Node(place))
        if method == "OpDef":
            nodes[args[1]] = node
            operators.append(node)
        if method in ("Input", "Output", "Attr"):
            nodes[args[1]] = node.members.setdefault((method, args[0]), _Node(place))
        elif method == "Copy":
            nodes[owner] = copy.deepcopy(nodes.get(args[0], _Node(place)))
        elif method == "AddConfig":
            node.members["Config", args[0]] = replace(copy.deepcopy(nodes.get(args[1], _Node(place))), place=place)
        elif method == "DefaultFlags":
            node.calls.update({flag: ([value], place) for flag, value in DEFAULT_FLAGS.items()})
        elif method == "ExtendCfgInfo":
            node.members["Extend", args[0]] = _Node(place, {"value": (args[1:], place)})
        else:
            node.calls.pop(method, None)
            node.calls[method] = (args, place)
    return [_operator(node, enums) for node in operators]


def _operator(node: _Node, enums: Enums) -> OpDef:
    _resolve_follows(node)
    return OpDef(
        op_type=node.argument("OpDef"),
        attrs=tuple(_attr(name, attr) for name, attr in node.of_kind("Attr").items()),
        configs={soc: _config(soc, node, config, enums) for soc, config in node.of_kind("Config").items()},
        inputs=tuple(_param(name, tensor, enums) for name, tensor in node.of_kind("Input").items()),
        outputs=tuple(_param(name, tensor, enums) for name, tensor in node.of_kind("Output").items()),
        callbacks=frozenset(method for method in node.calls if method.startswith("Set")),
        place=node.place,
    )


def _resolve_follows(operator: _Node) -> None:
    """Gives a tensor that follows an input that input's own calls, which `_columns` then varies together."""
    inputs = operator.of_kind("Input")
    for tensor in operator.members.values():
        if "Follow" not in tensor.calls:
            continue
        (name, *kind), place = tensor.calls["Follow"]
        if name not in inputs:
            raise Error(f"{place}: Follow names {name!r}, which is not an input")
        for method in _FOLLOWED[kind[0] if kind else 0]:
            tensor.calls.update({m: call for m, call in inputs[name].calls.items() if m in (method, method + "List")})


def _config(soc: str, operator: _Node, config: _Node, enums: Enums) -> Config:
    merged = {
        (kind, name): _merge(operator.members.get((kind, name)), config.members.get((kind, name)))
        for kind in ("Input", "Output")
        for name in {**operator.of_kind(kind), **config.of_kind(kind)}
    }
    declared = {key: _param(key[1], node, enums) for key, node in merged.items()}
    params = _columns(soc, merged, declared)
    return Config(
        inputs=tuple(param for (kind, _), param in params.items() if kind == "Input"),
        outputs=tuple(param for (kind, _), param in params.items() if kind == "Output"),
        flags={flag: bool(config.argument(flag)) for flag in DEFAULT_FLAGS if flag in config.calls},
        extend={key: node.argument("value") for key, node in config.of_kind("Extend").items()},
        place=config.place,
    )


def _merge(common: _Node | None, own: _Node | None) -> _Node:
    if common is None or own is None:
        only = common or own
        assert only is not None
        return only
    calls = dict(own.calls)
    for methods in _INHERITED:
        if not any(method in own.calls for method in methods):
            calls.update({method: common.calls[method] for method in methods if method in common.calls})
    return _Node(own.place, calls)


def _columns(
    soc: str, nodes: Mapping[tuple[str, str], _Node], params: Mapping[tuple[str, str], Param]
) -> dict[tuple[str, str], Param]:
    """Expands DataTypeList and FormatList, which combine freely, into parallel lists."""
    lengths: dict[int, Place] = {}
    free: dict[int, int] = {}
    for key, node in nodes.items():
        if not params[key].dtypes:
            raise Error(f"{node.place}: {key[1]} has no DataType on {soc}")
        # CANN does not read the formats of an input whose value is needed: it is always ND.
        for method in ("DataType",) if params[key].value_depend else ("DataType", "Format"):
            if method in node.calls:
                lengths.setdefault(len(node.argument(method)), node.calls[method][1])
            elif method + "List" in node.calls:
                free[id(node.argument(method + "List"))] = len(node.argument(method + "List"))
    if len(lengths) > 1:
        counts = ", ".join(f"{count} at {place}" for count, place in lengths.items())
        raise Error(f"on {soc} the DataType and Format lists differ in length: {counts}")
    picks = list(itertools.product(range(next(iter(lengths), 1)), *map(range, free.values())))

    def column(node: _Node, method: str, values: tuple[str, ...]) -> tuple[str, ...]:
        axis = 0 if method in node.calls else 1 + list(free).index(id(node.argument(method + "List")))
        return tuple(values[pick[axis]] for pick in picks)

    return {
        key: replace(
            param,
            dtypes=column(nodes[key], "DataType", param.dtypes),
            formats=column(nodes[key], "Format", param.formats)
            if param.formats and not param.value_depend
            else ("ND",) * len(picks),
        )
        for key, param in params.items()
    }


def _param(name: str, node: _Node, enums: Enums) -> Param:
    def names(table: Mapping[int, str], method: str) -> tuple[str, ...]:
        values = node.argument(method) or node.argument(method + "List", [])
        return tuple(table.get(value, str(value)) for value in values)

    depend = node.calls.get("ValueDepend", ([], None))[0]
    init = node.argument("InitValue", [])
    scalars = [] if isinstance(init, int) else [init] if init and isinstance(init[0], int) else init
    return Param(
        name=name,
        param_type=_OPTIONS[node.argument("ParamType", 2)],
        dtypes=names(enums.dtypes, "DataType"),
        formats=names(enums.formats, "Format"),
        unknown_shape_formats=names(enums.formats, "UnknownShapeFormat") or None,
        value_depend=_OPTIONS[depend[0]] if depend else None,
        depend_scope=("TILING" if depend[1:] == [1] else "ALL") if depend else None,
        auto_contiguous="AutoContiguous" in node.calls,
        ignore_contiguous="IgnoreContiguous" in node.calls,
        init_value=init if isinstance(init, int) else None,
        init_values=tuple((_SCALAR_TYPES[kind], _scalar(text)) for kind, text in scalars),
        shape_depends_on_compute="OutputShapeDependOnCompute" in node.calls,
        places={"": node.place, **{method: place for method, (_, place) in node.calls.items()}},
    )


def _attr(name: str, node: _Node) -> Attr:
    kind = next((method for method in reversed(node.calls) if method != "AttrType"), "Bool")
    args = node.calls.get(kind, ([], None))[0]
    return Attr(name, kind, node.argument("AttrType") != 1, _value(kind, args[0]) if args else None, node.place)


def _value(kind: str, raw: Any) -> Any:
    if isinstance(raw, list):
        return tuple(_value(kind, item) for item in raw)
    if kind.endswith("Float"):
        return _shortest_float32(float(raw))
    return bool(raw) if kind.endswith("Bool") else raw


def _scalar(text: str) -> float:
    return int(text) if text.lstrip("-").isdigit() else _shortest_float32(float(text))


def _shortest_float32(value: float) -> float:
    for digits in range(1, 10):
        short = float(f"{value:.{digits}g}")
        try:
            if struct.pack("f", short) == struct.pack("f", value):
                return short
        except OverflowError:
            continue
    return value
