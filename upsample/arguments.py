"""Reads lists of numbers as people type them: `480,640`, `480x640`, `(480, 640)`, `[1 3 8 8]`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from opwright.errors import Error

_Number = TypeVar("_Number", int, float)


def whole_numbers(flag: str, text: str | None) -> tuple[int, ...] | None:
    return _numbers(flag, text, int, "whole numbers such as 480,640")


def factors(flag: str, text: str | None) -> tuple[float, ...] | None:
    return _numbers(flag, text, float, "one or two numbers such as 2 or 1.5,2")


def spread(values: tuple[_Number, ...] | None) -> _Number | tuple[_Number, ...] | None:
    """`values` as `interpolate` takes them: a lone one stands for every axis."""
    return values[0] if values and len(values) == 1 else values


def _numbers(flag: str, text: str | None, kind: Callable[[str], _Number], wanted: str) -> tuple[_Number, ...] | None:
    if text is None:
        return None
    # NFKC turns the digits, commas and brackets of a Chinese keyboard into ASCII.
    bare = unicodedata.normalize("NFKC", str(text)).strip().strip("()[]").strip(" ,")
    try:
        return tuple(kind(word) for word in re.split(r"\s*[,xX×*]\s*|\s+", bare))
    except ValueError:
        raise Error(f"{flag} takes {wanted}, not '{text}'") from None
