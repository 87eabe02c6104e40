"""Launches of a kernel that has no reference, on the calls of its own tests or examples. Only findings can fail one."""

from __future__ import annotations

import contextlib
import functools
import io
import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from opwright import spec
from opwright.build.diagnostics import BuildError
from opwright.cases import calling, data
from opwright.cases.model import KernelCase, Tensor, inputs_of
from opwright.errors import Error
from opwright.opscv import goldens
from opwright.opscv.ut import direct, known_calls
from opwright.opscv.ut.direct import Judge, Skip, prepare
from opwright.opscv.ut.model import Case, Options, Subject
from opwright.run import FormattedArray, Runner

__all__ = ["KINDS", "prepare", "run"]

KINDS = ("launch",)
SAMPLE = 3
_LARGEST = 1 << 22
_GUESSES = 50


def run(subject: Subject, options: Options) -> Iterator[Case]:
    # A tiling test need not state a call that the kernel is meant for, so these run only when asked for by name.
    if KINDS[0] not in options.kinds or not subject.socs:
        return
    for soc in direct.socs_of(subject, options):
        judge = Judge(KINDS[0], "op_kernel", soc)
        try:
            direct.require_cores(soc)
            source = direct.source_of(subject)
            operator = direct.operator_of(subject, source)
            with Runner(source, soc, "sim") as runner:
                for call in _calls(subject, operator, runner, options):
                    yield judge.case(call.name, functools.partial(_test, operator, call, runner, judge))
        except Error as error:
            yield judge.stopped("launch", error)


def _calls(subject: Subject, operator: spec.Operator, runner: Runner, options: Options) -> list[KernelCase]:
    support = operator.on(runner.soc)
    assert support

    def valid(calls: Iterable[KernelCase], most: int | None) -> list[KernelCase]:
        return list(itertools.islice(filter(None, (_completed(operator, call, runner) for call in calls)), most))

    tested = known_calls.tested(subject, operator, support)
    tested = direct.spread(tested, random.Random(options.seed), lambda call: repr(call.attrs))
    guessed = itertools.islice(known_calls.guessed(subject, operator, support), _GUESSES)
    if calls := valid(tested, None if options.everything else SAMPLE) or valid(guessed, 1):
        return calls
    raise Skip("no call that the tiling accepts was found in the operator's tests and examples")


def _completed(operator: spec.Operator, call: KernelCase, runner: Runner) -> KernelCase | None:
    """With cautious values and with outputs. None if it is empty or too large, or the operator refuses it."""
    if not all(0 < tensor.size <= _LARGEST for tensor in inputs_of(call)):
        return None
    call = goldens.cautious(call)
    arrays = iter(_arrays(call))
    inputs = [FormattedArray(next(arrays), each.format) if each else None for each in call.inputs]
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            call = replace(call, outputs=_outputs(operator, call, inputs, runner))
            runner.tiling(operator.name, inputs, calling.descriptions(call.outputs), call.attrs)
    except BuildError:
        raise
    except Error:
        return None
    return call if all(min(each.shape, default=1) > 0 and each.size <= _LARGEST for each in call.outputs) else None


def _outputs(
    operator: spec.Operator, call: KernelCase, inputs: Sequence[FormattedArray | None], runner: Runner
) -> Sequence[Tensor]:
    """A tiling test may state any outputs, so those that a graph would infer come first."""
    outputs = call.outputs or [Tensor(each.shape, each.dtype, each.format) for each in inputs_of(call)[:1]]
    try:
        shapes = runner.infer_shapes(operator.name, inputs, call.attrs)
        if any(min(shape, default=0) < 0 for shape in shapes):
            return call.outputs
        if not any(0 in shape for shape in shapes):  # An empty one comes from the zeros that stand for integers.
            outputs = [replace(each, shape=shape) for each, shape in zip(outputs, shapes, strict=False)]
        inferred = runner.infer(operator.name, inputs, call.attrs)
    except BuildError:
        raise
    except Error:  # An inference need not exist, nor state dtypes.
        return outputs
    formats = [each.format for each in call.outputs or inferred]
    return [Tensor(each.shape, each.dtype, layout) for each, layout in zip(inferred, formats, strict=False)]


def _arrays(call: KernelCase) -> list[data.Array]:
    return [data.values(tensor, f"{call.name} {index}") for index, tensor in enumerate(inputs_of(call))]


def _test(operator: spec.Operator, call: KernelCase, runner: Runner, judge: Judge) -> str:
    shapes = ", ".join(f"{each.dtype}{list(each.shape)} {each.format}" for each in inputs_of(call))
    judge.about = f"{operator.name}({shapes}) with {dict(call.attrs)}"
    calling.call(call, _arrays(call), runner, operator.name, direct.UNTIMED)
    return ""
