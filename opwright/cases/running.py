"""Runs one case of a table. A wrong result is an AssertionError that says what differs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np

from opwright.cases import calling, data, fields
from opwright.cases.model import AclnnCase, Case, KernelCase, Table, Tensor, TilingCase, inputs_of, outputs_of
from opwright.run import known
from opwright.run import values as run

if TYPE_CHECKING:
    from opwright.run import Runner


def run_case(table: Table, case: Case, runner: Runner) -> None:
    if isinstance(case, TilingCase):
        _tiling(table, case, runner)
    elif isinstance(case, KernelCase):
        _kernel(table, case, runner)
    else:
        _aclnn(table, case, runner)


def _expect(case: Case, what: str, actual: object, wanted: object) -> None:
    if wanted is not None and actual != wanted:
        raise AssertionError(f"{case.name}: {what} is {actual}, not {wanted}")


def _described(tensor: Tensor) -> run.Desc:
    return run.Desc(tuple(tensor.shape), tensor.dtype, tensor.format, tensor.strides, tensor.offset)


def _tiling(table: Table, case: TilingCase, runner: Runner) -> None:
    inputs = calling.operands_of_tiling(case)
    outputs = calling.descriptions(case.outputs)
    try:
        tiling = runner.tiling(table.op, inputs, outputs, case.attrs, cores=case.cores, ub_bytes=case.ub_bytes)
    except run.Refused:
        if case.ok:
            raise
        return
    _expect(case, "tiling's answer", "success", "success" if case.ok else "a refusal")
    _expect(case, "the tiling key", tiling.key, case.key)
    _expect(case, "the number of blocks", tiling.blocks, case.blocks)
    _expect(case, "the workspace size", tiling.workspace, case.workspace)
    if case.fields:
        struct = fields.tiling_struct(runner.project.root, runner.project.operator(table.op))
        # One probe serves the whole table.
        members = {name for each in (*table.cases, case) if isinstance(each, TilingCase) for name in each.fields}
        found = fields.read_fields(struct, tuple(sorted(members)), tiling.data)
        for name, wanted in case.fields.items():
            actual = found.get(name, "beyond the end of the tiling data")
            _expect(case, name, actual, np.float32(wanted) if isinstance(actual, np.float32) else wanted)


def _kernel(table: Table, case: KernelCase, runner: Runner) -> None:
    arrays, outputs = data.arrays_of(case), outputs_of(case)
    wanted = data.expected(table, case, arrays, outputs)
    twin = calling.aclnn_twin(table, runner.project.operator(table.op), case) if calling.has_view(case) else None
    with _judging_faults(lambda actual: _compare(table, case, outputs, actual, wanted)):
        result = calling.call(twin or case, arrays, runner, table.op)
    if result.tiling:
        _expect(case, "the tiling key", result.tiling.key, case.key)
    _compare(table, case, outputs, result.outputs, wanted)


def _aclnn(table: Table, case: AclnnCase, runner: Runner) -> None:
    executes = case.execute and case.status == 0
    arrays, tensors = data.arrays_of(case) if executes else [], outputs_of(case)
    if executes:
        args, outputs = calling.aclnn_arguments(case, arrays)
    else:
        args, outputs = [_described(arg) if isinstance(arg, Tensor) else arg for arg in case.args], []

    def compare(actual: Sequence[data.Array]) -> None:
        _compare(table, case, tensors, actual, data.expected(table, case, arrays, tensors))

    with _judging_faults(compare):
        result = runner.aclnn(case.interface, *args)
    _expect(case, f"the status ({result.message.strip() or 'no message'})", result.status, case.status)
    if case.message not in result.message:
        raise AssertionError(f"{case.name}: {case.message!r} is not in the message {result.message!r}")
    if executes:
        compare(outputs)


@contextmanager
def _judging_faults(compare: Callable[[Sequence[data.Array]], None]) -> Iterator[None]:
    try:
        yield
    except run.KernelFault as fault:
        verdict = known.STOPPED
        if fault.outputs is not None:
            try:
                compare(fault.outputs)
                verdict = "right; they match the reference"
            except AssertionError as difference:
                verdict = f"wrong; {difference}"
        known.add_verdict(fault, verdict)
        raise


def _compare(
    table: Table, case: Case, outputs: Sequence[Tensor], actual: Sequence[data.Array], wanted: Sequence[data.Array]
) -> None:
    if not table.moves_data and not isinstance(case, TilingCase) and any(t.specials for t in inputs_of(case)):
        # Which NaN a computation gives differs between processors.
        actual = [np.where((a != a) & (w != w), w.astype(a.dtype), a) for a, w in zip(actual, wanted, strict=True)]
    if problem := data.difference(table, outputs, actual, wanted):
        raise AssertionError(f"{case.name}: {problem}")
