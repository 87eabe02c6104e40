"""`invoke profile`: where the modelled time of one resize goes."""

from __future__ import annotations

import dataclasses
import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright import files
from opwright.errors import Error
from opwright.tasks import task
from upsample.tasks.bench import connect

if TYPE_CHECKING:
    from opwright.bench.results import Timing
    from upsample.bench.cases import Case


@task(
    help={
        "name": "The case, by its name or a part of it",
        "cases": "The list that holds it. Default: the project's own",
        "dtype": "Default: the list's first for that name, or float16",
        "shape": "Instead of a listed case: the input's shape, such as 1,3,64,64",
        "size": "With --shape: the output's H,W or L",
        "scale": "With --shape: the factors, out / in",
        "mode": "nearest, nearest-exact or bilinear. With --shape, the default is nearest-exact",
        "format": "With --shape: NCHW, NHWC, NCL or NLC. Default: channels first",
        "align_corners": "With --shape, for bilinear",
        "soc": "A SoC, or a chip such as the 40-core Ascend910B3. Default: ascend910b",
        "top": "How many source lines to show. Default: 12",
        "trace": "Where to write the trace for Perfetto. Default: build/trace.json",
    }
)
def profile(
    _context: Context,
    name: str | None = None,
    cases: str | None = None,
    dtype: str | None = None,
    shape: str | None = None,
    size: str | None = None,
    scale: str | None = None,
    mode: str | None = None,
    format: str | None = None,
    align_corners: bool = False,
    soc: str = "ascend910b",
    top: str = "12",
    trace: str | None = None,
) -> None:
    """Explain the modelled time of one resize, and write its trace."""
    from opwright.bench.profile import explain
    from upsample.bench import cases as lists
    from upsample.calls import PROJECT

    if shape:
        if name or cases:
            raise Error("give either --shape, or --name and --cases")
        fields = {"name": "case", "mode": mode or "nearest-exact", "dtype": dtype or "float16", "shape": shape}
        fields |= {key: value for key, value in (("size", size), ("scales", scale), ("format", format)) if value}
        case = lists.parse({**fields, "align_corners": align_corners})
    elif size or scale or format or align_corners:
        raise Error("--size, --scale, --format and --align-corners need --shape")
    else:
        case = _listed(Path(cases) if cases else lists.OWN_LIST, name, dtype, mode)
    lines = lists.parse_whole("--top", top, 1)
    path = Path(trace) if trace else PROJECT / "build" / "trace.json"
    if cases and path.resolve() == Path(cases).resolve():
        raise Error(f"the trace would overwrite the list {cases}")
    timing = _run(case, soc, path)
    print(case, *explain(timing, case.needed_input_bytes, case.output_bytes, lines, PROJECT), sep="\n\n")
    dropped = timing.report["trace_dropped"]
    cut = f" It is cut short: the last {dropped:,} instructions did not fit." if dropped else ""
    print(f"\nOpen {path} in Perfetto for the modelled timeline, cold.{cut}")


def _listed(path: Path, name: str | None, dtype: str | None, mode: str | None) -> Case:
    from upsample.bench.cases import load, select

    chosen = select(load(path), name, dtype, mode)
    names = list(dict.fromkeys(case.name for case in chosen))
    if len(names) > 1 and name:
        raise Error(f"--name {name} fits several cases: {', '.join(names)}")
    if len(names) > 1:
        print(f"Showing {names[0]}, the list's first case. --name picks from: {', '.join(names[1:])}", file=sys.stderr)
    return chosen[0]


def _run(case: Case, soc: str, trace: Path) -> Timing:
    from opwright.run import Options

    with tempfile.TemporaryDirectory() as folder:
        written = Path(folder, "trace.json")
        result = dataclasses.replace(connect(soc), options=Options(profile=True, trace=written)).run(case)
        if result.problem or result.timing is None:
            raise Error(f"{case}: {result.problem}")
        with files.replacing(trace) as staged:
            shutil.copyfile(written, staged)
    return result.timing
