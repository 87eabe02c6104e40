"""Compares generated text with the files on disk, and writes the difference."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from opwright import files
from opwright.gen import config
from opwright.gen.definition import definition
from opwright.gen.pages import docs
from opwright.gen.support import support_header
from opwright.gen.text import BANNER
from opwright.spec import sources as paths
from opwright.spec.model import Operator, Project


@dataclass(frozen=True)
class Stale:
    """A file that op.yaml would change. `path` is relative to the project, and no `text` means it goes."""

    path: Path
    state: str  # "missing", "out of date" or "no longer generated"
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
    return {path: text for operator in project.operators for path, text in operator_sources(operator).items()}


def stale_sources(project: Project) -> list[Stale]:
    texts = sources(project)
    orphans = [Stale(path, "no longer generated") for path in _generated_on_disk(project.root) if path not in texts]
    return _differences(project.root, texts) + orphans


def stale_docs(project: Project) -> list[Stale]:
    return _differences(project.root, docs(project))


def write_sources(project: Project) -> list[Stale]:
    """Bring the generated sources up to date, all or none, and return what was not."""
    return _apply(project.root, stale_sources(project))


def write_docs(project: Project) -> list[Stale]:
    return _apply(project.root, stale_docs(project))


def _differences(root: Path, texts: Mapping[Path, str]) -> list[Stale]:
    stale = []
    for path, text in texts.items():
        if not (root / path).is_file():
            stale.append(Stale(path, "missing", text))
        # A checkout that git gave CRLF line ends is not out of date.
        elif (root / path).read_bytes().replace(b"\r\n", b"\n") != text.encode().replace(b"\r\n", b"\n"):
            stale.append(Stale(path, "out of date", text))
    return stale


def _generated_on_disk(root: Path) -> list[Path]:
    """C++ is known by its banner. JSON can carry none, so config/ is known by its file names."""
    code = [*root.glob("op_host/*_def.cpp"), *root.glob("op_api/*_support.h")]
    found = [path for path in code if path.is_file() and BANNER.encode() in path.read_bytes().partition(b"\n")[0]]
    found += [*root.glob("config/*/*_binary.json"), *root.glob("config/*/*_simplified_key.ini")]
    return sorted(path.relative_to(root) for path in found if path.is_file())


def _apply(root: Path, stale: list[Stale]) -> list[Stale]:
    removed = [root / entry.path for entry in stale if entry.text is None]
    files.write_all({root / entry.path: entry.text for entry in stale if entry.text is not None}, removed)
    for path in removed:
        with contextlib.suppress(OSError):  # Only a folder that is now empty goes.
            path.parent.rmdir()
    return stale
