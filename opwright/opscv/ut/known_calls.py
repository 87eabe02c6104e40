"""Finds calls of an operator's kernel, for a reference that comes with no cases.

They are those that its tiling and inference tests make. Failing that, they are guessed from the shapes and attributes
that its examples and tests spell out. Either way, a caller still has to check that a call is valid.
"""

from __future__ import annotations

import ast
import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opwright import dtypes
from opwright.build.layout import compiled
from opwright.cases.model import KernelCase, Tensor, inputs_of
from opwright.errors import Error
from opwright.opscv.ut import gtests, harness, suites
from opwright.opscv.ut.model import Options, Subject
from opwright.opscv.ut.subjects import code_of
from opwright.spec import Attr, Operator, Row, Support
from opwright.spec.sources import files_under

Shape = tuple[int, ...]
_FORMATS = {code: name for name, code in dtypes.FORMATS.items()}
# By the value of opwright::sim::AttrType: the attribute's type, and that of an element.
_ATTRS = {
    1: ("bool", "?"),
    2: ("int", "i8"),
    3: ("float", "f4"),
    5: ("string", "u1"),
    6: ("list_bool", "?"),
    7: ("list_int", "i8"),
    8: ("list_float", "f4"),
}
_SHAPE = re.compile(r"(\w*)(?:\s*=[\s\w:]*)?\W{0,4}\{\s*(\w+(?:\s*,\s*\w+){0,7})\s*\}")
_CONSTANT = re.compile(r"\b(\w+)\s*=\s*(\d+)[uUlL]*\s*;")
_PLAIN_SHAPES = ((1,), (), (67,), (9, 4), (2, 9, 4), (2, 3, 9, 4), (2, 3, 2, 9, 4))
_GUESSES = 2000
_GROWTH = 33


def tested(subject: Subject, operator: Operator, support: Support) -> list[KernelCase]:
    """Those that a tiling or an inference accepts in the operator's gtest cases, whose names they have."""
    kinds = (suites.TILING, suites.INFERENCE)
    if not any(suite.kind in kinds for suite in suites.of(subject)) or not harness.is_available():
        return []
    found: dict[str, KernelCase] = {}
    for case in sorted(gtests.run(subject, Options(kinds=kinds)), key=lambda case: kinds.index(case.kind)):
        for number, told in enumerate(case.calls):
            name = case.name.rpartition(".")[2] + f"_{number}" * bool(number)
            if told["op_type"] == operator.name and (call := _call(name, told, operator, support)):
                found.setdefault(repr((call.inputs, call.attrs)), call)
    return list(found.values())


def guessed(subject: Subject, operator: Operator, support: Support) -> Iterator[KernelCase]:
    """The likeliest first. They have no outputs."""
    paths = compiled(path for part in ("examples", "tests") for path in files_under(subject.folder / part))
    text = "\n".join(map(code_of, paths))
    spelt = list(_spelt_shapes(text))
    attrs = {attr.name: value for attr in operator.attrs if (value := _spelt_value(attr, text)) is not None}
    required = [tensor for tensor in support.inputs if not tensor.optional]
    choices = [_shapes_for(tensor.name, spelt) for tensor in required]
    named = [[choice[0] for choice in choices]]
    alike = ([shape] * len(required) for shape in choices[0]) if choices else ()
    row = support.rows[0]
    for number, shapes in enumerate(itertools.islice(itertools.chain(named, alike, _mixed(choices)), _GUESSES)):
        given = dict(zip(required, shapes, strict=True))
        typed = zip(support.inputs, row.dtypes, row.formats, strict=False)
        inputs: list[Any] = [Tensor(given[each], *types) if each in given else None for each, *types in typed]
        yield KernelCase(f"guess_{number}", inputs, (), attrs)


def grown(calls: Sequence[KernelCase]) -> Iterator[KernelCase]:
    """Each call with one size of its first input enlarged, wherever that size occurs. They have no outputs."""
    for call in calls:
        for size in dict.fromkeys(size for each in inputs_of(call)[:1] for size in each.shape):
            inputs = [
                replace(each, shape=tuple(n * _GROWTH + 2 if n == size else n for n in each.shape))
                if each and each.values is None
                else each
                for each in call.inputs
            ]
            yield replace(call, name=f"{call.name}_grown_{size}", inputs=inputs, outputs=())


def retyped(call: KernelCase, row: Row) -> KernelCase:
    """With the dtypes of another row. It keeps its formats where the row takes any."""
    tensors = [
        each and replace(each, dtype=dtype, format=each.format if layout == "ND" else layout)
        for each, dtype, layout in zip([*call.inputs, *call.outputs], row.dtypes, row.formats, strict=False)
    ]
    return replace(call, inputs=tensors[: len(call.inputs)], outputs=tensors[len(call.inputs) :])


def rows_of(call: KernelCase, support: Support) -> list[Row]:
    """Those that serve the call's inputs."""
    return [row for row in support.rows if list(retyped(call, row).inputs) == list(call.inputs)]


def _call(name: str, told: Any, operator: Operator, support: Support) -> KernelCase | None:
    try:
        inputs, outputs = ([each and _tensor(each) for each in told[side]] for side in ("inputs", "outputs"))
        attrs = {attr.name: _value(attr, each) for attr, each in zip(operator.attrs, told["attrs"], strict=False)}
    except (Error, KeyError):  # A test may state what no graph would hold.
        return None
    inputs = [*inputs, *[None] * len(support.inputs)][: len(support.inputs)]
    pairs = zip(inputs, support.inputs, strict=True)
    if not all(min(each.shape, default=1) > 0 if each else declared.optional for each, declared in pairs):
        return None
    call = KernelCase(re.sub(r"\W", "_", name, flags=re.ASCII), inputs, outputs[: len(support.outputs)], attrs)
    return call if rows_of(call, support) else None


def _tensor(told: Any) -> Tensor:
    dtype = dtypes.BY_CODE[told["dtype"]]
    values = told["bytes"] and tuple(np.frombuffer(bytes(told["bytes"]), dtype.numpy).tolist())
    return Tensor(tuple(told["shape"]), dtype.name, _FORMATS[told["format"]], values=values or None)


def _value(attr: Attr, told: Any) -> Any:
    kind, element = _ATTRS[told["type"]]
    if kind != attr.type:
        raise Error(f"{attr.name} is no {kind}")
    values = np.frombuffer(bytes(told["bytes"]), element, told["count"])
    if kind == "string":
        return values.tobytes().decode(errors="replace")
    return values.tolist() if kind.startswith("list_") else values.item()


def _spelt_shapes(text: str) -> Iterator[tuple[str, Shape]]:
    """Each list of positive numbers or constants, with the name of the variable that it goes into."""
    constants = dict(reversed(_CONSTANT.findall(text)))
    for variable, listed in _SHAPE.findall(text):
        sizes = [constants.get(word, word) for word in re.findall(r"\w+", listed)]
        if all(size.isdecimal() and int(size) for size in sizes):
            yield variable.lower(), tuple(map(int, sizes))


def _spelt_value(attr: Attr, text: str) -> Any:
    """What a graph's example sets the attribute to. One that has no default gets a plain value."""
    for spelt in re.findall(rf"\bset_attr_{attr.name}\s*\(([^()]*)\)", text):
        spelt = re.sub(r"(?<=[\d.])[fFlLuU]+\b", "", spelt.strip()).replace("{", "[").replace("}", "]")
        with contextlib.suppress(ValueError, SyntaxError):
            return ast.literal_eval(spelt if '"' in spelt else spelt.replace("true", "True").replace("false", "False"))
    return {"bool": False, "int": 2, "float": 0.5}.get(attr.type) if attr.default is None else None


def _shapes_for(name: str, spelt: Sequence[tuple[str, Shape]]) -> list[Shape]:
    """First those of a variable whose name is like the input's."""
    words = name.lower().split("_")
    plain = "".join(words)
    stems = [(re.sub(r"shapes?|dims?|desc|_", "", variable), shape) for variable, shape in spelt]
    named = [
        shape
        for stem, shape in stems
        if stem and (plain.startswith(stem) or plain.endswith(stem) or stem.endswith(plain))
    ]
    named += [shape for stem, shape in stems if stem and any(word.startswith(stem) for word in words)]
    others = list(dict.fromkeys(shape for _, shape in spelt))[:8]
    return list(dict.fromkeys([*named[:3], *_PLAIN_SHAPES[:2], *others, *_PLAIN_SHAPES[2:]]))


def _mixed(choices: Sequence[Sequence[Shape]]) -> Iterator[list[Shape]]:
    """Every combination, starting with those in which few inputs leave their first choice."""
    for count in range(1, len(choices) + 1):
        for moved in itertools.combinations(range(len(choices)), count):
            parts = (choice[1:] if index in moved else choice[:1] for index, choice in enumerate(choices))
            yield from map(list, itertools.product(*parts))
