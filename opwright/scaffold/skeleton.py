"""What every project has, and where opwright's own project files are, installed or not."""

from __future__ import annotations

import json
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import Any

from opwright import __version__
from opwright.errors import Error
from opwright.gen.pages import empty_part
from opwright.gen.text import render
from opwright.spec import Project
from opwright.spec.shape import SCHEMA

Files = dict[Path, str | bytes]

_HERE = Path(__file__).resolve().parent
_TEMPLATES = _HERE / "templates"
# Files of opwright's own project that suit any project as they are.
_SHARED = (".clang-format", "CMakeLists.txt", "tests/ut/conftest.py")
_SCHEMA_LINE = "# yaml-language-server: $schema="


def home() -> Path:
    """opwright's own project: the part of it that the wheel carries, or else the checkout."""
    for folder in (_HERE / "home", _HERE.parents[1]):
        if (folder / "op.yaml").is_file():
            return folder
    raise Error("this installation of opwright lacks its project files; install it again")


def from_home(paths: Iterable[str | Path]) -> Files:
    return {Path(path): (home() / path).read_bytes() for path in paths}


def render_folder(name: str, stem: str = "", /, **values: Any) -> dict[Path, str]:
    """Each template of templates/<name>, under its path with `stem` for OP and a dot for DOT."""
    templates = sorted(path.relative_to(_TEMPLATES / name) for path in (_TEMPLATES / name).rglob("*.j2"))
    return {
        path.with_name(path.stem.replace("DOT", ".").replace("OP", stem)): render(
            f"{name}/{path.as_posix()}", _TEMPLATES, **values
        )
        for path in templates
    }


def project_files(project: Project, op_yaml: str, extra_files: Iterable[tuple[str, str]]) -> Files:
    """`extra_files` are further rows for the README's table of files."""
    values = {"project": project, "extra_files": extra_files, "part": empty_part}
    lines = [line for line in op_yaml.splitlines(keepends=True) if not line.startswith("#")]
    head = f"{_SCHEMA_LINE}{SCHEMA.name}\n# After an edit, run `invoke gen docs`.\n"
    return {
        **render_folder("project", requirement=_requirement(), **values),
        **from_home(_SHARED),
        Path(SCHEMA.name): SCHEMA.read_bytes(),
        Path("op.yaml"): head + "".join(lines),
    }


def _requirement() -> str:
    """Names the place that this opwright came from, so that pip takes no other package of the same name."""
    if home() == _HERE.parents[1]:
        return f"opwright @ {home().as_uri()}"
    try:
        origin = json.loads(metadata.distribution("opwright").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if vcs := origin.get("vcs_info"):
        return f"opwright @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"opwright @ {origin['url']}" if "url" in origin else f"opwright=={__version__}"
