"""One edit of op.yaml, and no other, changes what the built operator accepts."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opwright import run
from opwright.run import Desc

ROOT = Path(__file__).parents[2]
A3 = "ascend910_93: {dtypes: [float32, float16, bfloat16, uint8]"

pytestmark = pytest.mark.slow


def invoke(project, *words):
    command = [sys.executable, "-m", "invoke", *words]
    return subprocess.run(command, cwd=project, text=True, capture_output=True, check=False)


def test_swapping_uint8_for_a_dtype_without_a_kernel_on_one_soc(tmp_path):
    project = tmp_path / "我的 project"
    shutil.copytree(ROOT, project, ignore=shutil.ignore_patterns(".*", "build", "dist", "opwright", "__pycache__"))
    (project / "opwright").symlink_to(ROOT / "opwright")
    text = (project / "op.yaml").read_text(encoding="utf-8")
    assert A3 in text
    (project / "op.yaml").write_text(text.replace(A3, A3.replace("uint8", "int64")), encoding="utf-8")

    stale = "".join(
        result.stdout + result.stderr for result in (invoke(project, t, "--check") for t in ("gen", "docs"))
    )
    for name in ("nearest_def.cpp", "ascend910_93/upsample_nearest_binary.json", "nearest_support.h", "README.md"):
        assert name in stale
    for name in ("UpsampleNearest.md", "Exact1d.md", "Exact2d.md"):
        assert name in stale
    assert "ascend910b/" not in stale and "ilinear" not in stale

    tests = invoke(
        project, "ut", "--backend=sim", "--soc", "ascend910_93", "--pytest=-x -k test_every_declared_dtype_and_format"
    )
    assert tests.returncode == 1 and "int64" in tests.stdout, tests.stdout + tests.stderr

    arguments = (Desc((1, 1, 2), "uint8"), [4], 0.0, Desc((1, 1, 4), "uint8"))
    for soc, status in (("ascend910_93", 161002), ("ascend910b", 0)):
        with run.Runner(project, soc, "sim") as device:
            assert device.aclnn("aclnnUpsampleNearestExact1d", *arguments).status == status
