"""The judges of the board report's claims, on made-up measurements and a made-up NPU."""

import sys
import types
from pathlib import Path

import pytest

from opwright.bench.results import Result, Timing
from opwright.board import Outcome
from upsample import board, torch_npu_check

CONFIRMED, REFUTED, OPEN = Outcome


def result(measured, dtype="float16", cold=100.0, group="nearest", name="frame"):
    """Its floor is 90 us, and it is modelled at half of `cold` when hot."""
    report = {"chip": {"launch_us": 10.0, "bytes_per_us": {"cold": 1.0}}}
    return Result(name, dtype, group, 80, Timing({"cold": cold, "hot": cold / 2}, report), measured_us=measured)


@pytest.mark.parametrize(("us", "outcome"), [(37, REFUTED), (38, CONFIRMED), (125, CONFIRMED), (126, REFUTED)])
def test_the_model_may_be_a_quarter_off_either_end_of_its_range(us, outcome):
    assert board.judge_model([result(us)]).outcome is outcome


@pytest.mark.parametrize(("us", "outcome"), [(104, CONFIRMED), (106, REFUTED)])
def test_uint8_is_held_against_the_same_cases_float16(us, outcome):
    results = [result(us, "uint8"), result(100), result(50, name="other"), result(50, group="bilinear")]
    assert board.judge_uint8(results).outcome is outcome


@pytest.mark.parametrize(("group", "outcome"), [("nearest", REFUTED), ("bilinear", CONFIRMED)])
def test_each_operator_has_its_share_of_the_floor(group, outcome):
    assert board.judge_floor([result(120, group=group)]).outcome is outcome


def test_a_case_served_from_l2_does_not_make_up_for_a_slow_one():
    assert board.judge_floor([result(9), result(180)]).outcome is REFUTED


@pytest.mark.parametrize("judge", [board.judge_model, board.judge_uint8, board.judge_floor])
def test_short_or_unmeasured_cases_settle_nothing(judge):
    assert judge([result(500, cold=19), result(900, "uint8", cold=19), result(None)]).outcome is OPEN


def test_the_torch_check_wants_right_results_from_our_library(monkeypatch, tmp_path):
    torch = pytest.importorskip("torch")
    monkeypatch.setitem(sys.modules, "torch_npu", types.ModuleType("torch_npu"))
    move, error = torch.Tensor.to, 0
    monkeypatch.setattr(torch.Tensor, "to", lambda x, where: x + error if where == "npu" else move(x, where))
    loaded = str(next(Path(torch.__file__).parent.glob("_C.*.so")))
    assert torch_npu_check.check(loaded, "nearest-exact:uint8", "bilinear:float32")
    assert not torch_npu_check.check(str(tmp_path / "libcust_opapi.so"), "nearest-exact:uint8")
    error = 1e-4
    assert not torch_npu_check.check(loaded, "bilinear:float32")
