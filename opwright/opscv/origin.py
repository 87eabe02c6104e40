"""What an import leaves under upstream/, so that an export can tell what has changed since.

upstream/<op type>/files/ is the operator's directory as it was, op.yaml is what the import made of it, and
origin.json says where the directory was and which file of the project each of its files became.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from opwright import files
from opwright.errors import Error
from opwright.opscv import layout

FOLDER = "upstream"
_VERSION = 1


@dataclass(frozen=True)
class Origin:
    location: str  # in its checkout, such as image/foo_bar
    copied: Mapping[str, str]  # a file of the project -> the same file in the operator's directory
    directory: Path
    spec: Path


def save(op_dir: Path, project_root: Path, op_type: str, copied: Mapping[str, str]) -> None:
    """Call it once the project's op.yaml is written."""
    folder = project_root / FOLDER / op_type
    manifest = {"version": _VERSION, "location": layout.location(op_dir), "copied": dict(sorted(copied.items()))}
    contents: dict[Path, str | bytes] = {folder / "files" / n: data for n, data in layout.read_tree(op_dir).items()}
    contents[folder / "op.yaml"] = (project_root / "op.yaml").read_bytes()
    contents[folder / "origin.json"] = json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"
    files.write_all(contents)


def load(project_root: Path, op_type: str) -> Origin | None:
    """None for an operator that was not imported."""
    folder = project_root / FOLDER / op_type
    path = folder / "origin.json"
    if not path.exists():
        return None
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] != _VERSION:
            raise Error(f"{path} has version {manifest['version']}, and this opwright reads {_VERSION}: upgrade it")
        origin = Origin(manifest["location"], dict(manifest["copied"]), folder / "files", folder / "op.yaml")
        names = [PurePosixPath(name) for name in (origin.location, *origin.copied, *origin.copied.values())]
    except (ValueError, KeyError, TypeError) as error:
        raise Error(f"{path} is damaged ({error}); restore it, or import the operator again") from None
    if any(name.is_absolute() or ".." in name.parts for name in names):
        raise Error(f"{path} names a path outside its folder; restore it, or import the operator again")
    return origin
