"""Case tables of several projects in one process."""

from opwright.cases.loading import load_table
from opwright.scaffold import projects


def test_each_project_gets_its_own_reference(tmp_path):
    for root in (tmp_path / "first", tmp_path / "second"):
        projects.new(root, "Twin")
        compute = load_table(root, "twin", "kernel").reference.__globals__["compute"]
        assert compute.__code__.co_filename == str(root / "reference/twin.py")
