"""The first pass: checks a document against op.schema.json, and words what fails."""

from __future__ import annotations

import difflib
import functools
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jsonschema

from opwright.errors import unknown
from opwright.spec.document import Node, Problems, plain_scalar

SCHEMA = Path(__file__).with_name("op.schema.json")

_TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "null",
}


def _whole_pattern(_validator: Any, pattern: str, instance: Any, _schema: Any) -> Iterator[Exception]:
    # Python's $ would also match before a final newline.
    if isinstance(instance, str) and not re.fullmatch(pattern, instance):
        yield jsonschema.ValidationError("no match")


@functools.cache
def _validator() -> Any:
    extend: Any = jsonschema.validators.extend
    return extend(jsonschema.Draft7Validator, {"pattern": _whole_pattern})(json.loads(SCHEMA.read_bytes()))


def check(root: Node, problems: Problems) -> None:
    """Report what breaks the schema and drop it, so that the second pass can check the rest."""
    invalid: list[Sequence[str | int]] = []
    for error in _validator().iter_errors(root.plain()):
        path = list(error.absolute_path)
        node = _walk(root, path)[-1]
        if error.validator == "additionalProperties":
            known = error.schema["properties"]
            for key in node.value.keys() - known:
                problems.add(node[key].key_place, unknown("key", key, known))
                invalid.append([*path, key])
        elif error.validator == "required":
            _report_missing(error, node, path, problems)
            for part in _walk(root, path):
                part.damaged = True
        elif "propertyNames" in error.absolute_schema_path and isinstance(node.value, dict):
            problems.add(node[error.instance].key_place, f"the name '{error.instance}' must be {error.schema['title']}")
        else:
            problems.add(node.key_place if node.value is None else node.place, _message(error, node, path))
            invalid.append(path)
    _drop(root, invalid)


def _report_missing(error: Any, node: Node, path: Sequence[str | int], problems: Problems) -> None:
    strays = [key.lower() for key in node.value.keys() - error.schema["properties"]]
    for key in error.validator_value:
        if key not in node and not difflib.get_close_matches(key, strays):  # A misspelling is reported once.
            problems.add(node.key_place, f"{_subject(path)} needs the key '{key}'")


def _message(error: Any, node: Node, path: Sequence[str | int]) -> str:
    subject, rule = _subject(path), error.validator_value
    if error.validator == "type":
        names = [_TYPE_NAMES[name] for name in ([rule] if isinstance(rule, str) else rule)]
        hint = "; put it in quotes" if "text" in names and node.text and node.value is not None else ""
        return f"{subject} must be {' or '.join(names)}, not {_found(node)}{hint}"
    if error.validator == "enum":
        return unknown(str(path[-1]), node.text or _found(node), [str(choice) for choice in rule if choice is not None])
    if error.validator in ("minItems", "minProperties"):
        return f"{subject} is empty; it needs at least one entry"
    if error.validator in ("maxItems", "maxProperties"):
        return f"{subject} has {len(node.value)} entries; the limit is {rule}"
    return f"{subject} must be {error.schema['title']}, not {_found(node)}"


def _subject(path: Sequence[str | int]) -> str:
    if not path:
        return "the file"
    return f"an item of {_subject(path[:-1])}" if isinstance(path[-1], int) else f"'{path[-1]}'"


def _found(node: Node) -> str:
    if isinstance(node.value, dict | list):
        return "a mapping" if isinstance(node.value, dict) else "a list"
    if isinstance(node.value, str) and not isinstance(plain_scalar(node.text), str):
        return f"the quoted text '{node.text}'"
    return "nothing" if node.value is None else f"'{node.text}'"


def _walk(root: Node, path: Sequence[str | int]) -> list[Node]:
    nodes = [root]
    for step in path:
        nodes.append(nodes[-1].value[step])
    return nodes


def _drop(root: Node, paths: list[Sequence[str | int]]) -> None:
    for nodes in [_walk(root, path) for path in paths]:
        nodes[-1].value = None
        for node in nodes:
            node.damaged = True
