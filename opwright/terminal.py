"""Prepares the standard streams for a task or a command."""

import io
import sys


def tolerate_any_text() -> None:
    """Escape what the locale cannot print, such as a Chinese file name, instead of failing."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            stream.reconfigure(errors="backslashreplace")
