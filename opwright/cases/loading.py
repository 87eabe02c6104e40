"""Finds an operator's case tables in a project."""

from __future__ import annotations

import runpy
import sys
import traceback
from pathlib import Path

from opwright.cases.model import Table
from opwright.errors import Error

FOLDER = Path("tests", "ut", "cases")
_KINDS = ("tiling", "aclnn", "kernel")


def load_tables(root: Path) -> list[Table]:
    """Every table of the project."""
    names = (path.stem.rpartition("_") for path in sorted((root / FOLDER).glob("*_*.py")))
    return [table for stem, _, kind in names if kind in _KINDS and (table := load_table(root, stem, kind))]


def load_table(root: Path, stem: str, kind: str) -> Table | None:
    """`kind` is tiling, aclnn or kernel. The file is run with the imports that pytest gives it."""
    path = root / FOLDER / f"{stem}_{kind}.py"
    if not path.is_file():
        return None
    _forget_other_references(root)
    search_path, modules = list(sys.path), set(sys.modules)
    sys.path[:0] = [str(folder) for folder in (root, path.parents[1])]
    try:
        table = runpy.run_path(str(path), run_name=f"cases.{path.stem}").get("TABLE")
    except Exception as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        raise Error(f"{path}{f':{lines[-1]}' if lines else ''}: {type(error).__name__}: {error}") from error
    finally:
        sys.path[:] = search_path
        # A table may import another, whose name the next project has too.
        for name in [name for name in sys.modules.keys() - modules if name.partition(".")[0] == FOLDER.name]:
            del sys.modules[name]
    if not isinstance(table, Table):
        raise Error(f"{path} must define TABLE = opwright.cases.Table(...)")
    return table


def _forget_other_references(root: Path) -> None:
    """Each project has a package `reference`, and Python would hand it that of the project before."""
    loaded = {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "reference"}
    files = filter(None, (getattr(module, "__file__", None) for module in loaded.values()))
    if not all(Path(file).resolve().is_relative_to(root.resolve()) for file in files):
        for name in loaded:
            del sys.modules[name]
