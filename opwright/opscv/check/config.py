"""Compares an OpDef with the binary JSON and ini files of one SoC."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from opwright import dtypes
from opwright.opscv import jsontext, layout
from opwright.opscv.check.finding import Finding
from opwright.opscv.jsontext import Node
from opwright.opscv.opdef import Config, OpDef, Param, Place

Row = tuple[tuple[str, str], ...]

_TENSOR_KEYS = ("name", "index", "dtype", "format", "paramType", "shape")
_ATTR_TYPES = {
    "Bool": ("bool",),
    "Int": ("int", "int32", "int64"),
    "Float": ("float", "float32"),
    "String": ("string", "str"),
    "ListBool": ("list_bool",),
    "ListInt": ("list_int", "list_int32", "list_int64"),
    "ListFloat": ("list_float", "list_float32"),
    "ListListInt": ("list_list_int",),
}


def entry_row(entry: Node) -> Row:
    """The (dtype, format) of each tensor of an entry of a binary JSON file."""
    tensors = (_first(tensor) for key in ("inputs", "outputs") for tensor in entry.items_of(key))
    return tuple(
        (str(dtypes.lookup(str(tensor.get("dtype"))) or tensor.get("dtype")), str(tensor.get("format")))
        for tensor in tensors
    )


def _first(tensor: Node) -> Node:
    """A dynamic tensor is a list of one."""
    return tensor.items[0] if tensor.items else tensor


def check_json(opdef: OpDef, soc: str, path: Path) -> Iterator[Finding]:
    text = layout.read_text(path)
    try:
        document = jsontext.parse(text)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg}"
        yield Finding("unreadable", f"{soc} {path.name}", message, Place(path, error.lineno), opdef.place)
        return
    yield from _Binary(opdef, soc, path, text).check(document)


def check_ini(opdef: OpDef, soc: str, path: Path) -> Iterator[Finding]:
    text = layout.read_text(path)
    sections = list(re.finditer(r"^[ \t]*\[(.*?)\]", text, re.M))
    if any(section[1].strip() == opdef.op_type for section in sections):
        return
    place = Place(path, layout.line_at(text, sections[0].start()) if sections else 1)
    modes = {mode for mode in re.findall(r"^[ \t]*\w+[ \t]*=[ \t]*(\w+)", text, re.M) if mode != "0"}
    message = f"there is no section [{opdef.op_type}], so the build uses mode 0"
    if modes:
        yield Finding("ini-mode", soc, f"{message} and not {', '.join(sorted(modes))}", place, opdef.place)
    else:
        yield Finding("ini-section", soc, f"{message}, as this file asks anyway", place, opdef.place)


@dataclass(frozen=True)
class _Binary:
    opdef: OpDef
    soc: str
    path: Path
    text: str

    @property
    def config(self) -> Config:
        return self.opdef.configs[self.soc]

    def finding(self, rule: str, subject: str, message: str, node: Node, opdef: Place) -> Finding:
        place = Place(self.path, layout.line_at(self.text, node.start))
        return Finding(rule, f"{self.soc} {subject}".strip(), message, place, opdef)

    def check(self, document: Node) -> Iterator[Finding]:
        if (op_type := document.get("op_type")) != self.opdef.op_type:
            message = f"op_type is {op_type}; the OpDef is {self.opdef.op_type}"
            yield self.finding("json-op-type", "", message, document.at("op_type"), self.opdef.place)
        entries = document.items_of("op_list")
        if not isinstance(document.get("op_list"), list):
            yield self.finding("json-key", "op_list", "there is no list op_list", document, self.config.place)
        elif not entries:
            message = "op_list is empty, so no kernel is compiled ahead of time"
            yield self.finding("json-empty", "", message, document.at("op_list"), self.config.place)
        for entry in entries:
            yield from self.check_tensors(entry, "inputs", self.config.inputs)
            yield from self.check_tensors(entry, "outputs", self.config.outputs)
            yield from self.check_attrs(entry)
        yield from self.check_file_names(entries)
        if entries and all(len(entry_row(entry)) == len(self.config.tensors) for entry in entries):
            yield from self.check_rows(document.at("op_list"))

    def check_tensors(self, entry: Node, key: str, params: Sequence[Param]) -> Iterator[Finding]:
        tensors = [_first(tensor) for tensor in entry.items_of(key)]
        if len(tensors) != len(params):
            message = f"an entry has {len(tensors)} {key}; the OpDef has {len(params)}"
            yield self.finding("json-tensors", key, message, entry.at(key), self.config.place)
            return
        for index, (tensor, param) in enumerate(zip(tensors, params, strict=True)):
            if tensor.value is not None or param.param_type != "optional":
                yield from self.check_tensor(tensor, f"{key[:-1]} {index}", index, param)

    def check_tensor(self, tensor: Node, label: str, index: int, param: Param) -> Iterator[Finding]:
        for key in (key for key in _TENSOR_KEYS if key not in tensor.members):
            typo = next((given for given in tensor.members if given.replace("_", "").lower() == key.lower()), "")
            message = f"{param.name} has '{typo}' for '{key}'" if typo else f"{param.name} has no '{key}'"
            yield self.finding("json-key", f"{label} {key}", message, tensor.at(typo), param.place())
        for rule, key, wanted, method in (
            ("json-tensors", "name", param.name, ""),
            ("json-index", "index", index, ""),
            ("json-param-type", "paramType", param.param_type, "ParamType"),
        ):
            if (given := tensor.get(key, wanted)) != wanted:
                message = f"the {key} of {label} is {json.dumps(given)}; in the OpDef it is {json.dumps(wanted)}"
                yield self.finding(rule, f"{label} {given}", message, tensor.at(key), param.place(method))

    def check_attrs(self, entry: Node) -> Iterator[Finding]:
        given = entry.items_of("attrs")
        names, wanted = [str(attr.get("name")) for attr in given], [attr.name for attr in self.opdef.attrs]
        if names != wanted:
            message = f"the attributes are [{', '.join(names)}]; the OpDef has [{', '.join(wanted)}]"
            first = next((a for i, a in enumerate(self.opdef.attrs) if names[i : i + 1] != [a.name]), self.opdef)
            yield self.finding("json-attrs", ",".join(names), message, entry.at("attrs"), first.place)
        for attr in self.opdef.attrs:
            node = given[names.index(attr.name)] if attr.name in names else None
            spellings = _ATTR_TYPES[attr.type]
            if node and (kind := node.get("dtype")) not in (spellings[0], *(s for s in spellings if s == "str")):
                rule = "json-type-alias" if kind in spellings else "json-attr-type"
                message = f"attribute {attr.name} is {kind}; in the OpDef it is {attr.type}"
                yield self.finding(rule, f"{attr.name} {kind}", message, node.at("dtype"), attr.place)

    def check_file_names(self, entries: Sequence[Node]) -> Iterator[Finding]:
        names = [entry.get("bin_filename") for entry in entries]
        for index, (name, entry) in enumerate(zip(names, entries, strict=True)):
            if not name or name in names[:index]:
                message = f"two entries write the file {name}" if name else "an entry has no bin_filename"
                yield self.finding("json-bin-filename", str(name), message, entry.at("bin_filename"), self.config.place)

    def check_rows(self, op_list: Node) -> Iterator[Finding]:
        declared = self.config.rows
        listed = {self.filled(entry_row(entry)): entry for entry in reversed(op_list.items)}
        for row, entry in reversed(listed.items()):
            if row not in declared:
                yield self.extra_row(row, entry)
        for row in dict.fromkeys(declared):
            if not any(_serves(other, row) for other in listed):
                message = f"no entry has {self.label(row)}, which the OpDef declares"
                place = self.config.tensors[0].place("DataType")
                yield self.finding("json-missing-entry", self.label(row), message, op_list, place)

    def filled(self, row: Row) -> Row:
        """An entry may leave an optional tensor null, and then goes by its other tensors."""
        absent = ("None", "None")
        fits = (d for d in self.config.rows if all(cell in (absent, own) for cell, own in zip(row, d, strict=True)))
        return next(fits, row)

    def extra_row(self, row: Row, entry: Node) -> Finding:
        nearest = max(self.config.rows, key=lambda declared: (_serves(row, declared), _likeness(row, declared)))
        index = next(i for i, (cell, other) in enumerate(zip(row, nearest, strict=True)) if cell != other)
        param = self.config.tensors[index]
        tensor = _first((entry.items_of("inputs") + entry.items_of("outputs"))[index])
        if _serves(row, nearest):
            message = f"an entry has ND where the OpDef has {nearest[index][1]}, to serve any format"
            return self.finding("json-nd-entry", self.label(row), message, tensor.at("format"), param.place("Format"))
        part, key, method = (0, "dtype", "DataType") if row[index][0] != nearest[index][0] else (1, "format", "Format")
        message = (
            f"the OpDef does not declare {self.label(row)}: "
            f"{param.name} is {row[index][part]} here and {nearest[index][part]} in its nearest combination"
        )
        return self.finding("json-extra-entry", self.label(row), message, tensor.at(key), param.place(method))

    def label(self, row: Row) -> str:
        return "(" + ", ".join(dtype if form == "ND" else f"{dtype}/{form}" for dtype, form in row) + ")"


def _serves(entry: Row, declared: Row) -> bool:
    return all(a[0] == b[0] and a[1] in (b[1], "ND") for a, b in zip(entry, declared, strict=True))


def _likeness(a: Row, b: Row) -> int:
    return sum(2 * (x[0] == y[0]) + (x[1] == y[1]) for x, y in zip(a, b, strict=True))
