"""`invoke bench` and `invoke profile`, from the command line to the simulator and back."""

import dataclasses
import json
import re
import shutil

import invoke
import numpy as np
import pytest

from opwright.run import KernelFault, LaunchResult
from opwright.tasks import collect
from upsample import calls, reference
from upsample.bench import cases, data
from upsample.bench.measure import Bench
from upsample.bench.peer import PeerRunner

PLANES = {"name": "planes", "mode": "nearest-exact", "dtype": "float16", "shape": [2, 3, 40, 50], "size": [20, 150]}
BLEND = {"name": "blend", "mode": "bilinear", "dtype": "float32", "shape": [1, 2, 9, 11], "size": [20, 30]}


@pytest.fixture
def run(capsys):
    def call(*words):
        status = 0
        try:
            invoke.Program(namespace=collect("upsample.tasks")).run(["invoke", *map(str, words)])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out, err

    return call


@pytest.fixture
def listed(tmp_path):
    def write(*rows):
        path = tmp_path / "用例 1.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return write


def test_bench_times_each_case_cold_and_hot(run, listed, tmp_path):
    out = tmp_path / "结果 1.json"
    status, text, _ = run("bench", "--cases", listed(PLANES, PLANES | {"dtype": "uint8"}, BLEND), "--json", out)
    assert status == 0
    assert "Modelled times for Ascend910B1" in text
    assert "uint8 / float16, hot" in text
    rows = json.loads(out.read_text())
    assert [row["memory"] for row in rows] == ["cold", "hot"] * 3
    assert rows[0]["floor_us"] == pytest.approx(3.4 + 6 * (20 * 50 + 20 * 150) * 2 / 1.49e6)
    assert all(cold["us"] > hot["us"] > 1 for cold, hot in zip(rows[::2], rows[1::2], strict=True))
    assert all(0 < row["tiling_us"] < 1e5 and row["costs"] == "default" for row in rows)


def test_harsh_costs_change_the_time_and_not_the_plan(run, listed, tmp_path):
    rows = {}
    for costs in ("default", "harsh"):
        _, text, _ = run("bench", "--cases", listed(PLANES), "--costs", costs, "--json", tmp_path / "out.json")
        assert ("with the harsh costs" in text) == (costs == "harsh")
        rows[costs] = json.loads((tmp_path / "out.json").read_text())[0]
    assert rows["harsh"]["us"] > 1.1 * rows["default"]["us"]
    assert all(rows["harsh"][key] == rows["default"][key] for key in ("tiling_key", "blocks", "floor_us"))


def test_an_operators_own_calls_can_be_listed_and_saved(run, listed, tmp_path):
    x = {"shape": [1, 8, 8, 16], "dtype": "float16", "format": "NHWC"}
    call = {"name": "mine", "inputs": [x], "attrs": {"output_size": [16, 16]}}
    saved, out = tmp_path / "saved.jsonl", tmp_path / "out.json"
    status, _, errors = run("bench", "--op", "UpsampleNearest", "--cases", listed(call), "--save-cases", saved)
    assert status == 0, errors
    assert json.loads(saved.read_text())["outputs"] == [x | {"shape": [1, 16, 16, 16]}]
    assert run("bench", "--op", "UpsampleNearest", "--cases", saved, "--json", out)[0] == 0
    row = json.loads(out.read_text())[0]
    assert (row["checked"], row["floor_us"]) == (True, pytest.approx(3.4 + (2048 + 8192) / 1.49e6))


def test_a_sweep_on_a_40_core_chip_can_be_saved(run, tmp_path):
    saved, out = tmp_path / "sweep.jsonl", tmp_path / "out.json"
    options = ["--elements", 20_000, "--dtype", "uint8", "--soc", "Ascend910B3", "--save-cases", saved, "--json", out]
    assert run("bench", "--sweep", 3, *options)[0] == 0
    rows = json.loads(out.read_text())[::2]
    assert [row["name"] for row in rows] == [case.name for case in cases.load(saved)]
    assert all(row["chip"] == "Ascend910B3" and 3 < row["floor_us"] < 3.1 for row in rows)


def test_a_refused_case_fails_the_run_but_not_the_other_cases(run, listed):
    status, text, errors = run("bench", "--cases", listed(BLEND | {"dtype": "uint8"}, PLANES))
    assert status == 1
    assert re.search(r"blend .*FAILED.*\n.*planes .* ok", text)
    assert re.search(r"1 of 2 cases failed\nblend .*161002", errors)


def test_a_key_can_be_forced(run, listed, tmp_path):
    for key in (1000, 1003, 1005):
        assert run("bench", "--cases", listed(PLANES), "--key", key, "--json", tmp_path / "out.json")[0] == 0
        assert {row["tiling_key"] for row in json.loads((tmp_path / "out.json").read_text())} == {key}
    status, _, errors = run("profile", "--cases", listed(PLANES), "--key", 1004, "--trace", tmp_path / "trace.json")
    assert status == 1
    assert "No tiling with FORCED_TILING_KEY=1004 fits this shape" in errors


def test_a_wrong_result_fails_the_run(run, listed, monkeypatch):
    right = reference.resize
    monkeypatch.setattr(reference, "resize", lambda x, request: np.roll(right(x, request), 1))
    status, _, errors = run("bench", "--cases", listed(PLANES))
    assert status == 1
    assert "values are wrong" in errors


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bench --soc ascend310p", "ascend310p has no modelled time"),
        ("bench --backend npu", "unknown backend"),
        ("bench --costs hrash", "did you mean 'harsh'"),
        ("bench --op UpsampleNearest --mode nearest", "belong to resizes"),
        ("bench --sweep many", "--sweep must hold whole numbers"),
        ("bench --sweep 0", "--sweep must be 1 or more"),
        ("bench --key fast", "--key must hold whole numbers"),
        ("bench --seed 3", "belong to --sweep"),
        ("bench --cases missing.jsonl", "cannot read missing.jsonl"),
        ("bench --cases a.jsonl --json a.jsonl", "named twice"),
        ("bench --against missing", "no such directory"),
        ("bench --against .. --name rgb", "has neither op_kernel/upsample_nearest.cpp"),
        ("profile --name 2x", "fits several cases"),
        ("profile --size 4,4", "need --shape"),
        ("profile --shape 1,1,4,4", "lacks size"),
    ],
)
def test_bad_options_are_named(run, words, message):
    status, _, errors = run(*words.split())
    assert (status, message in errors) == (1, True), errors


def test_profile_explains_a_case_and_writes_its_trace(run, tmp_path):
    trace = tmp_path / "轨迹 1.json"
    status, text, _ = run("profile", "--shape", "2,3,40,50", "--size", "20,150", "--trace", trace)
    assert status == 0
    assert re.search(r"tiling key \d+", text)
    assert re.search(r"written *\| *36,000 \| *36,000", text)
    assert re.search(r"read *\| *12,000 ", text)
    assert re.search(r"moves\.h:\d+ *\| MTE3 .*DataCopy.*DataCopy", text)
    events = json.loads(trace.read_text())["traceEvents"]
    assert sum(event["args"].get("bytes", 0) for event in events if event["ph"] == "X") >= 48_000


class Recording:
    """Stands in for a peer's runner: it runs this project's operator, and keeps or spoils what passes through."""

    def __init__(self, spoil=lambda result: result):
        self.spoil = spoil

    def launch(self, op_type, inputs, outputs, attrs, options):
        self.given = inputs[0]
        result = calls.connect("ascend910b", "sim").launch(op_type, inputs, outputs, attrs=attrs, options=options)
        return self.spoil(result)


def run_peer(device, fields=PLANES, transposes=True):
    case = cases.parse(fields)
    return PeerRunner(device, transposes).run(case, data.make_input(case))


def test_a_peer_gets_channels_last_and_pays_for_two_transposes():
    device = Recording()
    peer = run_peer(device)
    assert (peer.problem, device.given.format, device.given.data.shape) == ("", "NHWC", (2, 40, 50, 3))
    assert peer.us("cold") - peer.kernel_us["cold"] == pytest.approx(2 * 3.4 + 2 * (24_000 + 36_000) / 1.49e6)


@pytest.mark.parametrize(
    ("fields", "transposes", "extra"),
    [
        (PLANES, False, False),
        (PLANES | {"format": "NHWC"}, True, False),
        (PLANES | {"shape": [2, 3, 40], "size": [90], "scales": [2.3]}, True, True),
        (PLANES | {"shape": [2, 3, 40], "size": [90], "mode": "nearest"}, False, False),
        (BLEND | {"align_corners": True}, True, False),
    ],
)
def test_a_right_peer_passes_in_every_layout(fields, transposes, extra):
    peer = run_peer(Recording(), fields, transposes)
    assert (peer.problem, peer.extra_us is not None) == ("", extra)


def test_a_peers_wrong_value_or_finding_stands_beside_its_time():
    def blank(result):
        return LaunchResult((np.zeros_like(result.outputs[0]),), result.tiling, result.report)

    def fault(result):
        finding = {"rule": "race", "file": "/peer/kernel.h", "line": 7, "message": "V reads early"}
        raise KernelFault("a long report", result.report | {"findings": [finding]})

    wrong, racy = run_peer(Recording(blank)), run_peer(Recording(fault))
    assert "values are wrong" in wrong.problem
    assert racy.problem == "race at kernel.h:7: V reads early"
    assert wrong.us("cold") == racy.us("cold") > 0


def test_a_boards_median_stands_beside_the_modelled_time():
    simulator = calls.connect("ascend910b", "sim")

    class Board:
        project, soc = simulator.project, simulator.soc

        def aclnn(self, *arguments, options, check):
            times = tuple(float(n * n) for n in range(options.measure))
            return dataclasses.replace(simulator.aclnn(*arguments, check=check), launches=(), measured_us=times)

    result = Bench(simulator, Board()).run(cases.parse(PLANES))
    assert (result.problem, result.measured_us) == ("", (81 + 100) / 2)
    assert result.timing.us["cold"] < 20


@pytest.mark.slow
def test_this_project_as_its_own_peer_takes_the_same_time(run, listed, tmp_path):
    peer, out = tmp_path / "旧 version", tmp_path / "out.json"
    for folder in ("op_host", "op_kernel"):
        shutil.copytree(calls.PROJECT / folder, peer / folder, ignore=shutil.ignore_patterns("*bilinear*"))
    status, _, errors = run(
        "bench", "--cases", listed(PLANES, BLEND), "--against", peer, "--peer-direct", "--json", out
    )
    assert status == 0, errors
    nearest, _, bilinear, _ = json.loads(out.read_text())
    assert nearest["peer"]["us"] == pytest.approx(nearest["us"], rel=0.02)
    assert 0.2 < nearest["peer"]["tiling_us"] / nearest["tiling_us"] < 5
    assert (nearest["peer"]["problem"], "peer" in bilinear) == (None, False)
