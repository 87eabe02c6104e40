"""Case files and executors for ATK, which runs an interface on a board and compares it with a torch baseline."""

from __future__ import annotations

import inspect
import json
import math
import textwrap
from typing import Any

from opwright import dtypes
from opwright.cases import AclnnCase, Out, Table, Tensor, data
from opwright.errors import Error
from opwright.opscv.suites.aclnn import cases_of
from opwright.opscv.suites.subject import Subject
from opwright.spec import Interface, Param

_DTYPES = {"double": "double", "float": "float", "aclFloatArray": "float", "bool": "bool", "aclBoolArray": "bool"}


def files(subject: Subject, table: Table) -> dict[str, str]:
    result = {}
    for interface in (each for each in subject.operator.interfaces if each.name in table.baselines):
        cases = [case for case in cases_of(table, interface) if _is_plain(case)]
        # An executor tags every tensor with one format, and the baseline knows one layout.
        cases = [case for case in cases if _formats(case) == _formats(cases[0])]
        if not cases:
            continue
        baseline, name = table.baselines[interface.name], interface.name + subject.suffix
        if not inspect.isfunction(baseline) or baseline.__name__ == "<lambda>" or baseline.__closure__:
            raise Error(f"the baseline of {interface.name} is copied into ATK's executor, so it must be a plain def")
        entries = [json.dumps(_entry(number, case, interface, name)) for number, case in enumerate(cases)]
        folder = f"tests/st/{interface.name}"
        result[f"{folder}/atk_{name}.json"] = "[\n" + ",\n".join(entries) + "\n]\n"
        result[f"{folder}/executor_{name}.py"] = subject.render(
            "executor.py.j2",
            name=name,
            source=textwrap.dedent(inspect.getsource(baseline)).rstrip(),
            function=baseline.__name__,
            names=[_name(param) for param in interface.params if not param.is_output],
            format=_formats(cases[0])[0],
        )
    return result


def _is_plain(case: AclnnCase) -> bool:
    """ATK makes its own data, and has no way to ask for a view, a null pointer or a refusal."""
    for arg in case.args:
        if isinstance(arg, Tensor) and (arg.strides or arg.offset or arg.values or not math.prod(arg.shape)):
            return False
        if arg is None or (isinstance(arg, float) and not math.isfinite(arg)):
            return False
    return case.status == 0 and case.execute


def _formats(case: AclnnCase) -> list[str]:
    return [arg.format for arg in case.args if isinstance(arg, Tensor)]


def _name(param: Param) -> str:
    """As in ops-cv's files, a double has its type in its name. `self` cannot be a keyword argument of a method."""
    return f"{param.name}_double" if param.kind == "double" else "input" if param.name == "self" else param.name


def _entry(number: int, case: AclnnCase, interface: Interface, name: str) -> dict[str, Any]:
    pairs = zip(interface.params, case.args, strict=True)
    return {
        "id": number,
        "name": interface.name,
        "aclnn_name": interface.name.removeprefix("aclnn"),
        "api_type": name,
        "standard": {"acc": "single_bm", "perf": "not_key"},
        "inputs": [_input(param, value) for param, value in pairs if not isinstance(value, Out)],
    }


def _input(param: Param, value: Any) -> Any:
    def described(kind: str, dtype: str, values: Any, shape: Any = None) -> dict[str, Any]:
        keys = {"name": _name(param), "type": kind, "required": True, "dtype": dtype, "shape": shape}
        return {**keys, "range_values": values, "backward": False, "align_32B": None, "outlier_values": None}

    if isinstance(value, Tensor):
        return described("tensor", dtypes.find(value.dtype).short, data.value_range(value), value.shape)
    dtype = "string" if param.kind == "char" else _DTYPES.get(param.kind, "int")
    if isinstance(value, list | tuple):
        return [described("attrs", dtype, item) for item in value]
    return described("attr", dtype, value)
