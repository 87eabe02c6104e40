"""Runs a case on another version of the operator, from a directory in ops-cv's layout."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opwright import spec
from opwright.bench.results import MEMORIES, Peer, Timing
from opwright.build.diagnostics import BuildError
from opwright.errors import Error
from opwright.run import Desc, Foreign, KernelFault, LaunchResult, Runner, Tensor, runner
from upsample.bench import data
from upsample.bench.cases import Case
from upsample.calls import PROJECT
from upsample.reference import Array, step_of_factor
from upsample.request import Request

_OPERATORS = {"nearest": "UpsampleNearest", "bilinear": "UpsampleBilinear2d"}


def connect(directory: Path, soc: str, transposes: bool) -> dict[str, PeerRunner]:
    """The directory's versions of this project's operators, by family."""
    project = spec.load(PROJECT)
    operators = {family: project.operator(name) for family, name in _OPERATORS.items()}
    entries = {family: f"op_kernel/{operator.file}.cpp" for family, operator in operators.items()}
    present = [family for family, entry in entries.items() if (directory / entry).is_file()]
    if not present:
        raise Error(f"{directory} has neither {' nor '.join(entries.values())}; give the operator's own directory")
    return {f: PeerRunner(runner(Foreign(directory, operators[f]), soc, "sim"), transposes) for f in present}


@dataclass(frozen=True)
class PeerRunner:
    device: Runner
    # ops-cv's aclnn layer hands UpsampleNearest channels-last tensors alone, and transposes the others both ways.
    transposes: bool = True

    def run(self, case: Case, x: Array) -> Peer:
        """A finding or a wrong value is reported beside the time, where there is one."""
        request = case.request
        transposed = request.axes.start == 2 and case.family == "nearest" and self.transposes
        try:
            result = self._launch(request, np.ascontiguousarray(np.moveaxis(x, 1, -1)) if transposed else x, transposed)
        except KernelFault as fault:
            return _timed(case, fault.report, transposed, _in_short(fault))
        except BuildError:
            raise
        except Error as error:
            return Peer(problem=str(error).partition("\n")[0])
        y = result.outputs[0]
        y = np.moveaxis(y, -1, 1) if transposed else y.reshape(request.output_shape)
        return _timed(case, result.report, transposed, data.check(case, x, y))

    def _launch(self, request: Request, x: Array, transposed: bool) -> LaunchResult:
        if request.format == "NCL" and not transposed:  # At the operator, rank 3 is always NLC.
            x = x.reshape(-1, x.shape[2], 1)
        first = request.format == "NCHW" and not transposed
        tag = "ND" if x.ndim == 3 else "NCHW" if first else "NHWC"
        shape = request.output_shape if first else (x.shape[0], *request.size, x.shape[-1])
        outputs = [Desc(shape, x.dtype.name, tag)]
        steps = [step_of_factor(factor) for factor in request.factors]
        if request.mode == "bilinear":
            inputs = [Tensor(x, tag), Tensor(np.array(request.size, np.int32))]
            blend = {"align_corners": request.align_corners, "scales": steps}
            return self.device.launch(_OPERATORS["bilinear"], inputs, outputs, attrs=blend)
        exact = request.mode == "nearest-exact"
        attrs = {"output_size": list(request.size), "scales_h": steps[0], "scales_w": steps[-1], "exact_mode": exact}
        return self.device.launch(_OPERATORS["nearest"], [Tensor(x, tag)], outputs, attrs=attrs)


def _timed(case: Case, report: Mapping[str, Any], transposed: bool, problem: str) -> Peer:
    if not report.get("us"):
        return Peer(tiling_key=report.get("tiling_key"), problem=problem)
    timing = Timing.of([report])
    # Each transpose is a launch that reads its tensor and writes it again.
    transposes = {
        memory: timing.floor_us(2 * case.input_bytes, memory) + timing.floor_us(2 * case.output_bytes, memory)
        for memory in MEMORIES
    }
    return Peer(timing.us, transposes if transposed else None, report["tiling_key"], problem)


def _in_short(fault: KernelFault) -> str:
    findings = fault.report.get("findings")
    if not findings:
        return str(fault).partition("\n")[0]
    first = findings[0]
    more = f" (and {len(findings) - 1} more)" if len(findings) > 1 else ""
    return f"{first['rule']} at {str(first['file']).rpartition('/')[2]}:{first['line']}: {first['message']}{more}"
