import shutil
from pathlib import Path

import pytest

from opwright.run import Runner

HERE = Path(__file__).parent


def _copy_probe(root):
    shutil.copytree(HERE / "probe", root)
    shutil.copy(HERE.parents[2] / "CMakeLists.txt", root)
    return root


@pytest.fixture(scope="session")
def probe_root(tmp_path_factory):
    """Built once, in a folder whose name a shell, CMake or a linker could misread."""
    return _copy_probe(tmp_path_factory.mktemp("probe") / "算子 a,b 'c' $HOME #1 [d] (e) &")


@pytest.fixture(scope="session")
def probe(probe_root):
    with Runner(probe_root, "ascend910b", "sim") as runner:
        yield runner


@pytest.fixture
def fresh_root(tmp_path):
    """A copy that a test may change."""
    return _copy_probe(tmp_path / "project")
