"""Atomic writes."""

from pathlib import Path

import pytest

from opwright import Error, files


def snapshot(root):
    return {path: path.read_bytes() if path.is_file() else None for path in root.rglob("*")}


def test_writes_and_removes_and_reports_only_changes(tmp_path):
    same, old, new = tmp_path / "same", tmp_path / "old", tmp_path / "新 目录" / "new"
    same.write_text("a")
    old.write_text("b")
    assert files.write_all({same: "a", new: "中\r\n"}, remove=[old, tmp_path / "absent"]) == [new, old]
    assert snapshot(tmp_path) == {same: b"a", new.parent: None, new: "中\r\n".encode()}


def test_an_unwritable_target_changes_nothing(tmp_path):
    (tmp_path / "a").write_text("old")
    (tmp_path / "folder").mkdir()
    before = snapshot(tmp_path)
    with pytest.raises(Error, match=r"cannot write .*folder: it is not a regular file"):
        files.write_all({tmp_path / "a": "new", tmp_path / "deep" / "b": "new", tmp_path / "folder": "new"})
    assert snapshot(tmp_path) == before


def test_a_file_in_the_place_of_a_folder_is_named(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(Error, match=r"cannot write .*a/b"):
        files.write(tmp_path / "a" / "b", "new")


def test_a_failure_half_way_through_the_swap_is_undone(tmp_path, monkeypatch):
    (tmp_path / "a").write_text("old")
    before = snapshot(tmp_path)
    replace = Path.replace

    def fail_on_c(self, target):
        if target.name == "c":
            raise OSError(28, "No space left on device")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", fail_on_c)
    with pytest.raises(Error, match="No space left"):
        files.write_all({tmp_path / name: "new" for name in "abc"})
    assert snapshot(tmp_path) == before


def test_a_link_and_the_file_mode_survive(tmp_path):
    script, link = tmp_path / "run.sh", tmp_path / "link"
    script.write_text("old")
    script.chmod(0o755)
    link.symlink_to(script)
    files.write(link, "new")
    assert (link.is_symlink(), script.read_text(), script.stat().st_mode & 0o777) == (True, "new", 0o755)


def test_an_interrupted_block_keeps_the_old_file(tmp_path):
    target = tmp_path / "out.png"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), files.replacing(target) as staged:
        staged.write_text("half")
        raise KeyboardInterrupt
    assert snapshot(tmp_path) == {target: b"old"}
