"""`invoke board`, with this project's claims about results, speed and PyTorch added."""

from __future__ import annotations

from invoke import Context

from opwright.tasks import task
from opwright.tasks.board import HELP, report_on_board


@task(help=dict(HELP))
def board(_context: Context, output: str | None = None) -> None:
    """On a machine with CANN and an NPU, try the project's claims and write a report to send."""
    from upsample.board import claims

    report_on_board(output, claims)
