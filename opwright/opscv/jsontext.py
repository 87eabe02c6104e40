"""JSON that remembers where each value stands, to point at it or to edit it in place."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from typing import Any

_GAP = re.compile(r"[\s,:\ufeff]*")
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class Node:
    value: Any
    start: int
    end: int
    members: dict[str, Node] = field(default_factory=dict)
    items: tuple[Node, ...] = ()

    def get(self, key: str, default: Any = None) -> Any:
        return self.members[key].value if key in self.members else default

    def at(self, key: str) -> Node:
        """The member, or this object if it has none of that name."""
        return self.members.get(key, self)

    def items_of(self, key: str) -> tuple[Node, ...]:
        return self.members[key].items if key in self.members else ()


def parse(text: str) -> Node:
    """Raises json.JSONDecodeError."""
    json.loads(text.removeprefix("\ufeff"))
    return _node(text, _skip(text, 0))


def _skip(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _node(text: str, start: int) -> Node:
    value, end = _DECODER.raw_decode(text, start)
    children = []
    if isinstance(value, dict | list):
        offset = start + 1
        while (offset := _skip(text, offset)) < end - 1:
            children.append(_node(text, offset))
            offset = children[-1].end
    if isinstance(value, dict):
        return Node(value, start, end, {k.value: v for k, v in zip(children[::2], children[1::2], strict=True)})
    return Node(value, start, end, items=tuple(children))
