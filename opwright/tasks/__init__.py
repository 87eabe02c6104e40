"""The invoke tasks. Each module of this package holds one group, and `collect` finds them."""

import functools
import importlib
import pkgutil
from collections.abc import Callable
from typing import Any

import invoke

from opwright.errors import Error
from opwright.terminal import attended


def task(**options: Any) -> Callable[[Callable[..., None]], Any]:
    """Like `invoke.task(...)`, but an Error ends the run with its message and status 1."""

    def decorate(function: Callable[..., None]) -> Any:
        @functools.wraps(function)
        def guarded(*args: Any, **kwargs: Any) -> None:
            try:
                with attended():
                    function(*args, **kwargs)
            except Error as error:
                raise invoke.Exit(f"error: {error}", code=1) from None

        # Automatic short flags would change whenever a task gains an option.
        return invoke.task(auto_shortflags=False, **options)(guarded)

    return decorate


def collect(*packages: str) -> invoke.Collection:
    """The tasks of opwright and of every module in `packages`, for a project's tasks.py."""
    namespace = invoke.Collection()
    for package in (__name__, *packages):
        for found in pkgutil.iter_modules(importlib.import_module(package).__path__):
            module = importlib.import_module(f"{package}.{found.name}")
            for value in vars(module).values():
                if isinstance(value, invoke.Task):
                    namespace.add_task(value)
    return namespace
