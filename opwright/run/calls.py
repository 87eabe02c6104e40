"""Calls a project's operators: through aclnn, or by op type as a graph would."""

from __future__ import annotations

import atexit  # noqa: F401
import encodings.unicode_escape
import encodings.utf_8_sig  # noqa: F401  # A first call would import these, and a fork meanwhile would copy that lock.
import json
import math
import os
import sys
import threading
import weakref
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from opwright import dtypes, socs, spec
from opwright.build import backends
from opwright.build.layout import Doubles, Foreign
from opwright.errors import Error, system_errors
from opwright.run import arguments, known, memory
from opwright.run.libraries import Libraries
from opwright.run.process import Process
from opwright.run.transfer import Transfer, describe
from opwright.run.values import (
    AclnnResult,
    Array,
    CannOnly,
    Desc,
    FormattedArray,
    KernelFault,
    LaunchResult,
    Options,
    Refused,
    Report,
    Tiling,
)

Operand = Array | FormattedArray | Desc | None
Answer = dict[str, Any]

_DEFAULTS = Options()
# With no time-out given: far more than any correct run takes, even on a busy machine.
_BASE_SECONDS = 120
_BYTES_PER_SECOND = 200_000
# A tensor is also in the shared file and in device memory, where the checks keep state for it.
_COPIES = 3


class Runner:
    """A worker process for one SoC or chip. Each call first builds what is stale. Threads may share it."""

    def __init__(
        self,
        source: Path | str | spec.Project | Foreign,
        soc: str = "ascend910b",
        backend: str | None = None,
        doubles: Doubles | None = None,
    ) -> None:
        self._source = normal_source(source)
        self._doubles = doubles
        self.backend = backends.choose(backend or ("sim" if doubles or isinstance(source, Foreign) else None))
        found = socs.find(soc)
        self.soc = found.name
        # None on a SoC whose aclnn layer can run, but whose kernels cannot be simulated.
        self.chip = socs.find_chip(soc) if found.chips else None
        self._lock = threading.RLock()
        self._libraries: Libraries | None = None
        self._process: Process | None = None
        _runners.add(self)

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the worker. A later call starts another."""
        with self._lock:
            if self._process:
                self._process.close()
            self._process = None

    @property
    def project(self) -> spec.Project:
        return self.libraries().project

    def libraries(self) -> Libraries:
        with self._lock, system_errors():
            if self._libraries is None or self._libraries.stale:
                self.close()
                chip = self.chip.name if self.chip else self.soc
                self._libraries = Libraries(self._source, self.soc, chip, self.backend, self._doubles)
            return self._libraries

    def aclnn(self, name: str, *args: Any, options: Options = _DEFAULTS, check: bool = False) -> AclnnResult:
        """Run both phases of an interface, or only the first if a tensor is a Desc. Outputs are written in place.

        `args` are those of GetWorkspaceSize without the last two. A refusal is a status, or with `check` an error.
        """
        with self._lock, system_errors():
            libraries, transfer = self.libraries(), Transfer()
            params = libraries.interface(name).params
            if len(args) != len(params):
                raise Error(f"{name} takes {', '.join(p.name for p in params)}, but got {len(args)} arguments")
            encoded = [arguments.aclnn_argument(*pair, transfer) for pair in zip(params, args, strict=True)]
            request = {"do": "aclnn", "name": name, "arguments": encoded, "measure": options.measure}
            answer = self._ask(request, libraries.for_aclnn, transfer, options)
        if check:
            _check(name, answer)
        measured = tuple(answer.get("measured", ()))
        return AclnnResult(
            answer["status"], answer["message"], answer["workspace"], _reports(answer), answer["output"], measured
        )

    def infer(
        self, op_type: str, inputs: Sequence[Operand], attrs: Mapping[str, Any] | None = None
    ) -> tuple[Desc, ...]:
        """The outputs as the registered inference describes them. They take the first input's format."""
        return self._infer("infer", op_type, inputs, attrs)

    def infer_shapes(
        self, op_type: str, inputs: Sequence[Operand], attrs: Mapping[str, Any] | None = None
    ) -> list[tuple[int, ...]]:
        """For an operator that registers no inference of dtypes."""
        outputs = [Desc((), "float32", "ND")] * len(self.project.operator(op_type).outputs)
        return [tuple(shape) for shape, _ in self._on_node("infer_shapes", op_type, inputs, outputs, attrs)["result"]]

    def _infer(
        self, action: str, op_type: str, inputs: Sequence[Operand], attrs: Mapping[str, Any] | None
    ) -> tuple[Desc, ...]:
        first = next((value for value in inputs if value is not None), None)
        layout = first.format if isinstance(first, FormattedArray | Desc) else "ND"
        outputs = [Desc((), "float32", layout)] * len(self.project.operator(op_type).outputs)
        described = self._on_node(action, op_type, inputs, outputs, attrs)["result"]
        if not all(code in dtypes.BY_CODE for _, code in described):
            raise Error(f"the dtype inference of {op_type} left an output without a dtype that opwright knows")
        return tuple(Desc(tuple(shape), dtypes.BY_CODE[code].name, layout) for shape, code in described)

    def tiling(
        self,
        op_type: str,
        inputs: Sequence[Operand],
        outputs: Sequence[Operand] | None = None,
        attrs: Mapping[str, Any] | None = None,
        *,
        cores: int | None = None,
        ub_bytes: int | None = None,
    ) -> Tiling:
        """Run only the tiling. `cores` and `ub_bytes` replace what the platform tells it."""
        outputs = self._infer("infer_largest", op_type, inputs, attrs) if outputs is None else outputs
        return _tiling(self._on_node("tiling", op_type, inputs, outputs, attrs, cores, ub_bytes))

    def launch(
        self,
        op_type: str,
        inputs: Sequence[Operand],
        outputs: Sequence[Operand] | None = None,
        attrs: Mapping[str, Any] | None = None,
        *,
        options: Options = _DEFAULTS,
        cores: int | None = None,
        ub_bytes: int | None = None,
    ) -> LaunchResult:
        """Run the tiling and the kernel. An output that is a Desc, or that is inferred, becomes a new array."""
        socs.find_chip(self.soc)
        tensors = self._outputs_of_launch(op_type, inputs, outputs, attrs)
        answer = self._on_node("launch", op_type, inputs, tensors, attrs, cores, ub_bytes, options)
        return LaunchResult(_as_computed(_arrays(tensors), answer), _tiling(answer), _reports(answer)[0])

    def launch_aicpu(
        self,
        op_type: str,
        inputs: Sequence[Operand],
        outputs: Sequence[Operand] | None = None,
        attrs: Mapping[str, Any] | None = None,
    ) -> LaunchResult:
        """As `launch`, with the operator's AI CPU kernel. That has no tiling, and none of the simulator's checks."""
        tensors = self._outputs_of_launch(op_type, inputs, outputs, attrs)
        answer = self._on_node("launch_aicpu", op_type, inputs, tensors, attrs)
        return LaunchResult(_arrays(tensors), Tiling(0, 0, 0, b""), _reports(answer)[0])

    def _outputs_of_launch(
        self,
        op_type: str,
        inputs: Sequence[Operand],
        outputs: Sequence[Operand] | None,
        attrs: Mapping[str, Any] | None,
    ) -> list[Array | FormattedArray | None]:
        if any(isinstance(value, Desc) for value in inputs):
            raise Error(f"a launch of {op_type} needs data for each input, and a Desc has none")
        outputs = self._infer("infer_largest", op_type, inputs, attrs) if outputs is None else outputs
        return [_allocate(op_type, value) if isinstance(value, Desc) else value for value in outputs]

    def _on_node(
        self,
        action: str,
        op_type: str,
        inputs: Sequence[Operand],
        outputs: Sequence[Operand],
        attrs: Mapping[str, Any] | None,
        cores: int | None = None,
        ub_bytes: int | None = None,
        options: Options = _DEFAULTS,
    ) -> Answer:
        with self._lock, system_errors():
            libraries, transfer = self.libraries(), Transfer()
            operator, launching = libraries.project.operator(op_type), action.startswith("launch")
            request: Answer = {
                "do": action,
                "name": operator.name,
                "inputs": [transfer.add(f"input {i}", _dense(value)) for i, value in enumerate(inputs)],
                "outputs": [
                    transfer.add(f"output {i}", _dense(value, True), output=launching)
                    for i, value in enumerate(outputs)
                ],
                "attrs": arguments.attrs(operator, attrs or {}),
                "attr_names": [attr.name for attr in operator.attrs],
                **arguments.platform(cores, ub_bytes),
            }
            for tensor in filter(None, (*request["inputs"], *request["outputs"])):
                tensor["storage"] = tensor["shape"]
            on_aicpu = action == "launch_aicpu"
            needed = libraries.for_aicpu(operator) if on_aicpu else libraries.for_operator(operator.name, launching)
            answer = self._ask(request, needed, transfer, options)
        _check(operator.name, answer)
        return answer

    def _ask(self, request: Answer, libraries: list[Path], transfer: Transfer, options: Options) -> Answer:
        memory.require(_COPIES * transfer.size, request["name"])
        if self._process is None or not self._process.alive:
            self.close()
            self._process = Process(self._libraries.environment if self._libraries else {})
        process = self._process
        seconds = options.timeout or (_BASE_SECONDS + transfer.size // _BYTES_PER_SECOND) * (1 + options.measure)
        request["libraries"] = [str(path) for path in libraries]
        request["options"] = arguments.launch_options(options) if self.backend == "sim" else None
        request["deterministic"] = bool(options.deterministic)
        request["tiling_key"] = arguments.tiling_key(options)
        request["execute"] = transfer.complete
        try:
            request["buffers"] = transfer.send(process.shared_file)
            request["kernels"] = self._libraries.kernels if self._libraries else []
            while (answer := process.ask(request, seconds)).get("wanted") and self._libraries:
                self._libraries.add_kernel(*answer["wanted"])
            if answer["output"]:  # Passed on, as if the worker had inherited the stream.
                sys.stdout.write(answer["output"])
            # The second phase goes on after a finding, and fails only if a launch was stopped.
            reports, finished = _reports(answer), not answer["status"]
            if text := known.objection(reports, self.soc, answer.get("fault", ""), finished):
                outputs = _as_computed(transfer.copy_outputs(process.shared_file), answer) if finished else None
                raise KernelFault(text, known.last_with_findings(reports), outputs)
            CannOnly.raise_if_named(answer["message"] if answer["status"] else "")
            transfer.receive(process.shared_file)
        finally:
            os.ftruncate(process.shared_file, 0)
        return answer


def _unlock_in_fork() -> None:
    """The thread that held a lock does not exist in the fork."""
    for runner in _runners:
        runner._lock = threading.RLock()


_runners: weakref.WeakSet[Runner] = weakref.WeakSet()
os.register_at_fork(after_in_child=_unlock_in_fork)


def normal_source(source: Path | str | spec.Project | Foreign) -> Path | Foreign:
    if isinstance(source, Foreign):
        return replace(source, directory=Path(source.directory).absolute())
    path = source.root if isinstance(source, spec.Project) else Path(source).absolute()
    return path.parent if path.name == "op.yaml" else path


def _dense(value: Operand, output: bool = False) -> Operand:
    """A graph holds only contiguous tensors."""
    data = value.data if isinstance(value, FormattedArray) else value
    if not isinstance(data, np.ndarray) or data.flags.c_contiguous:
        return value
    if output:
        raise Error("an operator's output must be contiguous; only aclnn interfaces write to views")
    return FormattedArray(np.ascontiguousarray(data), value.format if isinstance(value, FormattedArray) else "ND")


def _allocate(op_type: str, desc: Desc) -> FormattedArray:
    shape, dtype = describe("an output", desc)["shape"], dtypes.find(desc.dtype)
    if min(shape, default=0) < 0:
        raise Error(f"{op_type} cannot be launched with an output of shape {shape}")
    memory.require((1 + _COPIES) * math.prod(shape) * dtype.size, op_type)
    return FormattedArray(np.empty(shape, dtype.numpy), desc.format)


def _arrays(tensors: Sequence[Array | FormattedArray | None]) -> tuple[Array, ...]:
    return tuple(value.data if isinstance(value, FormattedArray) else value for value in tensors if value is not None)


def _as_computed(outputs: tuple[Array, ...], answer: Answer) -> tuple[Array, ...]:
    """A launch's kernel may write an output's shape, and then fills only the start of its array."""
    if "result" not in answer:
        return outputs
    pairs = zip(outputs, map(tuple, answer["result"]["shapes"]), strict=True)
    return tuple(out if out.shape == shape else out.ravel()[: math.prod(shape)].reshape(shape) for out, shape in pairs)


def _check(name: str, answer: Answer) -> None:
    if status := answer["status"]:
        title = f"{status} ({spec.STATUSES[status]})" if status in spec.STATUSES else str(status)
        raise Refused(f"{name} failed with status {title}: {answer['message'] or 'it gave no reason'}", status)


def _reports(answer: Answer) -> tuple[Report, ...]:
    return tuple(json.loads(f"[{answer.get('reports', '')}]"))


def _tiling(answer: Answer) -> Tiling:
    found = answer["result"]
    return Tiling(found["key"], found["blocks"], found["workspace"], bytes.fromhex(found["data"]))
