"""Runs one case of any operator, checks its result, and collects its times."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import median
from typing import Any, Protocol

from opwright import socs
from opwright.bench.caselist import whole
from opwright.bench.results import Peer, Result, Timing, parse_costs, tiling_us_of, why_untimed
from opwright.build.diagnostics import BuildError
from opwright.cases.calling import Outcome
from opwright.errors import Error, system_errors
from opwright.run import CannOnly, KernelFault, Options, Runner, SimulatorOnly
from opwright.run.values import Array, Report

_BOARD_RUNS = 20
TIMED = Options(benchmark=True)


class Skipped(Error):
    """The case cannot run here, through no fault of the operator."""


@dataclass(frozen=True)
class Label:
    name: str
    dtype: str
    group: str  # results are averaged by group and dtype
    text: str  # the call, in a line


class Job(Protocol):
    """A case, with all that it takes to run and to judge it."""

    @property
    def label(self) -> Label: ...

    @property
    def op(self) -> str:
        """The operator whose launches are timed."""

    def needed_bytes(self) -> tuple[int, int]:
        """What any kernel must read, and what it must write."""

    def inputs(self, simulator: Runner) -> Sequence[Array]: ...

    def run(self, device: Runner, arrays: Sequence[Array], options: Options) -> Outcome: ...

    def problem(self, arrays: Sequence[Array], outputs: Sequence[Array]) -> str | None:
        """What is wrong with the outputs. It is empty if they are right, and None without a reference."""

    def run_peer(self, arrays: Sequence[Array], ours: Attempt, options: Options) -> Peer | None: ...


@dataclass(frozen=True, eq=False)
class Attempt:
    """A run that may have had findings."""

    outputs: Sequence[Array] | None  # None if a launch was stopped
    launches: Sequence[Report]
    fault: KernelFault | None = None

    @classmethod
    def of(cls, run: Callable[[], Outcome]) -> Attempt:
        try:
            outcome = run()
        except KernelFault as fault:
            return cls(fault.outputs, [fault.report] if fault.report else [], fault)
        return cls(outcome.outputs, outcome.launches)

    @property
    def rules(self) -> frozenset[str]:
        return frozenset(finding["rule"] for report in self.launches for finding in report.get("findings", ()))


def parse_options(costs: str, key: str | None) -> Options:
    """Those of --costs and --key."""
    forced = None if key is None else whole("--key", key, 0)
    return Options(harsh_costs=parse_costs(costs) == "harsh", tiling_key=forced)


def measure(job: Job, simulator: Runner, board: Runner | None = None, options: Options = TIMED) -> Result:
    """A case that fails gives a result with a problem, so that the rest of the list still runs."""
    label, options = job.label, replace(options, benchmark=True)
    result = Result(label.name, label.dtype, label.group, 0, costs="harsh" if options.harsh_costs else "default")
    try:
        with system_errors():
            arrays = job.inputs(simulator)
            ours = Attempt.of(lambda: job.run(simulator, arrays, options))
            result = _with_times(replace(result, needed_bytes=sum(job.needed_bytes())), job.op, ours, simulator.soc)
            wrong = None if ours.outputs is None else job.problem(arrays, ours.outputs)
            result = replace(result, problem=wrong or "", checked=wrong is not None)
            chosen = {report.get("tiling_key") for report in result.launches} - {options.tiling_key}
            if chosen and options.tiling_key is not None:
                raise Error(f"the tiling chose key {chosen.pop()}: it does not read FORCED_TILING_KEY")
            plain = replace(options, trace=None, profile=False, tiling_key=None)
            result = replace(result, peer=job.run_peer(arrays, ours, plain))
            if ours.fault and ours.outputs is not None and result.peer and ours.rules <= result.peer.rules:
                result = replace(result, shared_finding=_in_short(ours.fault))
            elif ours.fault:
                result = replace(result, problem=str(ours.fault))
            return _on_board(job, board, arrays, result, options.tiling_key) if board else result
    except BuildError:
        raise
    except (Skipped, CannOnly) as reason:
        return replace(result, untimed=f"{label.name} {label.dtype} is skipped: {reason}", checked=False)
    except Error as error:
        return replace(result, problem=str(error))


def run_peer(run: Callable[[], Outcome], problem: Callable[[Sequence[Array]], str]) -> Peer:
    """A finding or a wrong value is reported beside the time, where there is one."""
    try:
        theirs = Attempt.of(run)
    except BuildError as error:
        raise BuildError(
            f"{error.heading} (it is the other version, which --against none leaves out)", error.output, error.advice
        ) from None
    except Error as error:
        return Peer(problem=str(error).partition("\n")[0])
    launches = theirs.launches
    timing = Timing.of(launches) if launches and all(report.get("us") for report in launches) else None
    return Peer(
        kernel_us=timing.us if timing else None,
        tiling_key=(timing.report if timing else next(iter(launches), {})).get("tiling_key"),
        problem=_in_short(theirs.fault) if theirs.fault else problem(theirs.outputs or ()),
        tiling_us=tiling_us_of(launches),
        timing=timing,
        rules=theirs.rules,
    )


def launches_of(op: str, launches: Sequence[Report]) -> list[Report]:
    return [report for report in launches if report.get("node", {}).get("op") == op]


def _with_times(result: Result, op: str, ours: Attempt, soc: str) -> Result:
    own = launches_of(op, ours.launches)
    others = tuple(dict.fromkeys(report["kernel"] for report in ours.launches if report not in own))
    result = replace(result, launches=own, left_out=others)
    if own and all(report.get("us") for report in own):
        return replace(result, timing=Timing.of(own))
    if ours.outputs is None:
        return result
    if not own:
        return replace(result, untimed=f"the call launched no AI Core kernel of {op}, so it has no modelled time")
    cube = "a kernel that uses the cube has no modelled time: no costs have been published for the cube's pipes"
    return replace(result, untimed=why_untimed(socs.find(soc).name) or cube)


def _on_board(job: Job, board: Runner, arrays: Sequence[Array], result: Result, key: int | None) -> Result:
    try:
        outcome = job.run(board, arrays, Options(measure=_BOARD_RUNS, tiling_key=key))
    except SimulatorOnly:  # A board is reached through aclnn, and no interface makes this call.
        return result
    wrong = job.problem(arrays, outcome.outputs)
    problem = result.problem or (f"on the board, {wrong}" if wrong else "")
    return replace(result, measured_us=median(outcome.measured_us), problem=problem)


def _in_short(fault: KernelFault) -> str:
    findings: list[dict[str, Any]] = fault.report.get("findings", [])
    if not findings:
        return str(fault).partition("\n")[0]
    first = findings[0]
    more = f" (and {len(findings) - 1} more)" if len(findings) > 1 else ""
    return f"{first['rule']} at {str(first['file']).rpartition('/')[2]}:{first['line']}: {first['message']}{more}"
