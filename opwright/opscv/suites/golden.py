"""tests/assets/golden.py: the kernel table's reference, in the form that ops-cv's golden scripts have."""

from __future__ import annotations

import keyword
import math
import sys
import types
from typing import Any

import numpy as np

from opwright.cases import KernelCase, Table, data
from opwright.cases.model import inputs_of
from opwright.errors import Error
from opwright.opscv.suites.bundle import Bundle
from opwright.opscv.suites.subject import Subject

PATH = "tests/assets/golden.py"


def script(subject: Subject, table: Table) -> str:
    """Raises an Error that says why, unless the script stands alone and repeats the reference on the smallest case."""
    operator, bundle = subject.operator, Bundle(subject.project.root)
    cases = [case for case in table.cases if isinstance(case, KernelCase)]
    if not table.reference or not cases:
        raise Error("the kernel's table has no reference or no case")
    function = bundle.add(table.reference)
    inputs = [(_identifier(tensor.name), tensor.optional) for tensor in operator.inputs]
    trailing = [all(optional for _, optional in inputs[index:]) for index in range(len(inputs))]
    parameters = [f"{name}=None" if last else name for (name, _), last in zip(inputs, trailing, strict=True)]
    # An attribute that Python cannot name arrives among the other keywords.
    named = [attr for attr in operator.attrs if _identifier(attr.name) == attr.name]
    parameters += ["*"] * bool(named) + [f"{a.name}={a.default!r}" if a.optional else a.name for a in named]
    text = subject.render(
        "golden.py.j2",
        imports=_import_groups({*bundle.imports, "from types import SimpleNamespace"}),
        definitions=bundle.definitions,
        function=function,
        parameters=parameters,
        inputs=[name for name, _ in inputs],
        attrs={a.name: a.name if a in named else f'kwargs.get("{a.name}", {a.default!r})' for a in operator.attrs},
    )
    smallest = min(cases, key=lambda case: sum(math.prod(tensor.shape) for tensor in inputs_of(case)))
    _try(text, f"{operator.file}_golden", table, smallest)
    return text


def _import_groups(lines: set[str]) -> list[str]:
    """The standard library's, then the others."""
    groups: dict[bool, list[str]] = {True: [], False: []}
    for line in sorted(lines, key=lambda line: (line.startswith("from"), line)):
        groups[line.split()[1].partition(".")[0] in sys.stdlib_module_names].append(line)
    return ["\n".join(group) for group in groups.values() if group]


def _identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) or name in ("kwargs", "case") else name


def _try(text: str, function: str, table: Table, case: KernelCase) -> None:
    arrays = [data.values(tensor, case.name) for tensor in inputs_of(case)]
    details: dict[str, Any] = {
        "input_formats": [tensor.format for tensor in inputs_of(case)],
        "output_formats": [tensor.format for tensor in case.outputs],
        "output_dtypes": [tensor.dtype for tensor in case.outputs],
        "output_ori_shapes": [tensor.shape for tensor in case.outputs],
    }
    module = sys.modules["_golden"] = types.ModuleType("_golden")  # A dataclass looks its module up.
    try:
        exec(compile(text, PATH, "exec"), vars(module))
        assert table.reference
        results = [getattr(module, function)(*arrays, **case.attrs, **details), data.answers(table, case, arrays)]
        got, wanted = ([np.asarray(a).tobytes() for a in (r if isinstance(r, tuple | list) else [r])] for r in results)
    except Exception as error:  # The reference is the user's code.
        raise Error(f"on its own, it fails on the case {case.name}: {error!r}") from None
    finally:
        del sys.modules["_golden"]
    if got != wanted:
        raise Error(f"on its own, it gives other values on the case {case.name}")
