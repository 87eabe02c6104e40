"""`opwright ut` on ATK lists, golden scripts and examples, and the record that an import gets from them."""

import json
import random
import shutil
from importlib.util import find_spec

import pytest

from opwright import cli, records, run, spec
from opwright.cases import data
from opwright.cases.model import AclnnCase, KernelCase, Wish, inputs_of
from opwright.opscv import ut
from opwright.opscv.ut import direct, golden, harness, launches
from opwright.opscv.ut.model import Options
from opwright.spec import origin
from tests.opwright.opscv import nudge_checkout as nudge
from tests.opwright.opscv.nudge_checkout import entry
from tests.opwright.opscv.shade_checkout import write

pytestmark = pytest.mark.slow
needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="ATK's executors need torch")
ENTRIES = [
    entry(0, [2, 8], 1.5),
    entry(1, [3, 8], nudge.WRONG),
    entry(2, [3, 8], nudge.OVERREADING),
    entry(3, [4, 9], 1),
    entry(4, [2**14, 8], 1),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return nudge.make(tmp_path_factory.mktemp("checkout"), ENTRIES)


def cases_of(folder, kind, **options):
    before = sorted(folder.parents[1].rglob("*"))
    chosen = Options(kinds=[kind], **options)
    (result,) = ut.run(ut.select(folder, chosen), chosen)
    assert sorted(folder.parents[1].rglob("*")) == before
    return {case.name: case for case in result.cases}


@needs_torch
def test_atk_cases_are_judged_by_values_findings_and_status(folder):
    cases = cases_of(folder, "atk")
    right, wrong, overreading, refused = cases.values()
    assert [case.status for case in cases.values()] == ["passed", "failed", "failed", "failed"]
    assert right.name == "aclnnNudge.0"
    assert wrong.cause.startswith("output 0: 0 of 24 elements match")
    assert "aclnnNudge(float32[3, 8] ND, 13.0, float32[3, 8] ND)" in wrong.detail
    assert overreading.only_findings and "nudger.cpp" in overreading.cause
    assert "failed with status" in refused.cause
    assert list(cases_of(folder, "atk", everything=True)) == [*cases, "aclnnNudge.4"]


def test_examples_run_unless_they_need_the_graph_engine(folder):
    cases = cases_of(folder, "example")
    assert cases["test_aclnn_right"].status == "passed"
    assert cases["test_aclnn_overreading"].status == "failed" and cases["test_aclnn_overreading"].only_findings
    assert (cases["test_geir_nudge"].status, "graph engine" in cases["test_geir_nudge"].cause) == ("skipped", True)


def test_a_golden_script_with_no_tests_gets_a_call_from_the_example(folder):
    assert {name: case.status for name, case in cases_of(folder, "golden").items()}["guess_0"] == "passed"


def test_a_golden_script_gets_the_calls_that_the_tiling_tests_make(folder):
    if not harness.is_available():
        pytest.skip(harness.NO_GTEST)
    write(folder, {"tests/ut/op_host/test_nudge_tiling.cpp": nudge.TILING_TEST})
    try:
        cases = cases_of(folder, "golden")
    finally:
        shutil.rmtree(folder / "tests/ut")
    statuses = {"right": "passed", "wrong": "failed", "right_grown_2": "passed", "wrong_grown_7": "failed"}
    assert {name: case.status for name, case in cases.items()} == statuses
    assert "Nudge(float32[7, 8] ND) with {'amount': 13.0}" in cases["wrong"].detail


def test_launches_need_no_reference_and_run_only_when_asked_for(folder):
    if not harness.is_available():
        pytest.skip(harness.NO_GTEST)
    tiling_test = nudge.TILING_TEST.replace(str(nudge.WRONG), str(nudge.OVERREADING))
    write(folder, {"tests/ut/op_host/test_nudge_tiling.cpp": tiling_test})
    try:
        cases = cases_of(folder, "launch")
        assert list(launches.run(ut.select(folder, Options())[0], Options())) == []
    finally:
        shutil.rmtree(folder / "tests/ut")
    assert {name: case.status for name, case in cases.items()} == {"right": "passed", "wrong": "failed"}
    assert "[gm-range]" in cases["wrong"].cause


def test_a_launch_infers_its_outputs_shape_where_no_dtype_is_inferred(tmp_path):
    if not harness.is_available():
        pytest.skip(harness.NO_GTEST)
    tiny = "{{{{1}, {1}}, ge::DT_FLOAT, ge::FORMAT_ND}}"
    files = {
        "op_host/nudge_infershape.cpp": nudge.SHAPE_INFERENCE,
        "tests/ut/op_host/test_nudge_tiling.cpp": nudge.TILING_TEST.replace("{x}, {x}", "{x}, " + tiny),
    }
    cases = cases_of(write(nudge.make(tmp_path, ENTRIES), files), "launch")
    assert {name: case.status for name, case in cases.items()} == {"right": "passed", "wrong": "passed"}


def test_a_golden_script_gets_large_calls_if_there_is_no_small_one(folder, monkeypatch):
    if not harness.is_available():
        pytest.skip(harness.NO_GTEST)
    monkeypatch.setattr(direct, "SMALL", 4)
    write(folder, {"tests/ut/op_host/test_nudge_tiling.cpp": nudge.TILING_TEST})
    try:
        cases = list(golden.run(ut.select(folder, Options())[0], Options()))
    finally:
        shutil.rmtree(folder / "tests/ut")
    assert {case.name: case.status for case in cases}.items() >= {"right": "passed", "wrong": "failed"}.items()


def test_a_folder_with_no_opdef_runs_on_a_soc_that_its_pages_tick(tmp_path):
    rows = "| <term>Atlas A2 训练系列产品/Atlas A2 推理系列产品</term> | × |\n"
    rows += "| <term>Ascend 950PR/Ascend 950DT</term> | √ |\n"
    write(
        tmp_path, {"image/bare/README.md": f"| 产品 | 是否支持 |\n| --- | --- |\n{rows}", "image/bare/op_api/a.h": ""}
    )
    assert direct.socs_of(ut.select(tmp_path, Options())[0], Options()) == ["ascend950"]


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("import no_such_flow", "skipped", "it needs the Python package no_such_flow, which is not installed"),
        ("def broken(:", "failed", "SyntaxError"),
    ],
)
def test_a_golden_script_that_cannot_be_imported(folder, line, status, cause):
    write(folder, {"tests/assets/golden.py": f"{line}\n{nudge.GOLDEN}"})
    try:
        (case,) = cases_of(folder, "golden").values()
    finally:
        write(folder, {"tests/assets/golden.py": nudge.GOLDEN})
    assert case.status == status and cause in case.cause


@needs_torch
def test_an_import_has_a_record_from_its_golden_script_or_else_its_list(folder, tmp_path):
    root = tmp_path / "project"
    assert cli.main(["import", str(folder), str(root)]) == 0
    project = spec.load(root)
    tests = origin.load(root, "Nudge").directory / "tests"
    wish = Wish("drawn", (31, 8), ("float32",) * 2, ("ND",) * 2, {}, 1000, "ascend910b")

    def check(kind):
        record = records.load_record(project, project.operators[0])
        drawn = record.draw(random.Random(0), wish)
        assert isinstance(drawn, kind) and inputs_of(drawn)[0].shape == (31, 8)
        for call in (drawn, record.listed("ascend910b")[0]):
            arrays = data.arrays_of(call)
            outputs = record.run(call, arrays, run.runner(project, backend="sim")).outputs
            assert not record.problem(call, arrays, outputs)
            assert record.problem(call, [arrays[0] + 1], outputs)

    check(KernelCase)
    (tests / "assets/golden.py").write_text("import no_such_flow")
    (tests.parent / nudge.LIST).write_text(json.dumps([entry(0, [2, 8], 1.5), entry(1, [5, 8], 2)]))
    check(AclnnCase)
    shutil.rmtree(tests / "st")
    record = records.load_record(project, project.operators[0])
    assert not record.has_reference and "no_such_flow" in record.lacking
