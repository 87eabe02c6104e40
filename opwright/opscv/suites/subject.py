"""The operator that suites are written for, and C++'s spelling of the values in its cases."""

from __future__ import annotations

import functools
import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jinja2

from opwright import dtypes, socs, spec
from opwright.cases import KernelCase, Tensor, TilingCase, data
from opwright.cases.model import inputs_of
from opwright.errors import Error, unknown
from opwright.opscv.suites.compile_info import Member, declaration, members
from opwright.spec import Operator, Project

# The simulated SoCs that ops-cv's tiling faker knows, under its names, and the chip of its CPU mode for each.
FAKED_SOCS = {
    soc.name: (soc.short_name, soc.cpu_debug_chip)
    for soc in sorted(socs.SOCS.values(), key=lambda soc: soc.name != "ascend910b")  # suites are written for the first
    if soc.short_name and soc.cpu_debug_chip
}
_ATTR_TYPES = {"bool": "bool", "int": "int64_t", "float": "float", "string": "std::string"}
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def braces(items: Iterable[Any]) -> str:
    return "{" + ", ".join(map(literal, items)) + "}"


def literal(value: Any) -> str:
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, list | tuple):
        return braces(value)
    if isinstance(value, float) and not math.isfinite(value):
        return "NAN" if math.isnan(value) else "-" * (value < 0) + "INFINITY"
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class Subject:
    project: Project
    operator: Operator
    api_dir: str
    suffix: str
    experimental: bool = False
    aclnn_folder: str = ""  # of the aclnn suites, if it does not mirror `api_dir`

    @property
    def socs(self) -> list[str]:
        return [soc for soc in FAKED_SOCS if self.operator.on(soc)]

    @functools.cached_property
    def compile_info(self) -> list[Member]:
        return members(spec.files_of(self.project, self.operator).host)

    def render(self, template: str, **values: Any) -> str:
        values = {"op": self.operator, "tail": self.suffix.title().strip("_"), "literal": literal, **values}
        values["compile_info"] = declaration(self.compile_info)
        return _TEMPLATES.get_template(template).render(values)

    def context(self, case: TilingCase | KernelCase, soc: str) -> str:
        """Statements that declare `context`, a gert::TilingContextPara."""
        chip = socs.find_chip(soc)
        cores, ub_bytes = (case.cores, case.ub_bytes) if isinstance(case, TilingCase) else (None, None)
        cores, ub_bytes = cores or chip.vector_cores, ub_bytes or chip.platform_ub_bytes
        return self.render(
            "context.j2",
            **self._arguments(case),
            outputs=[_tensor(tensor, "") for tensor in case.outputs],
            soc=FAKED_SOCS[soc][0],
            cores=cores,
            info=[member.value(cores, ub_bytes) for member in self.compile_info],
            # The faker takes the physical size, from which CANN's platform API takes its reserve.
            ub_bytes=ub_bytes + chip.ub_bytes - chip.platform_ub_bytes,
        ).rstrip()

    def inference_context(self, case: KernelCase) -> str:
        """Statements that declare `context`, a gert::InfershapeContextPara whose outputs have no shape yet."""
        outputs = [_tensor(replace(tensor, shape=(), values=None), "") for tensor in case.outputs]
        return self.render("inference_context.j2", **self._arguments(case), outputs=outputs).rstrip()

    def _arguments(self, case: TilingCase | KernelCase) -> dict[str, Any]:
        return {
            "constants": {i: [*data.values(t, case.name).tobytes()] for i, t in enumerate(inputs_of(case)) if t.values},
            "inputs": [_tensor(tensor, f"constant{index}") for index, tensor in enumerate(inputs_of(case))],
            "attrs": list(self._attrs(case)),
        }

    def _attrs(self, case: TilingCase | KernelCase) -> Iterator[tuple[str, str, str]]:
        """Tiling reads attributes by position, so each one is given, if need be by its default."""
        known = {attr.name: attr for attr in self.operator.attrs}
        for name in (name for name in case.attrs if name not in known):
            raise Error(f"{self.operator.name}: the case {case.name} has the {unknown('attribute', name, known)}")
        values = [(attr, case.attrs.get(attr.name, attr.default)) for attr in known.values()]
        while values and values[-1][1] is None:
            values.pop()
        for attr, value in values:
            element = _ATTR_TYPES[attr.type.removeprefix("list_")]
            ctype = f"std::vector<{element}>" if attr.type.startswith("list_") else element
            yield attr.name, ctype, literal(value if value is not None else ())


def _tensor(tensor: Tensor, constant: str) -> str:
    shape = braces(tensor.shape)
    values = f", true, {constant}" if tensor.values else ""
    return f"{{{{{shape}, {shape}}}, ge::{dtypes.find(tensor.dtype).ge}, ge::FORMAT_{tensor.format}{values}}}"
