"""An operator's golden script: launches of its kernel, compared with what the script computes."""

from __future__ import annotations

import contextlib
import functools
import io
import itertools
import math
import random
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from opwright import dtypes, spec
from opwright.build.diagnostics import BuildError
from opwright.cases.model import KernelCase, Tensor, inputs_of
from opwright.errors import Error
from opwright.opscv import goldens, scripts
from opwright.opscv.goldens import Golden
from opwright.opscv.ut import direct, known_calls
from opwright.opscv.ut.direct import Judge, Skip, prepare
from opwright.opscv.ut.model import Case, Options, Subject
from opwright.run import Desc, FormattedArray, Refused, Runner
from opwright.run.values import Array

__all__ = ["KINDS", "prepare", "run"]

KINDS = ("golden",)
SAMPLE = 6
_LARGEST = 1 << 24  # Tiling tests state sizes that nobody meant to run.
_GUESSED = 3  # valid guesses, each of which is then tried in every dtype


@dataclass(frozen=True, eq=False)
class Trial:
    """A call that the script answers and the tiling accepts."""

    call: KernelCase
    inputs: Sequence[FormattedArray | None]
    expected: Sequence[Array]


def run(subject: Subject, options: Options) -> Iterator[Case]:
    if not (subject.folder / goldens.PATH).is_file():
        return
    for soc in direct.socs_of(subject, options):
        judge = Judge(KINDS[0], goldens.PATH, soc)
        try:
            direct.require_cores(soc)
            if not subject.socs:
                raise Skip("the operator has no AI Core kernel to compare with it")
            source = direct.source_of(subject)
            operator = direct.operator_of(subject, source)
            golden = Golden(subject.folder / goldens.PATH, operator)
            with Runner(source, soc, "sim") as runner:
                for each in trials(subject, golden, runner, options):
                    test = functools.partial(_test, golden, each, runner, judge)
                    yield judge.case(each.call.name, test, build=_dtypes(each.call))
        except Error as error:
            yield judge.stopped("golden", error)


def trials(subject: Subject, golden: Golden, runner: Runner, options: Options, most: int = SAMPLE) -> Iterator[Trial]:
    """Raises an Error if there is none."""
    golden.exact_dtypes()  # A script that cannot be imported ends this before anything is built.
    support = golden.operator.on(runner.soc)
    assert support
    reasons: list[Error] = []
    largest = _LARGEST if options.everything else direct.SMALL

    def valid(call: KernelCase) -> Trial | None:
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                found = trial(golden, call, runner, largest, options.seed)
            if not any(each.size for each in found.expected):
                raise scripts.Declined("the script's results are empty")
            return found
        except (scripts.ScriptError, Refused) as reason:
            reasons.append(reason)
            return None

    def of(calls: Sequence[KernelCase]) -> Iterator[Trial]:
        """Tests mostly state tiny shapes, so larger ones follow."""
        accepted = []
        for each in filter(None, map(valid, _in_order(calls, support, options))):
            accepted.append(each.call)
            yield each
        yield from filter(None, map(valid, known_calls.grown(accepted[:SAMPLE])))

    def sampled(calls: Sequence[KernelCase]) -> Generator[Trial, None, bool]:
        """Returns whether it found any."""
        found = None
        for found in itertools.islice(of(calls), None if options.everything else most):
            yield found
        return found is not None

    known = known_calls.tested(subject, golden.operator, support)
    if (yield from sampled(known)):
        return
    guesses: dict[str, KernelCase] = {}
    for guess in known_calls.guessed(subject, golden.operator, support):
        if len(guesses) == _GUESSED or any(isinstance(reason, scripts.Unavailable) for reason in reasons):
            break
        if found := valid(guess):
            guesses.setdefault(repr(guess.inputs), found.call)
    if (yield from sampled(list(guesses.values()))):
        return
    largest = _LARGEST  # Some operators take no small call.
    if not any(isinstance(reason, scripts.TooLarge) for reason in reasons) or not (yield from sampled(known)):
        raise _without_calls(reasons)


def _without_calls(reasons: Sequence[Error]) -> Error:
    """A script that raises what no refusal would, whatever it is given, is broken."""
    if lacking := [reason for reason in reasons if isinstance(reason, scripts.Unavailable)]:
        return lacking[0]
    if all(type(reason) is scripts.ScriptError for reason in reasons):
        return reasons[0]
    telling = next((reason for reason in reasons if isinstance(reason, Refused)), reasons[0])
    return Skip(f"no valid call was found in the operator's tests and examples; for one that was tried, {telling}")


def _in_order(calls: Sequence[KernelCase], support: spec.Support, options: Options) -> list[KernelCase]:
    """Each call in every row of dtypes. A sample starts with the calls as they were found."""
    own, others = [], {}
    for call in calls:
        rows = known_calls.rows_of(call, support)
        own.append(known_calls.retyped(call, rows[0]))
        for row in support.rows:
            other = known_calls.retyped(call, row)
            if row != rows[0] and _formats(other) == _formats(call):
                name = "_".join([call.name, *(dtypes.find(each).short for each in dict.fromkeys(row.dtypes))])
                others[name] = replace(other, name=name)
    if options.everything:
        return [*own, *others.values()]
    rng = random.Random(options.seed)
    missing = [call for call in others.values() if _dtypes(call) not in map(_dtypes, own)]
    return direct.spread([*own, *missing], rng, _dtypes, lambda call: repr(call.attrs))


def _dtypes(call: KernelCase) -> tuple[str, ...]:
    return tuple(tensor.dtype for tensor in inputs_of(call))


def _formats(call: KernelCase) -> list[str]:
    return [tensor.format for tensor in inputs_of(call)]


def trial(golden: Golden, call: KernelCase, runner: Runner, most: int, seed: int = 0) -> Trial:
    """Raises a ScriptError or Refused if the call is not valid."""
    if any(tensor.size > most for tensor in (*inputs_of(call), *filter(None, call.outputs))):
        raise scripts.TooLarge(f"{call.name} has a tensor of more than {most} elements")
    call, arrays, expected = golden.answered(call, seed)
    pairs = zip(call.inputs, arrays, strict=True)
    inputs = [None if array is None else FormattedArray(array, tensor.format) for tensor, array in pairs]
    call = replace(call, outputs=_outputs(golden.operator, call, inputs, expected, runner))
    described = [Desc(each.shape, each.dtype, each.format) for each in call.outputs]
    runner.tiling(golden.operator.name, inputs, None if _decides_shapes(golden) else described, call.attrs)
    return Trial(call, inputs, expected)


def _decides_shapes(golden: Golden) -> bool:
    """If the kernel does, the runner finds the room that its outputs need."""
    return any(each.shape_depends_on_compute for each in golden.operator.outputs)


def _outputs(
    operator: spec.Operator,
    call: KernelCase,
    inputs: Sequence[FormattedArray | None],
    expected: Sequence[Array],
    runner: Runner,
) -> list[Tensor]:
    """They have the shapes that a graph would give them, or else the script's."""
    support = operator.on(runner.soc)
    assert support
    if len(expected) != len(support.outputs):
        raise Error(f"the script gives {len(expected)} results, and {operator.name} has {len(support.outputs)} outputs")
    stated, rows = [each and each.dtype for each in call.outputs], known_calls.rows_of(call, support)
    row = next((row for row in rows if list(row.dtypes[len(inputs) :]) == stated), rows[0])
    shapes = [each.shape for each in expected]
    try:
        inferred = [each.shape for each in runner.infer(operator.name, inputs, call.attrs)]
        shapes = [
            other if declared.shape_depends_on_compute or min(own, default=0) < 0 else own
            for own, other, declared in zip(inferred, shapes, support.outputs, strict=True)
        ]
    except BuildError:
        raise
    except Error:  # An inference need not exist, nor state dtypes.
        pass
    if not call.outputs and list(map(math.prod, shapes)) != [each.size for each in expected]:
        raise scripts.Declined("the script's results have other sizes than the inference gives")
    given = [*call.outputs, *[None] * len(shapes)]
    typed = zip(shapes, row.dtypes[len(inputs) :], row.formats[len(inputs) :], given, strict=False)
    return [
        Tensor(shape, dtype, old.format if old and layout == "ND" else layout) for shape, dtype, layout, old in typed
    ]


def _test(golden: Golden, trial: Trial, runner: Runner, judge: Judge) -> str:
    operator, call = golden.operator, trial.call
    judge.about = f"{operator.name}({', '.join(map(direct.spelt, trial.inputs))}) with {dict(call.attrs)}"
    inputs = {each.name: given for each, given in zip(operator.inputs, trial.inputs, strict=True)}
    outputs = [
        # One that has an input's name is that input, written in place.
        inputs.get(each.name) or FormattedArray(direct.unwritten(t.shape, dtypes.find(t.dtype).numpy), t.format)
        for each, t in zip(operator.outputs, call.outputs, strict=True)
    ]
    given = None if _decides_shapes(golden) else outputs
    actual = runner.launch(operator.name, trial.inputs, given, call.attrs, options=direct.UNTIMED).outputs
    compared = golden.compared(call, actual, trial.expected)
    if isinstance(compared, str):
        return compared and f"the script's own comparison fails: {compared}"
    return direct.difference(compared[: len(actual)], compared[len(actual) :], golden.exact_dtypes())
