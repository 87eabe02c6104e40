"""Notices edits by file times, so that a build with nothing to do need not load op.yaml or its libraries."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from opwright import files
from opwright.build import cache, tools
from opwright.errors import Error

SOURCES = ("op.yaml", "CMakeLists.txt", "op_host", "op_kernel", "op_api")
_PACKAGE = Path(__file__).resolve().parents[1]


def stamps(root: Path, names: Collection[str] | None = None) -> dict[str, tuple[int, int]]:
    """The time and size of each file in `root`, or in these entries of it. It avoids pathlib, which is slower."""
    found = {}
    with contextlib.suppress(OSError), os.scandir(root) as top:
        pending = [entry for entry in top if names is None or entry.name in names]
        while pending:
            entry = pending.pop()
            if entry.name.startswith((".", "__pycache__")):
                continue
            if entry.is_dir():
                pending += os.scandir(entry.path)
            elif entry.is_file():
                status = entry.stat()
                found[entry.path] = status.st_mtime_ns, status.st_size
    return found


class Receipt:
    """Proof that a simulator build is still current. Make it before the build, so that an edit meanwhile voids it."""

    def __init__(self, root: Path, request: object) -> None:
        self._folder = root / "build" / "sim"
        self._file = self._folder / "receipt.json"
        self._request = request
        self._stamps = stamps(root, (*SOURCES, "config", "examples")) | stamps(_PACKAGE)

    def summary(self) -> str | None:
        """What `save` was given, if neither the targets' list nor, by Ninja's account, their inputs have changed."""
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError, Error):
            saved = json.loads(self._file.read_bytes())
            if saved["key"] == self._key(saved["toolkits"]):
                with cache.locked(self._folder):
                    plan = tools.run([tools.ninja(), "-C", self._folder, "-n", *saved["targets"]], "")
                return str(saved["summary"]) if "no work to do" in plan else None
        return None

    def save(self, targets: Sequence[str], toolkits: Sequence[str], summary: str) -> None:
        """`toolkits` are the places where an installation would change the default backend."""
        saved = {"key": self._key(toolkits), "targets": targets, "toolkits": toolkits, "summary": summary}
        files.write(self._file, json.dumps(saved))

    def _key(self, toolkits: Iterable[str]) -> str:
        machine = (sys.executable, tools.compiler(), cache.root(), os.environ.get("ASCEND_HOME_PATH"))
        installed = [Path(place).expanduser().exists() for place in toolkits]
        listing = (self._folder / "generated" / "targets.cmake").read_bytes()
        return cache.digest(self._request, sorted(self._stamps.items()), machine, installed, listing)
