"""Turns a failed build's output into a message that says what is missing."""

from __future__ import annotations

import re

from opwright.errors import Error

_MAX_LINES = 60
_MAX_NAMES = 12
_MAX_WIDTH = 400

# GCC's wording, then Clang's.
_MISSING_HEADER = re.compile(r"fatal error: (?:(\S+): No such file or directory|'(\S+)' file not found)")
_MISSING_NAME = re.compile(
    r"error: '([\w:]+)' (?:was not declared|is not a member of|has not been declared|in namespace|does not name a)"
    r"|error: there are no arguments to '(\w+)' that depend"
    r"|error: .* has no member named '(\w+)'"
    r"|error: (?:use of undeclared identifier|no (?:member|type|template) named|unknown type name) '([\w:]+)'"
    r"|undefined reference to `([^'(]+)"
)


class BuildError(Error):
    """A tool failed. `output` is all that it said, and `missing` lists the headers and names that it lacked."""

    def __init__(self, heading: str, output: str) -> None:
        self.heading = heading
        self.output = output
        headers, names = _found(_MISSING_HEADER, output), _found(_MISSING_NAME, output)
        self.missing = (*headers, *names)
        parts = [heading, *_excerpt(output)]
        for kind, found in (("header", headers), ("name", names)):
            if found:
                listed = ", ".join(found[:_MAX_NAMES]) + (", ..." if len(found) > _MAX_NAMES else "")
                parts.append(f"missing {kind}{'s' if len(found) > 1 else ''}: {listed}")
        if self.missing:
            parts.append("The sources do not have this, and if it is CANN's, the simulator does not model it.")
        super().__init__("\n".join(parts))

    def __reduce__(self) -> tuple[type[BuildError], tuple[str, str]]:
        return BuildError, (self.heading, self.output)


def _found(pattern: re.Pattern[str], output: str) -> list[str]:
    return list(dict.fromkeys("".join(groups) for groups in pattern.findall(output)))


def _excerpt(output: str) -> list[str]:
    """The diagnostics, without the commands that Ninja echoes after each FAILED line."""
    text = re.sub(r"^FAILED: .*\n.*\n|^ninja: build stopped.*\n?", "", output, flags=re.MULTILINE)
    lines = [line[:_MAX_WIDTH] for line in text.rstrip().splitlines()]
    if len(lines) > _MAX_LINES:
        return [*lines[:_MAX_LINES], f"... and {len(lines) - _MAX_LINES} more lines"]
    return lines
