"""invoke build and invoke ut."""

from __future__ import annotations

import contextlib
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

import invoke

from opwright import children
from opwright.errors import Error
from opwright.tasks import task

if TYPE_CHECKING:
    from collections.abc import Sequence

    from opwright.build.freshness import Receipt
    from opwright.spec import Project

_NO_TESTS = 5  # pytest's exit status
_SECONDS_TO_SUM_UP = 2
_HELP = {
    "soc": "SoCs or chips, separated by commas (default: every SoC in op.yaml)",
    "backend": "sim or cann (default: cann where a toolkit is installed)",
}


@task(help=_HELP)
def build(context: invoke.Context, soc: str | None = None, backend: str | None = None) -> None:
    """Regenerate what op.yaml implies, and build the operators and the examples."""
    from opwright.build.freshness import Receipt

    receipt = Receipt(Path.cwd(), (soc, backend))
    if summary := receipt.summary():
        print(summary)
        return

    from opwright import spec
    from opwright.build import backends

    project = spec.load()
    _build(project, soc, backends.choose(backend), receipt if project.root == Path.cwd() else None)


@task(
    help={
        **_HELP,
        "gtest": "run the gtest suites that an export generates, in place of pytest",
        "pytest": "more arguments for pytest, such as --pytest='-k tiling -x'",
        "baseline": "a file of known findings, which are shown but do not fail",
        "write-baseline": "accept every finding, and record them in this file",
        "seed": "chooses the sample of an import's ATK and golden cases",
        "all": "run all of an import's ATK and golden cases",
    }
)
def ut(
    context: invoke.Context,
    soc: str | None = None,
    backend: str | None = None,
    gtest: bool = False,
    pytest: str = "",
    baseline: str | None = None,
    write_baseline: str | None = None,
    seed: int = 0,
    all_: bool = False,
) -> None:
    """Build, and run the operators' tests in tests/ut, and those that came with an import."""
    from opwright import spec
    from opwright.build import backends, cann

    project = spec.load()
    baselines = [Path(name).expanduser().absolute() if name else None for name in (baseline, write_baseline)]
    if gtest:
        if pytest or backend not in (None, "sim"):
            raise Error("--gtest takes neither --pytest nor another backend: its suites run on the simulator")
        _baseline_options(baseline, write_baseline, "sim")
        _run_gtest(project, soc, baselines)
        return
    backend = backends.choose(backend)
    if not (project.root / "tests/ut").is_dir():
        raise Error(f"{project.root} has no tests/ut")
    try:
        arguments = shlex.split(pytest)
    except ValueError as error:
        raise Error(f"cannot read --pytest: {error}") from None
    arguments += _baseline_options(baseline, write_baseline, backend)
    if backend == "cann":
        soc = cann.require_device(cann.require(), soc).soc
    names = _build(project, soc, backend)
    failed = (
        backend == "sim" and not pytest and _run_imported_tests(project, names if soc else (), baselines, seed, all_)
    )
    _run_pytest(project, backend, [f"--soc={','.join(names)}", f"--backend={backend}", *arguments])
    if failed:
        raise invoke.Exit(
            "tests that came with the import failed. To change one, copy it from upstream/<OpType>/files/tests/"
            " to the same place under tests/, and edit the copy",
            code=1,
        )


def _baseline_options(read: str | None, write: str | None, backend: str) -> list[str]:
    """The file is read here too, so that a mistake in it is named before the build."""
    from opwright.run import baseline, known

    name = write if read is None else read
    if name is None:
        return []
    if read is not None and write is not None:
        raise Error("give either --baseline or --write-baseline")
    path = Path(name).expanduser().absolute()
    if path.is_dir():
        raise Error(f"{path} is a folder; a baseline is a file")
    if write and backend != "sim":
        raise Error("only the simulator has findings, so --write-baseline needs --backend sim")
    if read or baseline.exists(path):
        known.read(path)
    return [f"--{'baseline' if read else 'write-baseline'}={path}"]


def _run_pytest(project: Project, backend: str, arguments: list[str]) -> None:
    import tempfile
    from xml.etree import ElementTree

    sys.stdout.flush()
    with tempfile.TemporaryDirectory() as scratch:
        results = Path(scratch, "results.xml")
        command = [sys.executable, "-m", "pytest", "tests/ut", "-q", f"--junitxml={results}", *arguments]
        with children.Child(command, cwd=project.root, start_new_session=False) as tests:  # --pdb needs the terminal.
            try:
                status = tests.wait()
            except KeyboardInterrupt:  # pytest has had it too, and says how far it came.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    tests.wait(_SECONDS_TO_SUM_UP)
                raise
        if status:
            outcome = "no test was selected" if status == _NO_TESTS else "tests failed"
            raise invoke.Exit(f"{outcome} on the {backend} backend", code=1)
        if not results.exists():  # The caller has sent them elsewhere.
            return
        skipped = [case.find("skipped") is not None for case in ElementTree.parse(results).iter("testcase")]
    passed = skipped.count(False)
    print(f"{f'{passed} tests passed' if passed else 'no test ran'} on the {backend} backend; {sum(skipped)} skipped")


def _run_gtest(project: Project, soc: str | None, baselines: list[Path | None]) -> None:
    from opwright.build import backends
    from opwright.cli.ut import show
    from opwright.opscv import gtest
    from opwright.opscv.ut import suites
    from opwright.opscv.ut.model import Options

    options = Options(backends.select_socs(project, soc, "sim") if soc else (), suites.KINDS)
    print(f"backend: {backends.describe('sim')}", flush=True)
    results = show(gtest.subjects_of(project), options, baselines[0], baselines[1], verbose=True)
    if any(result.fails for result in results):
        raise invoke.Exit("gtest suites failed", code=1)


def _run_imported_tests(
    project: Project, socs: Sequence[str], baselines: list[Path | None], seed: int, everything: bool
) -> bool:
    """Returns whether any failed."""
    from opwright.cli.ut import show
    from opwright.opscv.ut import KINDS, harness, projects, suites
    from opwright.opscv.ut.model import Options

    chosen, kinds = projects.with_imported_tests(project), []
    if chosen and not harness.is_available():
        print(f"The gtest suites that came with the import are not run: {harness.NO_GTEST}")
        kinds = [kind for kind in KINDS if kind not in suites.KINDS]
    results = (
        show(chosen, Options(socs, kinds, seed, everything), baselines[0], baselines[1], verbose=True) if chosen else []
    )
    return any(result.fails for result in results)


def _build(project: Project, soc: str | None, backend: str, receipt: Receipt | None = None) -> tuple[str, ...]:
    from opwright.build import backends
    from opwright.build.cann.toolkit import USUAL_PLACES

    names = backends.select_socs(project, soc, backend)
    heading = f"backend: {backends.describe(backend)}"
    if soc is None and (skipped := [name for name in project.soc_names if name not in names]):
        heading += f"\nskipping {', '.join(skipped)}, which the simulator does not model"
    print(heading, flush=True)
    start = time.monotonic()
    built = backends.build_project(project, names, backend)
    for stale in built.regenerated:
        print(f"{'removed' if stale.text is None else 'regenerated'} {stale.path}")
    if built.aclnn_failure:
        print(f"warning: {built.aclnn_failure}\nOnly the tiling and the kernels are built.", file=sys.stderr)
    products = "".join(f"\n  {product.relative_to(project.root)}" for product in built.products)
    current = f"{', '.join(names)}: up to date{products}"
    print(f"{', '.join(names)}: built in {time.monotonic() - start:.0f} s{products}" if built.worked else current)
    if receipt and built.targets:
        receipt.save(built.targets, list(map(str, USUAL_PLACES)), f"{heading}\n{current}")
    return names
