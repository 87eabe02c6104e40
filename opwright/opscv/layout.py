"""Where things are in a checkout of ops-cv."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from opwright import files, textfile

_NOT_OPERATORS = {"build", "build_out", "scripts", "tests", "third_party", "upstream"}
_LITTER = {".git", "__pycache__", ".DS_Store"}


def definitions(path: Path) -> list[Path]:
    """The AI Core OpDef files of one operator's directory, or of all operators under `path`."""
    found: list[Path] = []
    for folder, children, _ in os.walk(path):
        own = sorted(file for file in (Path(folder) / "op_host").glob("*_def.cpp") if not file.name.startswith("."))
        found += own
        children[:] = [] if own else sorted(c for c in children if c not in _NOT_OPERATORS and not c.startswith("."))
    return found


def host_place(name: str, stem: str) -> str:
    """Where ops-cv's build finds this file of op_host/. It compiles only what its patterns match, in two folders."""
    path = PurePosixPath(name)
    in_own_folder = path.parent.as_posix() == f"op_host/{stem}"
    if path.parts[0] != "op_host" or not (path.suffix == ".cpp" or (in_own_folder and path.suffix == ".h")):
        return name
    is_inference = "_infershape" in path.stem or path.stem == "infershape"
    folder = "op_host/arch35" if "arch35" in path.parts and not is_inference else "op_host"
    if re.search(r"_tiling|_infershape|_def$", path.stem):
        return f"{folder}/{path.name}"
    rest = path.stem.removeprefix(f"{stem}_")
    return f"{folder}/{stem}_{rest if is_inference or rest.startswith('tiling') else f'tiling_{rest}'}{path.suffix}"


def read_tree(folder: Path) -> dict[str, bytes]:
    paths = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    paths = (path for path in paths if not files.is_leftover(path))
    return {path.as_posix(): (folder / path).read_bytes() for path in paths if not _LITTER & set(path.parts)}


def decode(data: bytes) -> str:
    """Text that `encode` turns back into the same bytes, whatever they are."""
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def editable(text: str) -> tuple[str, Callable[[str], str]]:
    """For what `decode` gave: the page as its author sees it, and the way back into its own encoding."""
    encoding = textfile.encoding_of(encode(text), gbk=True) or "utf-8"
    readable = encode(text).decode(encoding, "surrogateescape")
    return readable, lambda edited: decode(edited.encode(encoding, "surrogateescape"))


def read_text(path: Path) -> str:
    """For reading only. A checkout's files are other people's, so a stray byte in one does not stop the work."""
    data = path.read_bytes()
    return data.decode(textfile.encoding_of(data, gbk=True) or "utf-8", "replace").lstrip("\ufeff")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
