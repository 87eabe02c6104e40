"""Refuses work that would not fit in memory, before the system kills a process for it."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path

from opwright.errors import Error

_ALWAYS_FITS = 64 << 20
_CGROUP = Path("/sys/fs/cgroup")


def require(size: int, subject: str) -> None:
    if size > _ALWAYS_FITS and size > (free := available()):
        raise Error(f"not enough memory: {subject} needs {size / 2**30:,.1f} GiB, and {free / 2**30:,.1f} GiB is free")


def available() -> float:
    """Bytes that the machine, and the container if there is one, can still give."""
    limits = [float("inf")]
    with contextlib.suppress(OSError, ValueError):
        limits.append(_field(Path("/proc/meminfo"), "MemAvailable:") * 1024)
    with contextlib.suppress(OSError, ValueError):  # memory.max may be the word "max".
        used = _field(_CGROUP / "memory.stat", "anon") + _field(_CGROUP / "memory.stat", "shmem")
        limits.append(int((_CGROUP / "memory.max").read_text()) - used)
    return min(limits)


def _field(path: Path, name: str) -> int:
    found = re.search(rf"^{name}\s+(\d+)", path.read_text(), re.MULTILINE)
    return int(found[1] if found else "")
