import shutil
import subprocess

import pytest
from cann_fakes import PARTS, make_project, make_toolkit

from opwright.build import cache, tools
from opwright.build.cann import toolkit as discovery


@pytest.fixture(scope="session")
def fake_acl(tmp_path_factory):
    library = tmp_path_factory.mktemp("acl") / "acl.so"
    subprocess.run([*tools.compiler().command, "-shared", "-fPIC", PARTS / "acl.cpp", "-o", library], check=True)
    return library


@pytest.fixture
def no_toolkit(monkeypatch, tmp_path):
    """A machine on which the usual places are empty, even if this one has CANN."""
    monkeypatch.delenv("ASCEND_HOME_PATH", raising=False)
    monkeypatch.setenv(cache.VARIABLE, str(cache.root()))  # A new home would build the simulator again.
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr(discovery, "USUAL_PLACES", tuple(p for p in discovery.USUAL_PLACES if p.startswith("~")))


@pytest.fixture
def toolkit(monkeypatch, tmp_path, fake_acl):
    root = make_toolkit(tmp_path / "cann")
    for name in ("lib64/libascendcl.so", "lib64/libnnopbase.so", "lib64/libopapi_math.so", "libcust_opapi.so"):
        shutil.copy(fake_acl, root / name)
    monkeypatch.setenv("ASCEND_HOME_PATH", str(root))
    return root


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path / "我的 project")
