"""This project on the cann backend, with a fake toolkit whose runtime libraries are the simulator's."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from opwright import Error, spec
from opwright.build import simulator, tools
from opwright.run import Options, Runner, SimulatorOnly, run_example

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def on_board(toolkit, tmp_path, monkeypatch):
    """A copy of the project, on a machine with an A2."""
    operators = Runner(ROOT, "ascend910b", "sim").libraries().for_aclnn()
    (tmp_path / "empty.cpp").write_text("")
    link = [*tools.compiler().command, "-shared", tmp_path / "empty.cpp", "-Wl,--no-as-needed", *operators]
    paths = [f"-Wl,-rpath,{path.parent}" for path in operators]
    subprocess.run([*link, *paths, "-o", toolkit / "libcust_opapi.so"], check=True)
    for name in ("libascendcl.so", "libnnopbase.so"):
        (toolkit / "lib64" / name).unlink()
        (toolkit / "lib64" / name).symlink_to(simulator.library())
    (toolkit / "include").symlink_to(simulator.INCLUDE)
    monkeypatch.setenv("OPWRIGHT_SOC", "Ascend910B3")
    for folder in ("op_api", "op_host", "op_kernel", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / "copy" / folder)
    for name in ("op.yaml", "CMakeLists.txt"):
        shutil.copy(ROOT / name, tmp_path / "copy")
    return spec.load(tmp_path / "copy")


def test_aclnn_and_the_examples_run_from_the_installed_package(on_board):
    x, y = np.array([[[7, 200]]], np.uint8), np.zeros((1, 1, 4), np.uint8)
    with Runner(on_board, "ascend910b") as device:
        assert device.backend == "cann"
        result = device.aclnn("aclnnUpsampleNearestExact1d", x, [4], 0.0, y, options=Options(measure=2), check=True)
        assert y.tolist() == [[[7, 7, 200, 200]]]
        assert len(result.measured_us) == 2 and not result.launches
        with pytest.raises(SimulatorOnly):
            device.infer("UpsampleNearest", [x], {"output_size": [4]})
    assert run_example(on_board, "test_aclnn_upsample_nearest_exact2d_uint8")
    with pytest.raises(Error, match="Ascend910B3, which cannot run ascend910_93's kernels"):
        Runner(on_board, "ascend910_93").libraries()
