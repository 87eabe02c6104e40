"""Small edits to a text that leave the rest of it as it is."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. New text takes the file's line ends, and insertions at one place keep their order."""
    newline = "\r\n" if "\r\n" in text else "\n"
    parts, done = [], 0
    for edit in sorted(dict.fromkeys(edits), key=lambda edit: edit[:2]):
        parts += [text[done : edit.start], edit.text.replace("\r\n", "\n").replace("\n", newline)]
        done = max(done, edit.end)
    return "".join(parts) + text[done:]


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def next_line(text: str, offset: int) -> int:
    return text.find("\n", offset) + 1 or len(text)


def indent_at(text: str, offset: int) -> str:
    line = text[line_start(text, offset) :]
    return line[: len(line) - len(line.lstrip(" \t"))]
