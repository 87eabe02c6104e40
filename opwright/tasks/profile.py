"""`invoke profile`: where the modelled time of one call goes."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright import files
from opwright.errors import Error
from opwright.tasks import bench, task

if TYPE_CHECKING:
    from opwright.bench.choosing import Choice
    from opwright.bench.jobs import Job
    from opwright.bench.results import Result
    from opwright.run import Runner

HELP = {
    **{key: bench.HELP[key] for key in ("op", "shape", "format", "soc", "costs", "against", "key")},
    "name": "The case, by its name or a part of it. Default: the largest",
    "cases": "The list that holds it. Default: the project's own",
    "dtype": "Default: the first that the case has",
    "top": "How many source lines to show. Default: 12",
    "trace": "Where to write the trace for Perfetto. Default: build/trace.json",
}


@task(help=dict(HELP))
def profile(
    _context: Context,
    name: str | None = None,
    op: str | None = None,
    cases: str | None = None,
    dtype: str | None = None,
    shape: str | None = None,
    format: str | None = None,
    soc: str | None = None,
    costs: str = "default",
    against: str | None = None,
    top: str = "12",
    trace: str | None = None,
    key: str | None = None,
) -> None:
    """Explain the modelled time of one case, and write its trace."""
    from opwright.bench.choosing import Choice

    Session(Choice(op, soc, against, cases, shape, format, None, name, dtype), costs, top, trace, key).run_call()


@dataclass(frozen=True)
class Session:
    """The body of the task, also for a project that replaces it to add cases of its own kind."""

    choice: Choice
    costs: str = "default"
    top: str = "12"
    trace: str | None = None
    key: str | None = None

    def __post_init__(self) -> None:
        from opwright.bench.caselist import whole
        from opwright.bench.jobs import parse_options

        if self.choice.shape and (self.choice.name or self.choice.cases):
            raise Error("give either --shape, or --name and --cases")
        bench.check_choice(self.choice)
        parse_options(self.costs, self.key)
        whole("--top", self.top, 1)
        if self.trace and Path(self.trace).is_dir():
            raise Error(f"cannot write {self.trace}: it is a directory")

    def run_call(self) -> None:
        """Profile the call that the choice picks from the operators' records."""
        from opwright import spec
        from opwright.bench import choosing

        simulator, jobs = choosing.choose(spec.load(), self.choice)
        job = self.pick(sorted(jobs, key=lambda job: -sum(job.needed_bytes())), "largest")
        self.run(simulator, next(each for each in jobs if each.label.name == job.label.name))

    def pick(self, jobs: Sequence[Job], which: str) -> Job:
        """The first, which is the list's `which` case, unless --name was meant to pick one."""
        names = list(dict.fromkeys(job.label.name for job in jobs))
        if len(names) > 1 and self.choice.name:
            raise Error(f"--name {self.choice.name} fits several cases: {', '.join(names)}")
        if len(names) > 1:
            others = ", ".join(names[1:])
            print(f"Showing {names[0]}, the list's {which} case. --name picks from: {others}", file=sys.stderr)
        return jobs[0]

    def run(self, simulator: Runner, job: Job) -> None:
        from opwright.bench import profile as sections
        from opwright.bench.caselist import whole

        root = simulator.project.root
        path = Path(self.trace) if self.trace else root / "build" / "trace.json"
        if self.choice.cases and path.resolve() == Path(self.choice.cases).resolve():
            raise Error(f"the trace would overwrite the list {self.choice.cases}")
        result = self._measure(simulator, job, path)
        print(job.label.text + ", with the harsh costs" * (result.costs == "harsh"), end="\n\n")
        if result.timing is None:
            print(sections.untimed(result))
            return
        print(*sections.explain(result.timing, *job.needed_bytes(), whole("--top", self.top, 1), root), sep="\n\n")
        if result.peer:
            print(f"\n{sections.compare(result.timing, result.peer)}")
        dropped = result.timing.report["trace_dropped"]
        cut = f" It is cut short: the last {dropped:,} instructions did not fit." if dropped else ""
        print(f"\nOpen {path} in Perfetto for the modelled timeline, cold.{cut}")

    def _measure(self, simulator: Runner, job: Job, trace: Path) -> Result:
        from opwright.bench.jobs import measure, parse_options

        with tempfile.TemporaryDirectory() as folder:
            written = Path(folder, "trace.json")
            options = replace(parse_options(self.costs, self.key), profile=True, trace=written)
            result = measure(job, simulator, None, options)
            if result.problem:
                raise Error(f"{job.label.text}: {result.problem}")
            if result.timing:
                with files.replacing(trace) as staged:
                    shutil.copyfile(written, staged)
        return result
