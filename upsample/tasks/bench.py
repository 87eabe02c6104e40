"""`invoke bench`: modelled times of a list of resizes, against the memory floor."""

from __future__ import annotations

from collections.abc import Sequence
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright import files, socs
from opwright.build import progress
from opwright.errors import Error
from opwright.tasks import task

if TYPE_CHECKING:
    from opwright.bench.results import Result
    from upsample.bench.cases import Case
    from upsample.bench.measure import Bench

_UINT8_OVER_FLOAT16 = 1.05  # The acceptance rule for UINT8.
_SWEEP_ELEMENTS = 8_000_000


@task(
    help={
        "cases": "A list of cases, one JSON object a line. Default: the project's own",
        "name": "Only these cases: names, parts of names or globs, with commas between",
        "dtype": "Only these dtypes, with commas between",
        "mode": "Only this mode; for a sweep, its mode (default: nearest-exact)",
        "soc": "A SoC, or a chip such as the 40-core Ascend910B3. Default: ascend910b",
        "backend": "cann also measures each case on the board. Default: sim",
        "against": "Also run the operator in this directory, which has ops-cv's layout",
        "peer_direct": "Give that operator channels-first input as it is, without transposes",
        "sweep": "Instead of a list, generate this many awkward shapes in each dtype",
        "seed": "Of the sweep. Default: 0",
        "elements": f"The most elements in a tensor of the sweep. Default: {_SWEEP_ELEMENTS}",
        "save_cases": "Write the chosen cases to this file, as a list",
        "json": "Write the results to this file, two rows a case",
        "chart": "Draw the shares of the floor to this .svg, .png or .pdf file",
    }
)
def bench(
    _context: Context,
    cases: str | None = None,
    name: str | None = None,
    dtype: str | None = None,
    mode: str | None = None,
    soc: str = "ascend910b",
    backend: str = "sim",
    against: str | None = None,
    peer_direct: bool = False,
    sweep: str | None = None,
    seed: str | None = None,
    elements: str | None = None,
    save_cases: str | None = None,
    json: str | None = None,
    chart: str | None = None,
) -> None:
    """Check and time a list of resizes. The times are modelled."""
    from opwright.bench import chart as charts
    from opwright.bench.results import rows
    from upsample.bench import cases as lists

    _check_options(cases, sweep, seed or elements, against, peer_direct)
    _check_outputs(cases, save_cases, json, chart)
    if chart:
        charts.check(Path(chart))
    if sweep is None:
        chosen = lists.select(lists.load(Path(cases) if cases else lists.OWN_LIST), name, dtype, mode)
    else:
        chosen = lists.select(_sweep(sweep, seed, elements, mode, dtype), name, None, None)
    if save_cases:
        files.write(Path(save_cases), lists.dump(chosen))
    results = _run_all(connect(soc, backend, against, peer_direct), chosen)
    _show(results, soc)
    if json:
        files.write(Path(json), dumps(rows(results), indent=1, ensure_ascii=False) + "\n")
    if chart:
        charts.draw(results, Path(chart))
    _fail_on_problems(chosen, results)


def connect(soc: str, backend: str = "sim", against: str | None = None, peer_direct: bool = False) -> Bench:
    from opwright.bench.results import require_cost_table
    from opwright.build import backends
    from upsample import calls
    from upsample.bench import peer
    from upsample.bench.measure import Bench

    require_cost_table(soc)
    board = calls.connect(soc, "cann") if backends.choose(backend) == "cann" else None
    peers = peer.connect(Path(against), soc, not peer_direct) if against else {}
    return Bench(calls.connect(soc, "sim"), board, peers)


def _check_options(cases: str | None, sweep: str | None, tuning: str | None, against: str | None, direct: bool) -> None:
    if cases and sweep is not None:
        raise Error("give --cases or --sweep, not both")
    if tuning and sweep is None:
        raise Error("--seed and --elements belong to --sweep")
    if direct and not against:
        raise Error("--peer-direct belongs to --against")
    if against and not Path(against).is_dir():
        raise Error(f"--against {against}: no such directory")


def _check_outputs(cases: str | None, *outputs: str | None) -> None:
    taken = [Path(cases).resolve()] if cases else []
    for output in map(Path, filter(None, outputs)):
        if output.is_dir():
            raise Error(f"cannot write {output}: it is a directory")
        if output.resolve() in taken:
            raise Error(f"{output} is named twice, and one use would overwrite the other")
        taken.append(output.resolve())


def _sweep(count: str, seed: str | None, elements: str | None, mode: str | None, dtype: str | None) -> list[Case]:
    from upsample.bench.cases import parse_dtypes, parse_whole
    from upsample.bench.sweep import generate
    from upsample.request import parse_mode

    mode = parse_mode(mode or "nearest-exact")
    kinds = parse_dtypes(dtype or ("float16,float32" if mode == "bilinear" else "uint8,float16,float32"))
    largest = parse_whole("--elements", elements or _SWEEP_ELEMENTS, 1)
    return list(generate(parse_whole("--sweep", count, 1), parse_whole("--seed", seed or 0, 0), mode, kinds, largest))


def _run_all(runner: Bench, cases: Sequence[Case]) -> list[Result]:
    results = []
    for number, case in enumerate(cases, 1):
        result = runner.run(case)
        outcome = "FAILED" if result.problem else f"{result.share or 0:.0%} of the floor"
        progress.note(f"[{number}/{len(cases)}] {case.name}: {case}: {outcome}")
        results.append(result)
    return results


def _show(results: Sequence[Result], soc: str) -> None:
    from opwright.bench import tables

    chip = socs.find_chip(soc)
    print(f"Modelled times for {chip.name} ({chip.vector_cores} cores, {chip.mhz} MHz)\n")
    print(tables.results_table(results), *tables.notes(results), sep="\n")
    summary = [*tables.summary(results), *tables.ratio_summary(results, "uint8", "float16", _UINT8_OVER_FLOAT16)]
    if summary:
        print("\nGeometric means of modelled times:", *summary, sep="\n  ")


def _fail_on_problems(cases: Sequence[Case], results: Sequence[Result]) -> None:
    pairs = zip(cases, results, strict=True)
    if problems := [f"{case.name} ({case}): {result.problem}" for case, result in pairs if result.problem]:
        raise Error("\n".join([f"{len(problems)} of {len(results)} cases failed", *problems]))
