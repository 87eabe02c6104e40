"""What an OpDef declares. Two definitions are equal when they mean the same: places in the source do not count."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Place:
    file: Path
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Param:
    """An input or output. Its lists are parallel: one column for each combination that the operator accepts."""

    name: str
    param_type: str = "required"  # or optional, dynamic, virtual, ignore
    dtypes: tuple[str, ...] = ()  # as opwright.dtypes names them
    formats: tuple[str, ...] = ()  # ND, NCHW, ...
    unknown_shape_formats: tuple[str, ...] | None = None
    value_depend: str | None = None  # required or optional
    depend_scope: str | None = None  # ALL or TILING
    auto_contiguous: bool = False
    ignore_contiguous: bool = False
    init_value: int | None = None
    init_values: tuple[tuple[str, float], ...] = ()  # (ScalarType, value)
    shape_depends_on_compute: bool = False
    # The declaration under "", and each call on it under the method's name.
    places: Mapping[str, Place] = field(default_factory=dict, compare=False, repr=False)

    def place(self, method: str = "") -> Place:
        return self.places.get(method, self.places[""])


@dataclass(frozen=True)
class Attr:
    name: str
    type: str  # the OpDef's method: Bool, Float, Int, String, ListBool, ListFloat, ListInt or ListListInt
    required: bool
    default: Any  # None if there is none; lists are tuples; a float has the fewest digits that give its float32
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Config:
    """The operator on one SoC, with that SoC's tensors merged into the common ones as CANN merges them."""

    inputs: tuple[Param, ...]
    outputs: tuple[Param, ...]
    flags: Mapping[str, bool]  # by method, such as DynamicFormatFlag; only those that are set
    extend: Mapping[str, str]  # ExtendCfgInfo
    place: Place = field(compare=False, repr=False)

    @property
    def tensors(self) -> tuple[Param, ...]:
        return self.inputs + self.outputs

    @property
    def rows(self) -> list[tuple[tuple[str, str], ...]]:
        """Each combination, as the (dtype, format) of every tensor."""
        return list(zip(*(zip(t.dtypes, t.formats, strict=True) for t in self.tensors), strict=True))


@dataclass(frozen=True)
class OpDef:
    op_type: str
    attrs: tuple[Attr, ...]
    configs: Mapping[str, Config]  # by SoC, in the order of the source
    # The common tensors, as declared. A SoC sees them only through its Config, so they are not compared.
    inputs: tuple[Param, ...] = field(compare=False)
    outputs: tuple[Param, ...] = field(compare=False)
    # Which of SetTiling, SetInferShape, SetInferShapeRange and SetInferDataType it calls.
    callbacks: frozenset[str]
    place: Place = field(compare=False, repr=False)
