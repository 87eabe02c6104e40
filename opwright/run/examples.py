"""Builds and runs the ACL programs in a project's examples/."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from opwright import spec
from opwright.build import layout
from opwright.errors import Error
from opwright.run.calls import Runner

_SECONDS = 600


def example_names(project: spec.Project) -> list[str]:
    return [path.stem for path in layout.examples_of(project)]


def run_example(
    source: Path | str | spec.Project, name: str, soc: str = "ascend910b", backend: str | None = None
) -> str:
    """Run examples/<name>.cpp on a SoC or chip, and return what it printed. If it fails, so does this."""
    name = Path(name).name.removesuffix(".cpp")
    libraries = Runner(source, soc, backend).libraries()
    try:
        result = subprocess.run(
            [libraries.example(name)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **libraries.environment},
            errors="replace",
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Error(f"{name} did not finish in {_SECONDS} s and was stopped") from None
    if result.returncode:
        raise Error(f"{name} failed on {soc} with status {result.returncode}:\n{result.stdout.rstrip()}")
    return result.stdout
