"""Makes the call that a case describes, on given data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from opwright import dtypes
from opwright.cases import data
from opwright.cases.data import Array
from opwright.cases.model import (
    AclnnCase,
    Call,
    KernelCase,
    Out,
    Table,
    Tensor,
    TilingCase,
    inputs_of,
    outputs_of,
    with_tensors,
)
from opwright.run import values as run
from opwright.spec import Interface, Operator

if TYPE_CHECKING:
    from opwright.run import Runner

DEFAULTS = run.Options()


@dataclass(frozen=True, eq=False)
class Outcome:
    outputs: tuple[Array, ...]
    launches: tuple[run.Report, ...] = ()  # the simulator's reports
    measured_us: tuple[float, ...] = ()  # with Options.measure
    tiling: run.Tiling | None = None  # of a KernelCase that was launched directly


def call(case: Call, arrays: Sequence[Array], runner: Runner, op: str, options: run.Options = DEFAULTS) -> Outcome:
    """`arrays` are for `inputs_of(case)`. Raises Refused if the operator declines, and KernelFault on a finding."""
    if isinstance(case, AclnnCase):
        args, outputs = aclnn_arguments(case, arrays)
        answer = runner.aclnn(case.interface, *args, options=options, check=True)
        return Outcome(tuple(outputs), answer.launches, answer.measured_us)
    given = iter(arrays)
    inputs = [run.Tensor(next(given), t.format) if t else None for t in case.inputs]
    described = descriptions(case.outputs)
    operator = runner.project.operator(op)
    for place, output in enumerate(operator.outputs[: len(described)]):
        for index, read in enumerate(inputs):
            if read and operator.inputs[index : index + 1] and operator.inputs[index].name == output.name:
                # It is written in place, and the caller's array must stay as it is.
                inputs[index] = described[place] = run.Tensor(read.data.copy(), read.format)
    settings: dict[str, Any] = {} if options is DEFAULTS else {"options": options}
    result = runner.launch(op, inputs, described, case.attrs, **settings)
    return Outcome(result.outputs, (result.report,), tiling=result.tiling)


def operands_of_tiling(case: TilingCase | KernelCase) -> list[Any]:
    """The inputs as descriptions, but with their data where the case lists values."""
    pairs = zip(case.inputs, descriptions(case.inputs), strict=True)
    return [
        run.Tensor(data.values(tensor, case.name), tensor.format) if tensor and tensor.values is not None else described
        for tensor, described in pairs
    ]


def descriptions(tensors: Sequence[Tensor | None]) -> list[Any]:
    return [run.Desc(tuple(t.shape), t.dtype, t.format) if t else None for t in tensors]


def aclnn_arguments(case: AclnnCase, arrays: Sequence[Array]) -> tuple[list[Any], list[Array]]:
    """The arguments for Runner.aclnn, and those arrays among them that it will write."""
    given, args, outputs = iter(arrays), [], []
    for arg in case.args:
        if isinstance(arg, Out):
            # All ones is a NaN in every float type, so an element that is left out shows.
            dtype = dtypes.find(arg.dtype)
            ones = np.full(arg.nbytes, 255, np.uint8).view(dtype.numpy).reshape(arg.shape)
            outputs.append(data.as_view(arg, ones))
            args.append(run.Tensor(outputs[-1], arg.format, written=True))
        elif isinstance(arg, Tensor):
            args.append(run.Tensor(data.as_view(arg, next(given).reshape(arg.shape)), arg.format))
        else:
            args.append(arg)
    return args, outputs


def has_view(case: Call) -> bool:
    return any(tensor.is_view for tensor in (*inputs_of(case), *outputs_of(case)))


def aclnn_twin(table: Table, operator: Operator, case: KernelCase) -> AclnnCase | None:
    """The same call through an interface, if there is one. Its tensors are the case's first ones, in their order."""
    if table.as_aclnn:
        twin = table.as_aclnn(case)
    else:
        twin = next(filter(None, (_by_name(operator, each, case) for each in operator.interfaces)), None)
    if twin is None:
        return None

    def placed(tensors: Sequence[Tensor], models: Sequence[Tensor]) -> list[Tensor]:
        return [replace(t, strides=m.strides, offset=m.offset) for t, m in zip(tensors, models, strict=False)]

    viewed = with_tensors(twin, placed(inputs_of(twin), inputs_of(case)), placed(outputs_of(twin), outputs_of(case)))
    return viewed if isinstance(viewed, AclnnCase) else None


def _by_name(operator: Operator, interface: Interface, case: KernelCase) -> AclnnCase | None:
    """An interface that takes the operator's tensors in their order, and its attributes under their names."""
    attrs = {attr.name.replace("_", "").lower(): case.attrs.get(attr.name, attr.default) for attr in operator.attrs}
    inputs, outputs = list(case.inputs), list(case.outputs)
    args: list[Any] = []
    for param in interface.params:
        name = param.name.replace("_", "").lower()
        name = name if name in attrs else name.removesuffix("optional")
        if param.kind == "aclTensor" and (tensors := outputs if param.is_output else inputs):
            tensor = tensors.pop(0)
            args.append(Out(tensor.shape, tensor.dtype, tensor.format) if tensor and param.is_output else tensor)
        elif param.kind != "aclTensor" and name in attrs:
            args.append(attrs.pop(name))
        else:
            return None
    return None if attrs or inputs or outputs else AclnnCase(case.name, interface.name, args)
