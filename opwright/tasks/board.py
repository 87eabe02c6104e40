"""invoke board."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from invoke import Context

from opwright.errors import Error
from opwright.tasks import task

if TYPE_CHECKING:
    from opwright.board import Board, Claim

HELP = {"output": "Where to write the report. Default: build/board-report.md"}


@task(help=dict(HELP))
def board(_context: Context, output: str | None = None) -> None:
    """On a machine with CANN and an NPU, try the project's claims and write a report to send."""
    report_on_board(output, lambda _board: [])


def report_on_board(output: str | None, own_claims: Callable[[Board], list[Claim]]) -> None:
    """The body of the task, for a project that replaces it to add claims of its own."""
    from opwright import gen, spec
    from opwright.board import Board, Outcome, examine, project_claims

    project = spec.load()
    found = Board.find(project)
    gen.write_sources(project)
    claims = [*project_claims(found), *own_claims(found)]
    report = Path(output) if output else project.root / "build" / "board-report.md"
    verdicts = examine(found, claims, report)
    for claim, verdict in zip(claims, verdicts, strict=True):
        print(f"{verdict.outcome.value:12}{claim.text}")
    print(f"wrote {report}")
    if refuted := sum(verdict.outcome is Outcome.REFUTED for verdict in verdicts):
        raise Error(f"the board refuted {refuted} of {len(claims)} claims; the report has the evidence")
