"""Templates, and the quoting that keeps text from op.yaml mere text in each language."""

from __future__ import annotations

import functools
import html
import operator
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jinja2

from opwright.spec.model import AttrValue

BANNER = "Generated from op.yaml by `invoke gen`. Do not edit."
WIDTH = 120
_TEMPLATES = Path(__file__).with_name("templates")


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(cpp=cpp_literal, prefixed=lambda text, start: start + text, suffixed=operator.add)
    environment.globals.update(banner=BANNER, wrapped=wrapped)
    return environment


def render(template: str, folder: Path = _TEMPLATES, /, **values: Any) -> str:
    return _environment(folder).get_template(template).render(values)


def cpp_literal(value: AttrValue) -> str:
    if isinstance(value, tuple):
        return "{" + ", ".join(map(cpp_literal, value)) + "}"
    if isinstance(value, str):
        # Octal escapes end after three digits, and an escaped ? cannot start a C++11 trigraph.
        plain = (chr(byte) if 32 <= byte < 127 and byte not in b'"\\?' else f"\\{byte:03o}" for byte in value.encode())
        return '"' + "".join(plain) + '"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        underflows = value != 0 and struct.unpack("f", struct.pack("f", value))[0] == 0
        return "0.0f" if underflows else f"{value!r}f"
    if value is None:
        return "nullptr"
    return f"({value + 1} - 1)" if value == -(2**63) else str(value)


def wrapped(start: str, items: Sequence[str], end: str, indent: int) -> str:
    """`start`, the items and `end`, in lines that fit when the first is indented by `indent`."""
    lines = [" " * indent + start]
    for index, item in enumerate(items):
        piece = item + ("," if index + 1 < len(items) else "")
        if index and len(lines[-1]) + len(piece) + len(end) >= WIDTH:
            lines.append(" " * (indent + len(start)) + piece)
        else:
            lines[-1] += " " + piece if index else piece
    return "\n".join(lines)[indent:] + end


def html_text(text: str) -> str:
    """For a cell of an HTML table, which a blank line would end."""
    return "<br>".join(html.escape(line.strip(), quote=False) for line in text.strip().splitlines())


def markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]|#$~]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", r"\\\g<0>", html_text(text))
