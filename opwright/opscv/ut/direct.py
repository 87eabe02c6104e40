"""What ATK lists, golden scripts and examples share: they call the operator's ordinary build, and judge each call."""

from __future__ import annotations

import contextlib
import functools
import io
import itertools
import random
import re
import time
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from opwright import run, socs, spec
from opwright.build.diagnostics import BuildError
from opwright.cases import data, standard
from opwright.cases.model import Tolerance
from opwright.errors import Error, system_errors
from opwright.opscv import importer, layout, pages, scripts
from opwright.opscv.ut import gtests
from opwright.opscv.ut.model import FAILED, NOT_BUILT, PASSED, SKIPPED, USUAL_SOC, Case, Options, Subject
from opwright.run import known
from opwright.run.values import Array

T = TypeVar("T")
SMALL = 1 << 16  # a sampled case has no tensor of more elements
UNTIMED = run.Options(timing=False)


class Skip(Error):
    """The case cannot run, through no fault of the operator's."""


def prepare() -> None:
    source_of.cache_clear()


@functools.lru_cache(maxsize=1)
def source_of(subject: Subject) -> Path | run.Foreign:
    return subject.project or importer.foreign(subject.folder)


def operator_of(subject: Subject, source: Path | run.Foreign) -> spec.Operator:
    return source.operator if isinstance(source, run.Foreign) else spec.load(source).operator(subject.op_type)


def socs_of(subject: Subject, options: Options) -> list[str]:
    """These tests name no SoC. They run on the chosen ones, or else on the usual one."""
    if options.socs:
        return [soc for soc in options.socs if soc in subject.socs or not subject.socs]
    served = subject.socs or _ticked(subject)
    simulated = [soc for soc in served if socs.SOCS[soc].chips] or served
    return [USUAL_SOC if USUAL_SOC in simulated or not simulated else simulated[0]]


def _ticked(subject: Subject) -> list[str]:
    """The SoCs of a folder with no OpDef are known only from its pages."""
    paths = (*subject.folder.glob("README.md"), *sorted(subject.folder.glob("docs/*.md")))
    return [each.soc for path in paths for each in pages.products(layout.read_text(path)) if each.supported]


def require_cores(soc: str) -> None:
    if not socs.SOCS[soc].chips:
        raise Skip(f"the simulator does not model the cores of {soc}")


def require_layer(subject: Subject, runner: run.Runner) -> None:
    """As for `invoke build`, it is no failure if an imported project's aclnn layer uses what is not modelled."""
    try:
        _ = subject.project and runner.libraries().layout.api and runner.libraries().for_aclnn
    except BuildError as error:
        if not error.missing:
            raise
        raise Skip(f"the aclnn layer is not built: {gtests.first_cause(error)}") from error


def spread(items: Iterable[T], rng: random.Random, *keys: Callable[[T], Hashable]) -> list[T]:
    """Shuffled so that any first few differ as far as they can in the first key, and then in the next."""
    shuffled = list(items)
    rng.shuffle(shuffled)
    if not keys:
        return shuffled
    groups: dict[Hashable, list[T]] = {}
    for item in shuffled:
        groups.setdefault(keys[0](item), []).append(item)
    rounds = itertools.zip_longest(*(spread(group, rng, *keys[1:]) for group in groups.values()))
    return [item for turn in rounds for item in turn if item is not None]


def difference(
    actual: Sequence[Array],
    expected: Sequence[Array],
    exact: Collection[str] = (),
    allowed: Callable[[str], float | None] = lambda _: None,
    any_magnitude: bool = False,
) -> str:
    """By ops-cv's accuracy standard, unless a dtype is to be `exact` or has an `allowed` error."""
    if len(actual) != len(expected):
        return f"the call has {len(actual)} outputs, and the reference gives {len(expected)}"
    for index, (got, wanted) in enumerate(zip(actual, expected, strict=True)):
        if got.size != wanted.size:
            return f"output {index} has the shape {got.shape}, and the reference gives {wanted.shape}"
        wanted = wanted.reshape(got.shape)
        if got.dtype.name in exact:
            problem = data.mismatch(got, np.ascontiguousarray(wanted.astype(got.dtype)).reshape(got.shape), None)
        elif (bound := allowed(got.dtype.name)) is not None:
            problem = data.mismatch(got, wanted, Tolerance(bound, bound))
        else:
            verdict = standard.judge(got, wanted)
            problem = None if verdict.passed or (any_magnitude and _is_rounding(verdict, wanted)) else str(verdict)
        if problem:
            return f"output {index}: {problem}"
    return ""


def _is_rounding(verdict: standard.Verdict, wanted: Array) -> bool:
    """The standard's limit on every error suits its own inputs, of about 5. Sums of larger terms round by more."""
    if not verdict.threshold or verdict.matched_ratio < standard.REQUIRED_RATIO:
        return False
    sizes = np.abs(wanted.astype(np.complex128))
    return bool(verdict.max_abs_error <= verdict.threshold.rtol * sizes[np.isfinite(sizes)].max(initial=0))


def unwritten(shape: Sequence[int], dtype: np.dtype[np.generic]) -> Array:
    """All ones is a NaN in every float type, so an element that is left out shows."""
    array = np.empty(shape, dtype)
    array.reshape(-1).view(np.uint8)[:] = 0xFF
    return array


def spelt(argument: object) -> str:
    if isinstance(argument, run.FormattedArray):
        return f"{argument.data.dtype.name}{list(argument.data.shape)} {argument.format}"
    return repr(argument)


@dataclass
class Judge:
    """Makes the cases of one file on one SoC."""

    kind: str
    file: str
    soc: str
    about: str = ""  # a test may describe its call here, for the detail of a failure
    _unbuilt: dict[Hashable, Case] = field(default_factory=dict)

    def case(self, name: str, test: Callable[[], str], build: Hashable = None) -> Case:
        """`test` returns what is wrong. After one case of a `build` has not compiled, the others are not tried."""
        if build in self._unbuilt:
            return replace(self._unbuilt[build], name=name, seconds=0)
        self.about = ""
        start, printed, ledger = time.monotonic(), io.StringIO(), known.Ledger(None)
        try:
            with known.accepting(ledger), contextlib.redirect_stdout(printed), system_errors():
                case = self._ended(name, test(), ledger)
        except scripts.TooLarge:
            raise
        except Error as error:
            case = self.stopped(name, error)
            if isinstance(error, BuildError) or isinstance(error.__cause__, BuildError):
                self._unbuilt[build] = case
        if case.status == FAILED:
            case = replace(case, detail="\n".join(filter(None, [self.about, case.detail, printed.getvalue()[-2000:]])))
        return replace(case, seconds=round(time.monotonic() - start, 3))

    def stopped(self, name: str, error: Error) -> Case:
        case = Case(self.kind, self.file, name, FAILED, self.soc, str(error).partition("\n")[0], str(error).rstrip())
        if isinstance(error, Skip | scripts.Unavailable | run.CannOnly) or case.cause.startswith("not enough memory"):
            return replace(case, status=SKIPPED, detail="")
        if isinstance(error, BuildError):
            return replace(case, status=NOT_BUILT, cause=gtests.first_cause(error))
        if isinstance(error, run.KernelFault) and (keys := known.keys(error.report)):
            return replace(case, cause=str(keys[0]), findings=tuple(keys))
        logged = re.search(r"^\[ERROR\] (.*)", case.detail, re.MULTILINE)
        return replace(case, cause=f"{case.cause} {logged[1]}") if logged else case

    def _ended(self, name: str, problem: str, ledger: known.Ledger) -> Case:
        keys = tuple(dict.fromkeys(key for key, _ in ledger.accepted))
        case = Case(self.kind, self.file, name, FAILED if problem or keys else PASSED, self.soc, problem)
        if not keys:
            return case
        values = f"the values are wrong: {problem}" if problem else "nothing else is wrong"
        cause, detail = f"{keys[0]}; {values}", "\n".join(ledger.texts).rstrip()
        return replace(case, cause=cause, detail=detail, findings=keys, only_findings=not problem)
