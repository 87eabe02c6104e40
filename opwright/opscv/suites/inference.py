"""The inference suite: the output shapes of the kernel's cases must follow from their inputs and attributes."""

from __future__ import annotations

import re

from opwright import spec
from opwright.cases import KernelCase, Table
from opwright.cases.model import inputs_of
from opwright.opscv.suites.subject import Subject


def files(subject: Subject, table: Table) -> dict[str, str]:
    operator = subject.operator
    code = b"".join(path.read_bytes() for path in spec.files_of(subject.project, operator).host)
    registers = re.search(rf"\bIMPL_OP(_INFERSHAPE)?\(\s*{operator.name}\s*\)[^;]*\.InferShape\(".encode(), code)
    if not registers or any(tensor.shape_depends_on_compute for tensor in operator.outputs):
        return {}
    distinct: dict[str, KernelCase] = {}
    for case in (case for case in table.cases if isinstance(case, KernelCase)):
        distinct.setdefault(repr(([(t.shape, t.format) for t in inputs_of(case)], dict(case.attrs))), case)
    cases = [(case, subject.inference_context(case), [t.shape for t in case.outputs]) for case in distinct.values()]
    name = f"tests/ut/op_host/test_{operator.file}{subject.suffix}_infershape.cpp"
    return {name: subject.render("inference.cpp.j2", cases=cases)} if cases else {}
