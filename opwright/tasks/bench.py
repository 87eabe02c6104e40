"""`invoke bench`: modelled times of an operator's calls, against the memory floor and another version."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright import files
from opwright.build import progress
from opwright.errors import Error
from opwright.tasks import task

if TYPE_CHECKING:
    from opwright.bench.choosing import Choice, Sweep
    from opwright.bench.jobs import Job
    from opwright.bench.results import Result
    from opwright.run import Runner

_SWEEP_ELEMENTS = 8_000_000
HELP = {
    "op": "Only this operator",
    "cases": "A list of cases, one JSON object a line. Default: the project's own",
    "shape": "Instead of a list: the first input's shape, such as 64,1024",
    "format": "With --shape: the first input's format",
    "name": "Only these cases: names, parts of names or globs, with commas between",
    "dtype": "Only these dtypes, with commas between",
    "soc": "A SoC, or a chip such as the 40-core Ascend910B3. Default: ascend910b, if the operator runs there",
    "key": "Force this tiling key, if the operator's tiling reads FORCED_TILING_KEY",
    "costs": "The cycle model's table: default, or the pessimistic harsh",
    "backend": "cann also measures each case on the board. Default: sim",
    "against": "Also run the version in this project or ops-cv directory, or none. Default: the one that was imported",
    "sweep": "Instead of a list, generate this many shapes in each dtype",
    "seed": "Of the sweep. Default: 0",
    "elements": f"The most elements in a tensor of the sweep. Default: {_SWEEP_ELEMENTS}",
    "save_cases": "Write the chosen cases to this file, as a list",
    "json": "Write the results to this file, two rows a case",
    "chart": "Draw the shares of the floor to this .svg, .png or .pdf file",
}


@task(help=dict(HELP))
def bench(
    _context: Context,
    op: str | None = None,
    cases: str | None = None,
    shape: str | None = None,
    format: str | None = None,
    name: str | None = None,
    dtype: str | None = None,
    soc: str | None = None,
    costs: str = "default",
    backend: str = "sim",
    against: str | None = None,
    sweep: str | None = None,
    seed: str | None = None,
    elements: str | None = None,
    save_cases: str | None = None,
    json: str | None = None,
    chart: str | None = None,
    key: str | None = None,
) -> None:
    """Check and time the operators' cases. The times are modelled."""
    from opwright.bench.choosing import Choice

    choice = Choice(op, soc, against, cases, shape, format, parse_sweep(sweep, seed, elements), name, dtype)
    Session(choice, costs, backend, save_cases, json, chart, key).run_calls()


def parse_sweep(count: str | None, seed: str | None, elements: str | None) -> Sweep | None:
    from opwright.bench.caselist import whole
    from opwright.bench.choosing import Sweep

    if count is None:
        if seed or elements:
            raise Error("--seed and --elements belong to --sweep")
        return None
    largest = whole("--elements", elements or _SWEEP_ELEMENTS, 1)
    return Sweep(whole("--sweep", count, 1), whole("--seed", seed or 0, 0), largest)


def check_choice(choice: Choice) -> None:
    from opwright.bench import versions

    sources = {"--cases": choice.cases, "--shape": choice.shape, "--sweep": choice.sweep}
    if len(given := [flag for flag, value in sources.items() if value]) > 1:
        raise Error(f"give {given[0]} or {given[1]}, not both")
    if choice.format and not choice.shape:
        raise Error("--format belongs to --shape")
    versions.check(choice.against)


@dataclass(frozen=True)
class Session:
    """The body of the task, also for a project that replaces it to add cases of its own kind."""

    choice: Choice
    costs: str = "default"
    backend: str = "sim"
    save_cases: str | None = None
    json: str | None = None
    chart: str | None = None
    key: str | None = None

    def __post_init__(self) -> None:
        """Whatever can be refused is refused before anything is built."""
        from opwright.bench import chart
        from opwright.bench.jobs import parse_options
        from opwright.build import backends

        check_choice(self.choice)
        parse_options(self.costs, self.key)
        backends.choose(self.backend)
        _check_outputs(self.choice.cases, self.save_cases, self.json, self.chart)
        if self.chart:
            chart.check(Path(self.chart))

    def run_calls(self) -> None:
        """Time the calls that the choice picks from the operators' records."""
        from opwright import spec
        from opwright.bench import calllist, choosing

        simulator, jobs = choosing.choose(spec.load(), self.choice)
        self.run(simulator, jobs, lambda: calllist.dump((job.op, job.call) for job in jobs))

    def run(
        self,
        simulator: Runner,
        jobs: Sequence[Job],
        listed: Callable[[], str],
        more_summary: Callable[[Sequence[Result]], Iterable[str]] = lambda _results: (),
    ) -> None:
        from opwright.bench import chart
        from opwright.bench.results import rows

        if self.save_cases:
            files.write(Path(self.save_cases), listed())
        results = self._measure(simulator, jobs)
        _show(results, simulator, more_summary(results))
        if self.json:
            files.write(Path(self.json), dumps(rows(results), indent=1, ensure_ascii=False) + "\n")
        if self.chart:
            chart.draw(results, Path(self.chart))
        pairs = zip(jobs, results, strict=True)
        if problems := [f"{each.name} ({job.label.text}): {each.problem}" for job, each in pairs if each.problem]:
            raise Error("\n".join([f"{len(problems)} of {len(results)} cases failed", *problems]))

    def _measure(self, simulator: Runner, jobs: Sequence[Job]) -> list[Result]:
        from opwright.bench.jobs import measure, parse_options
        from opwright.build import backends
        from opwright.run import runner

        board = runner(simulator.project, simulator.soc, "cann") if backends.choose(self.backend) == "cann" else None
        options = parse_options(self.costs, self.key)
        results = []
        for number, job in enumerate(jobs, 1):
            result = measure(job, simulator, board, options)
            timed = f"{result.share:.0%} of the floor" if result.share else "no modelled time"
            progress.note(
                f"[{number}/{len(jobs)}] {result.name}: {job.label.text}: {'FAILED' if result.problem else timed}"
            )
            results.append(result)
        return results


def _check_outputs(cases: str | None, *outputs: str | None) -> None:
    taken = [Path(cases).resolve()] if cases else []
    for output in map(Path, filter(None, outputs)):
        if output.is_dir():
            raise Error(f"cannot write {output}: it is a directory")
        if output.resolve() in taken:
            raise Error(f"{output} is named twice, and one use would overwrite the other")
        taken.append(output.resolve())


def _show(results: Sequence[Result], simulator: Runner, more_summary: Iterable[str]) -> None:
    from opwright import socs
    from opwright.bench import tables

    chip = simulator.chip or socs.find_chip(simulator.soc)
    if all(result.untimed for result in results):
        print(f"No modelled times for {chip.name}. The cases are checked, and their tiling is timed.\n")
    else:
        harsh = ", with the harsh costs" * (results[0].costs == "harsh")
        print(f"Modelled times for {chip.name} ({chip.vector_cores} cores, {chip.mhz} MHz){harsh}\n")
    print(tables.results_table(results), *tables.notes(results), sep="\n")
    if summary := [*tables.summary(results), *more_summary]:
        print("\nGeometric means of modelled times:", *summary, sep="\n  ")
    print("", *tables.slower_summary(results), *tables.tiling_summary(results), sep="\n")
