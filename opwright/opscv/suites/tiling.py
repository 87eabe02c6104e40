"""The tiling suite."""

from __future__ import annotations

from opwright.cases import Table, TilingCase
from opwright.cases.fields import tiling_struct
from opwright.opscv.suites.subject import Subject


def files(subject: Subject, table: Table) -> dict[str, str]:
    """Each case runs on the first SoC that it applies to."""
    cases = [
        (case, subject.context(case, soc))
        for case in table.cases
        if isinstance(case, TilingCase)
        for soc in [soc for soc in subject.socs if table.applies(case, soc)][:1]
    ]
    root = subject.project.root
    struct = tiling_struct(root, subject.operator) if any(case.fields for case, _ in cases) else None
    header = struct and struct.header.relative_to(root).as_posix()
    name = f"tests/ut/op_host/test_{subject.operator.file}{subject.suffix}_tiling.cpp"
    return {name: subject.render("tiling.cpp.j2", cases=cases, struct=struct, header=header)} if cases else {}
