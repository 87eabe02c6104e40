"""Test cases as plain data, so that pytest and the gtest and ATK generators read the same tables."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from opwright.errors import Error


@dataclass(frozen=True)
class Tensor:
    """Describes a tensor. Its data is `values` (flat, row-major), or else seeded and random within `range`."""

    shape: tuple[int, ...]
    dtype: str
    format: str = "ND"
    _: KW_ONLY
    values: Sequence[float] | None = None
    range: tuple[float, float] | None = None
    # A view, in elements. Only aclnn interfaces take one.
    strides: tuple[int, ...] | None = None
    offset: int = 0


@dataclass(frozen=True)
class Out(Tensor):
    """A tensor argument that an aclnn interface writes."""


@dataclass(frozen=True)
class Tolerance:
    """Every element must satisfy |actual - expected| <= atol + rtol * |expected|."""

    rtol: float = 0.0
    atol: float = 0.0


@dataclass(frozen=True)
class TilingCase:
    """One call of the tiling function. An expectation left as None is not checked."""

    name: str
    inputs: Sequence[Tensor]
    outputs: Sequence[Tensor]
    attrs: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    socs: tuple[str, ...] = ()
    cores: int | None = None
    ub_bytes: int | None = None
    ok: bool = True
    key: int | None = None
    blocks: int | None = None
    workspace: int | None = None
    # Members of the tiling struct, spelt as in C++: {"rows": 4, "tile.width": 8, "shape[1]": 3}.
    fields: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class KernelCase:
    """Tiling and then the kernel, as a graph launches them, compared with the table's reference."""

    name: str
    inputs: Sequence[Tensor]
    outputs: Sequence[Tensor]
    attrs: Mapping[str, Any] = field(default_factory=dict)
    _: KW_ONLY
    socs: tuple[str, ...] = ()
    key: int | None = None


@dataclass(frozen=True)
class AclnnCase:
    """One call of an interface. `args` are in C order: Tensor, Out, list, number, or None for a null pointer."""

    name: str
    interface: str
    args: Sequence[Any]
    _: KW_ONLY
    socs: tuple[str, ...] = ()
    status: int = 0
    message: str = ""
    # False stops after GetWorkspaceSize, so the shapes may be huge. A case that expects a refusal always does.
    execute: bool = True


Case = TilingCase | KernelCase | AclnnCase


@dataclass(frozen=True)
class Table:
    """The `TABLE` of a file tests/ut/cases/<op>_{tiling,aclnn,kernel}.py."""

    op: str
    cases: Sequence[Case]
    _: KW_ONLY
    # For the cases that name none. Empty means every SoC of the operator.
    socs: tuple[str, ...] = ()
    # reference(case, *arrays of the input tensors) returns the expected output, or a tuple of them.
    reference: Callable[..., Any] | None = None
    # By output dtype. A dtype that is not here is compared bit for bit.
    tolerance: Mapping[str, Tolerance] = field(default_factory=dict)
    # By interface: f(torch, *the arguments that are not Out) -> tensor. Its source becomes ATK's baseline,
    # so it may use nothing else of its module. ATK files are written only for these interfaces.
    baselines: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cases", tuple(self.cases))
        for name, count in Counter(case.name for case in self.cases).items():
            if not re.fullmatch(r"\w+", name, re.ASCII):
                raise Error(f"{self.op}: the case name {name!r} becomes a gtest name, so use letters, digits and _")
            if count > 1:
                raise Error(f"{self.op}: {count} cases are called {name!r}")

    def applies(self, case: Case, soc: str) -> bool:
        return soc in (case.socs or self.socs or (soc,))

    def on(self, soc: str) -> list[Case]:
        return [case for case in self.cases if self.applies(case, soc)]
