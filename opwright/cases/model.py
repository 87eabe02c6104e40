"""Test cases as plain data, so that pytest and the gtest and ATK generators read the same tables."""

from __future__ import annotations

import math
import numbers
import random
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from opwright import dtypes
from opwright.errors import Error

FLOATS = ("float32", "float16", "bfloat16", "float64", "complex64", "complex128", "float8_e5m2", "float8_e4m3fn")


@dataclass(frozen=True)
class Tensor:
    """Describes a tensor. Its data is `values` (flat, row-major), or else seeded and random within `range`."""

    shape: tuple[int, ...]
    dtype: str
    format: str = "ND"
    _: KW_ONLY
    values: Sequence[float] | None = None
    range: tuple[float, float] | None = None
    normal: tuple[float, float] | None = None  # a mean and a deviation, in place of `range`
    specials: tuple[float, ...] = ()  # each replaces some random elements: NaN, an infinity
    # A view, in elements. Only aclnn interfaces take one.
    strides: tuple[int, ...] | None = None
    offset: int = 0

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * dtypes.find(self.dtype).size

    @property
    def is_view(self) -> bool:
        return self.strides is not None or self.offset != 0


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
    tag: Any = field(default=None, repr=False)  # for the reference's own use; a resized case keeps it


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
    tag: Any = field(default=None, repr=False)  # as in KernelCase


Call = KernelCase | AclnnCase
Case = TilingCase | KernelCase | AclnnCase


def inputs_of(call: Call | TilingCase) -> list[Tensor]:
    """The tensors that the call reads, without the absent ones."""
    given = [arg for arg in call.args if not isinstance(arg, Out)] if isinstance(call, AclnnCase) else call.inputs
    return [tensor for tensor in given if isinstance(tensor, Tensor)]


def outputs_of(call: Call) -> list[Tensor]:
    if isinstance(call, KernelCase):
        return [tensor for tensor in call.outputs if tensor is not None]
    return [arg for arg in call.args if isinstance(arg, Out)]


def with_tensors(call: Call, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> Call:
    """`call` with others in the places of `inputs_of(call)` and `outputs_of(call)`."""
    read, written = iter(inputs), iter(outputs)
    if isinstance(call, KernelCase):
        return replace(
            call, inputs=[t and next(read) for t in call.inputs], outputs=[t and next(written) for t in call.outputs]
        )
    args = [next(written if isinstance(a, Out) else read) if isinstance(a, Tensor) else a for a in call.args]
    return replace(call, args=args)


@dataclass(frozen=True)
class Wish:
    """What a drawn call should be like. The draw chooses all the rest."""

    name: str
    shape: tuple[int, ...]  # of the first input
    # One row of op.yaml: a dtype and a format for each input, and then for each output.
    dtypes: tuple[str, ...]
    formats: tuple[str, ...]
    attrs: Mapping[str, Any]  # a value for each attribute whose classes are known, such as a bool
    elements: int  # no tensor should have more
    soc: str

    @property
    def dtype(self) -> str:
        return self.dtypes[0]

    @property
    def format(self) -> str:
        return self.formats[0]


@dataclass(frozen=True)
class Table:
    """The `TABLE` of a file tests/ut/cases/<op>_{tiling,aclnn,kernel}.py. docs/manual/verify.md explains it."""

    op: str
    cases: Sequence[Case]
    _: KW_ONLY
    # For the cases that name none. Empty means every SoC of the operator.
    socs: tuple[str, ...] = ()
    # reference(case, *arrays of the input tensors) returns the expected output, or a tuple of them.
    reference: Callable[..., Any] | None = None
    # By output dtype. A dtype that is not here is compared bit for bit. A number stands for both rtol and atol, and
    # a tolerance given without a dtype serves every floating-point one.
    tolerance: Mapping[str, Tolerance] = field(default_factory=dict)
    # By interface: f(torch, *the arguments that are not Out) -> tensor. Its source becomes ATK's baseline,
    # so it may use nothing else of its module. ATK files are written only for these interfaces.
    baselines: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # draw(rng, wish) returns a valid call, or None if the operator takes no such call. Default: resize the cases.
    draw: Callable[[random.Random, Wish], Call | None] | None = None
    # By attribute: a value of each class that the operator treats differently. Default: from op.yaml and the cases.
    attr_classes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    # needed_bytes(case) returns how many any kernel must read, and how many it must write. Default: all of the tensors.
    needed_bytes: Callable[[Any], tuple[int, int]] | None = None
    # The calls that bench and profile take. Default: the cases.
    timed: Sequence[Call] = ()
    # as_aclnn(case) is a KernelCase as a call of an interface, or None. Default: match the parameters by name.
    as_aclnn: Callable[[KernelCase], AclnnCase | None] | None = None
    # Whether every output element is a copy of an input element. Default: find out from the reference.
    moves_data: bool | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cases", tuple(self.cases))
        object.__setattr__(self, "tolerance", _tolerances(self.op, self.tolerance))
        for name, values in self.attr_classes.items():
            if isinstance(values, str) or not isinstance(values, Sequence) or not values:
                raise Error(f"{self.op}: attr_classes needs a list of values for {name}, not {values!r}")
        for name, count in Counter(case.name for case in self.cases).items():
            if not re.fullmatch(r"\w+", name, re.ASCII):
                raise Error(f"{self.op}: the case name {name!r} becomes a gtest name, so use letters, digits and _")
            if count > 1:
                raise Error(f"{self.op}: {count} cases are called {name!r}")

    def applies(self, case: Case, soc: str) -> bool:
        return soc in (case.socs or self.socs or (soc,))

    def on(self, soc: str) -> list[Case]:
        return [case for case in self.cases if self.applies(case, soc)]


def _tolerances(op: str, given: object) -> dict[str, Tolerance]:
    if not isinstance(given, Mapping):
        return {} if given is None else dict.fromkeys(FLOATS, _tolerance(op, given))
    named = {str(getattr(key, "__name__", key)): value for key, value in given.items() if value is not None}
    return {dtypes.find(name).name: _tolerance(op, value) for name, value in named.items()}


def _tolerance(op: str, given: Any) -> Tolerance:
    pair = (given.rtol, given.atol) if isinstance(given, Tolerance) else (given, given)
    if not all(isinstance(bound, numbers.Real) and not isinstance(bound, bool) and float(bound) >= 0 for bound in pair):
        raise Error(f"{op}: a tolerance is a number that is 0 or more, or Tolerance(rtol, atol), but not {given!r}")
    return Tolerance(float(pair[0]), float(pair[1]))
