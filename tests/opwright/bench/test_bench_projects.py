"""`invoke bench` and `invoke profile` in a new project, and in one that was imported from it."""

import json
import re
import shutil

import invoke
import pytest

from opwright.cli import main
from opwright.tasks import collect

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    root = tmp_path_factory.mktemp("新 project")
    assert main(["new", str(root), "--op", "MyScale", "--soc", "ascend910b"]) == 0
    return root


@pytest.fixture
def run(capsys, monkeypatch):
    def call(root, *words):
        monkeypatch.chdir(root)
        capsys.readouterr()
        invoke.Program(namespace=collect()).run(["invoke", *map(str, words)])
        return capsys.readouterr().out

    return call


def cold_rows(path):
    return {(row["name"], row["dtype"]): row for row in json.loads(path.read_text())[::2]}


def test_a_tiling_that_ignores_a_forced_key_is_not_timed_as_that_key(run, new, capsys):
    with pytest.raises(SystemExit):
        run(new, "profile", "--key", 77)
    assert "does not read FORCED_TILING_KEY" in capsys.readouterr().err


def test_a_new_project_needs_no_argument(run, new, tmp_path):
    assert "MyScale float16:" in run(new, "bench", "--json", tmp_path / "out.json")
    row = cold_rows(tmp_path / "out.json")["row0_float32_1300003", "float32"]
    assert row["floor_us"] == pytest.approx(3.4 + 8 * 1_300_003 / 1.49e6)
    assert (row["checked"], "peer" in row, row["us"] > row["floor_us"], row["tiling_us"] > 0) == (
        True,
        False,
        True,
        True,
    )
    assert re.search(r"my_scale\.cpp:\d+ *\| MTE3", run(new, "profile"))
    assert json.loads((new / "build/trace.json").read_text())["traceEvents"]
    assert "float16 [64, 100] to float16 [64, 100]" in run(new, "profile", "--shape", "64,100", "--dtype", "fp16")
    assert "drawn_1 " in run(new, "bench", "--sweep", 2, "--elements", 5000)


def test_an_import_times_its_examples_against_what_was_imported(run, new, tmp_path):
    folder, root, out = tmp_path / "cv/image/my_scale", tmp_path / "imported", tmp_path / "out.json"
    for part in ("op_host", "op_kernel", "op_api", "examples"):
        shutil.copytree(new / part, folder / part)
    assert main(["import", str(folder), str(root)]) == 0
    shutil.rmtree(folder)
    kernel = root / "op_kernel/my_scale.cpp"
    scaling = "Muls(y, x, static_cast<T>(tiling_.scale), count);"
    kernel.write_text(kernel.read_text().replace(scaling, f"for (int i = 0; i < 50; ++i) {scaling}"))
    text = run(root, "bench", "--dtype", "float32", "--json", out)
    row = cold_rows(out)["aclnn_my_scale_large", "float32"]
    assert row["us"] > 1.5 * row["peer"]["us"]
    assert (row["checked"], row["peer"]["problem"], row["peer"]["tiling_us"] > 0) == (False, None, True)
    assert re.search(r"slower than the peer, cold: .*aclnn_my_scale_large float32", text)
    assert re.search(r"\| peer +\|", run(root, "profile", "--dtype", "float32"))
