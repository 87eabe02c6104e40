"""Compares generated text with the files on disk, and writes the difference."""

from __future__ import annotations

import contextlib
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from opwright import files
from opwright.errors import Error
from opwright.gen import config, costs, headers
from opwright.gen.definition import definition
from opwright.gen.pages import docs
from opwright.gen.support import support_header
from opwright.gen.text import BANNER
from opwright.spec import sources as paths
from opwright.spec.model import Operator, Project

# A generated file may have been edited in spite of its banner, so each that is replaced or removed is copied here.
_COPIES = Path("build", "replaced")
_NOT_OURS = "not written by opwright"


@dataclass(frozen=True)
class Stale:
    """A file that op.yaml would change. `path` is relative to the project, and no `text` means it goes."""

    path: Path
    state: str  # "missing", "out of date", "not written by opwright" or "no longer generated"
    text: str | None = None


def operator_sources(operator: Operator) -> dict[Path, str]:
    """The operator's generated files, by their paths in a project."""
    texts = {paths.definition_path(operator): definition(operator)}
    if operator.interfaces:
        texts[paths.support_header_path(operator)] = support_header(operator)
    for support in operator.socs:
        if support.binaries is not None:
            texts[paths.binary_json_path(operator, support.soc)] = config.binary_json(operator, support)
        if support.simplified_key is not None:
            texts[paths.simplified_key_path(operator, support.soc)] = config.simplified_key(operator, support)
    return texts


def sources(project: Project) -> dict[Path, str]:
    parts = (operator_sources(operator) | headers.requested(project.root, operator) for operator in project.operators)
    return {path: text for part in parts for path, text in part.items()} | costs.requested(project.root)


def stale_sources(project: Project) -> list[Stale]:
    texts = sources(project)
    orphans = [Stale(path, "no longer generated") for path in _generated_on_disk(project.root) if path not in texts]
    differing = [
        entry if entry.state == "missing" or _is_ours(project.root / entry.path) else replace(entry, state=_NOT_OURS)
        for entry in _differences(project.root, texts)
    ]
    return differing + orphans


def stale_docs(project: Project) -> list[Stale]:
    return _differences(project.root, docs(project))


def write_sources(project: Project) -> list[Stale]:
    """Bring the generated sources up to date, all or none, and return what was not."""
    stale = stale_sources(project)
    if foreign := [str(project.root / entry.path) for entry in stale if entry.state == _NOT_OURS]:
        raise Error(
            f"op.yaml generates {', '.join(foreign)}, but opwright did not write what is there, so nothing was changed."
            " Put what it declares in op.yaml (`opwright import` does that for a whole operator), and move it away"
        )
    old = {entry.path: (project.root / entry.path).read_bytes() for entry in stale if entry.state != "missing"}
    copies = {_COPIES / f"{path}.{hashlib.sha256(data).hexdigest()[:8]}": data for path, data in old.items()}
    return _apply(project.root, stale, copies)


def write_docs(project: Project) -> list[Stale]:
    return _apply(project.root, stale_docs(project), {})


def _differences(root: Path, texts: Mapping[Path, str]) -> list[Stale]:
    stale = []
    for path, text in texts.items():
        if not (root / path).is_file():
            stale.append(Stale(path, "missing", text))
        # A checkout that git gave CRLF line ends is not out of date.
        elif (root / path).read_bytes().replace(b"\r\n", b"\n") != text.encode().replace(b"\r\n", b"\n"):
            stale.append(Stale(path, "out of date", text))
    return stale


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace") if path.is_file() else ""


def _is_ours(path: Path) -> bool:
    """For a file that op.yaml generates. An empty one has nothing to lose."""
    text = _text(path)
    return not text.strip() or (config.has_our_layout(text) if path.suffix == ".json" else BANNER in text)


def _generated_on_disk(root: Path) -> list[Path]:
    """op.yaml may make no claim to these, so JSON needs more proof than its layout: its names, or its ini's banner."""
    patterns = ("op_host/*_def.cpp", "op_api/*.h", "config/*/*_simplified_key.ini")
    listed = (path for pattern in patterns for path in root.glob(pattern) if not files.is_leftover(path))
    found = [path for path in listed if BANNER in _text(path).partition("\n")[0]]
    for path in root.glob("config/*/*_binary.json"):
        text, ini = _text(path), path.with_name(f"{path.name.removesuffix('_binary.json')}_simplified_key.ini")
        if config.has_our_layout(text) and (ini in found or config.has_derived_names(text)):
            found.append(path)
    return sorted(path.relative_to(root) for path in found)


def _apply(root: Path, stale: list[Stale], copies: Mapping[Path, bytes]) -> list[Stale]:
    texts = {entry.path: entry.text for entry in stale if entry.text is not None}
    removed = [root / entry.path for entry in stale if entry.text is None]
    files.write_all({root / path: data for part in (copies, texts) for path, data in part.items()}, removed)
    for path in removed:
        with contextlib.suppress(OSError):  # Only a folder that is now empty goes.
            path.parent.rmdir()
    return stale
