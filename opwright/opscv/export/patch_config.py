"""Carries a change between two generated config files over to the written one."""

from __future__ import annotations

import json
import re
from typing import Any

from opwright.opscv import jsontext
from opwright.opscv.export import edits
from opwright.opscv.export.edits import Edit


def patch_binary_json(text: str, old: str, new: str) -> str:
    """Adds, removes and rewrites entries by their bin_filename. The others keep their text and their order."""
    before, after = _entries(old), _entries(new)
    op_list = jsontext.parse(text).at("op_list")
    items = op_list.items
    if before == after or not items:
        return text if before == after else new
    outer = edits.indent_at(text, items[0].start)
    step = edits.indent_at(text, items[0].at("bin_filename").start).removeprefix(outer) or "  "

    def written(name: str) -> str:
        return json.dumps(after[name], indent=step).replace("\n", f"\n{outer}")

    parts = []
    for item in items:
        name = item.get("bin_filename")
        if before.get(name) == after.get(name):
            parts.append(text[item.start : item.end])
        elif name in after:
            parts.append(written(name))
    parts += [written(name) for name in after if name not in before]
    gap = text[items[0].end : items[1].start] if len(items) > 1 else f",\n{outer}"
    return edits.apply(text, [Edit(items[0].start, items[-1].end, gap.join(parts))])


def patch_ini(text: str, old: str, new: str) -> str:
    if old == new:
        return text
    patched, count = re.subn(r"^default[ \t]*=[ \t]*\w+", new.split()[-1], text, flags=re.M)
    return patched if count == 1 and new.split()[-2] in text else new


def same_meaning(name: str, one: str, other: str) -> bool:
    if name.endswith(".ini"):
        return _settings(one) == _settings(other)
    try:
        return _entries(one) == _entries(other)
    except (ValueError, KeyError, TypeError):
        return False


def _entries(text: str) -> dict[str, Any]:
    return {entry["bin_filename"]: entry for entry in json.loads(text.removeprefix("\ufeff"))["op_list"]}


def _settings(text: str) -> list[str]:
    return re.sub(r";.*|[ \t\ufeff]", "", text).split()
