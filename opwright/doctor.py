"""What this machine has of the things that opwright uses, and how to get what it lacks."""

from __future__ import annotations

import importlib.metadata
import platform
import re
from collections.abc import Callable
from dataclasses import dataclass

import opwright
from opwright.build import cann, tools
from opwright.build.cann.toolkit import HOW_TO_INSTALL
from opwright.errors import Error

_OLDEST_GCC = 11


@dataclass(frozen=True)
class Item:
    name: str
    version: str | None  # None if it is missing
    advice: str = ""  # what is wrong, and what to do; empty if all is well
    required: bool = False  # whether the simulator needs it too


def versions() -> dict[str, str]:
    """For reports: the versions of this project, Python, the compiler, CANN and the framework."""
    items = (*_basics(), _compiler(), _toolkit(), *_framework())
    return {item.name: item.version or "not found" for item in items}


def examine() -> list[Item]:
    """All that `versions` gives, and the build tools and the NPU, which take longer to ask."""
    build_tools = (_program("cmake", tools.cmake), _program("ninja", tools.ninja))
    plots = _distribution("matplotlib", "Only heat maps need it: pip install matplotlib")
    return [*_basics(), _compiler(), *build_tools, _toolkit(), _npu(), *_framework(), plots]


def _basics() -> tuple[Item, ...]:
    return (
        Item("opwright", opwright.__version__),
        Item("python", platform.python_version()),
        Item("system", f"{platform.system()} {platform.machine()}"),
    )


def _compiler() -> Item:
    try:
        version = tools.compiler().version
    except Error as error:
        return Item("compiler", None, str(error), required=True)
    gcc = None if "clang" in version.lower() else re.search(r"\) (\d+)\.\d+", version)
    if gcc and int(gcc[1]) < _OLDEST_GCC:
        return Item("compiler", version, f"Too old: set CXX to GCC {_OLDEST_GCC}+ or Clang.", required=True)
    return Item("compiler", version, required=True)


def _program(name: str, locate: Callable[[], str]) -> Item:
    try:
        said = tools.run([locate(), "--version"], f"{name} does not start; reinstall it with `pip install {name}`")
    except Error as error:
        return Item(name, None, str(error), required=True)
    return Item(name, said.partition("\n")[0].removeprefix(f"{name} version "), required=True)


def _toolkit() -> Item:
    try:
        toolkit = cann.find()
    except Error as error:
        return Item("CANN", None, str(error))
    if toolkit is None:
        return Item("CANN", None, f"Only device binaries need it. {HOW_TO_INSTALL}")
    return Item("CANN", toolkit.version, f"{toolkit.problem}. {HOW_TO_INSTALL}" if toolkit.problem else "")


def _npu() -> Item:
    if _toolkit().advice:
        return Item("NPU", None, "Not looked for without a usable CANN. The simulator needs none.")
    try:
        return Item("NPU", cann.require_device(cann.require()).chip)
    except Error as error:
        return Item("NPU", None, str(error))


def _framework() -> tuple[Item, ...]:
    return (
        _distribution("torch", "Only cross-checks and running a model need it: pip install torch"),
        _distribution("torch_npu", "Only PyTorch on an NPU needs it: pip install torch_npu, of torch's version"),
    )


def _distribution(name: str, advice: str) -> Item:
    # From the metadata, because importing torch takes seconds.
    try:
        return Item(name, importlib.metadata.version(name))
    except importlib.metadata.PackageNotFoundError:
        return Item(name, None, advice)
