"""The one error type that reaches users, and help with its wording."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Error(Exception):
    """A failure that the user can act on. Its text is the whole message."""


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, with the nearest choice and all the others."""
    choices = {choice.lower(): choice for choice in known}
    nearest = difflib.get_close_matches(str(name).lower(), choices, n=1)
    hint = f"; did you mean '{choices[nearest[0]]}'?" if nearest else "."
    return f"unknown {kind} '{name}'{hint} Known: {', '.join(choices.values())}"


@contextmanager
def system_errors() -> Iterator[None]:
    """Turn the operating system's refusals into an Error."""
    try:
        yield
    except MemoryError as error:
        raise Error(f"not enough memory: {error}" if str(error) else "not enough memory") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Error(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
