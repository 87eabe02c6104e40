import sys

import invoke
import pytest
from cann_fakes import write

from opwright import Error
from opwright.board import Board, Claim, Outcome, Verdict, examine, project_claims
from opwright.tasks.board import board as board_task

CONFIRMED, REFUTED, OPEN = Outcome


def find_board(project, monkeypatch, chip):
    monkeypatch.setenv("FAKE_NPU", chip)
    return Board.find(project)


def test_it_needs_an_npu_that_the_project_serves(toolkit, project, monkeypatch):
    with pytest.raises(Error, match="no usable NPU"):
        Board.find(project)
    with pytest.raises(Error, match="has a kernel for ascend910_93"):
        find_board(project, monkeypatch, "Ascend910_9391")


@pytest.mark.parametrize(
    ("chip", "outcome"), [("Ascend910B3", CONFIRMED), ("Ascend910B1", REFUTED), ("Ascend910B9", OPEN)]
)
def test_the_fake_boards_40_cores_are_held_against_the_table(toolkit, project, monkeypatch, chip, outcome):
    assert project_claims(find_board(project, monkeypatch, chip))[0].trial().outcome is outcome


def test_the_task_reports_each_claim_with_its_evidence(toolkit, project, monkeypatch, capsys):
    wrong = (
        '#include "aclnn_pixel_add.h"\nextern "C" int puts(const char*);\nint main() { return puts("off by 1") > 0; }'
    )
    tasks = "from invoke import task\n@task\ndef ut(c, backend=None, soc=None): print('ran', backend, soc, __file__)\n"
    write(project.root, {"examples/wrong.cpp": wrong, "tasks.py": tasks})
    monkeypatch.setenv("FAKE_NPU", "Ascend910B3")
    monkeypatch.chdir(project.root)
    with pytest.raises(invoke.Exit, match="refuted 1 of 6 claims"):
        board_task(invoke.Context())
    verdicts = [line[:12].strip() for line in capsys.readouterr().out.splitlines()[:6]]
    assert verdicts == ["confirmed", "confirmed", "confirmed", "REFUTED", "confirmed", "not settled"]
    report = (project.root / "build/board-report.md").read_text()
    for text in ("- CANN: 9.1.0", "pixel_flip.o", "    off by 1", "ran cann ascend910b <project>/tasks.py"):
        assert text in report
    assert str(project.root) not in report


def test_a_failed_build_leaves_the_later_claims_untried(toolkit, project, monkeypatch, tmp_path):
    write(project.root, {"op_kernel/pixel_add.cpp": "#error no such instruction\n"})
    board = find_board(project, monkeypatch, "Ascend910B3")
    verdicts = examine(board, project_claims(board), tmp_path / "report.md")
    assert [verdict.outcome for verdict in verdicts] == [CONFIRMED, REFUTED, OPEN, OPEN, OPEN]
    assert "no such instruction" in verdicts[1].evidence


def test_an_interrupted_run_keeps_what_was_settled(toolkit, project, monkeypatch, tmp_path):
    claims = [Claim("first", lambda: Verdict.of(True, "seen")), Claim("second", sys.exit)]
    with pytest.raises(SystemExit):
        examine(find_board(project, monkeypatch, "Ascend910B3"), claims, tmp_path / "report.md")
    assert "| 1 | first | confirmed |\n| 2 | second | not settled |" in (tmp_path / "report.md").read_text()
