"""The errors that a checkout is known to have, so that CI fails only on new ones."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from opwright import files
from opwright.errors import Error, unknown
from opwright.opscv import layout
from opwright.opscv.check.finding import DIFFERENCES, ERRORS

VERSION = 1
Key = tuple[str, str, str]
_FIELDS = ("operator", "rule", "subject")
_REMEDY = "write one with --write-baseline"


def read(path: Path) -> set[Key]:
    if not path.is_file():
        raise Error(f"there is no baseline file {path}; {_REMEDY}")
    try:
        document = json.loads(layout.read_text(path))
    except json.JSONDecodeError as error:
        raise Error(f"{path}:{error.lineno}: the baseline is not valid JSON: {error.msg}") from None
    if not isinstance(document, dict) or "version" not in document or not isinstance(document.get("known"), list):
        raise Error(f'{path} is not a baseline, which has "version" and a list "known"; {_REMEDY}')
    if document["version"] != VERSION:
        raise Error(f"{path} has version {json.dumps(document['version'])}, and this opwright reads version {VERSION}")
    return {_key(entry, f"{path}: entry {number}") for number, entry in enumerate(document["known"], 1)}


def _key(entry: object, where: str) -> Key:
    if not isinstance(entry, dict) or not all(isinstance(entry.get(name), str) for name in _FIELDS):
        raise Error(f"{where} needs the strings {', '.join(_FIELDS)}")
    operator, rule, subject = (" ".join(entry[name].split()) for name in _FIELDS)
    if rule not in ERRORS | DIFFERENCES:
        raise Error(f"{where}: {unknown('rule', rule, sorted(ERRORS))}")
    return operator.replace("\\", "/").strip("/"), rule, subject


def write(path: Path, keys: Iterable[Key]) -> None:
    """One entry a line, sorted, so that a fix is a one-line diff."""
    lines = [f"\n    {json.dumps(dict(zip(_FIELDS, key, strict=True)))}" for key in sorted(keys)]
    files.write(path, f'{{\n  "version": {VERSION},\n  "known": [{",".join(lines)}\n  ]\n}}\n')
