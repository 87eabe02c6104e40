"""What goes into a Runner's calls, and what comes back."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from opwright.errors import Error

Array = NDArray[Any]
# The simulator's JSON report of one launch: "kernel", "tiling_key", "blocks", "findings", "printed", "us"...
Report = dict[str, Any]


@dataclass(frozen=True, eq=False)
class FormattedArray:
    """An array with a format tag. A bare array means ND. A view keeps its strides and offset."""

    data: Array
    format: str = "ND"
    flat_storage: bool = False  # give even a whole array a 1-d storage shape, as torch_npu does
    written: bool = False  # an output of an interface that declares it const


Tensor = FormattedArray  # its first name


@dataclass(frozen=True)
class Desc:
    """A tensor without data, so it may be of any size. `dtype` is a name, as in op.yaml."""

    shape: tuple[int, ...]
    dtype: str
    format: str = "ND"
    strides: tuple[int, ...] | None = None  # in elements, as is the offset
    offset: int = 0


@dataclass(frozen=True)
class Options:
    """How to launch. All but `timeout`, `measure`, `deterministic` and `tiling_key` are for the simulator."""

    auto_sync: bool = True
    timing: bool = True
    profile: bool = False
    trace: Path | None = None
    step_limit: int = 0
    waive_copy_overlap: bool = False
    require_full_outputs: bool = True
    fused_multiply_add: bool = False
    timeout: float | None = None  # seconds for the whole call; None allows a time that grows with the tensors
    measure: int = 0  # aclnn only: this many further runs, each timed by a pair of ACL events
    harsh_costs: bool = False  # the cycle model's pessimistic table
    benchmark: bool = False  # each report also gives "tiling_us", and its "node": the tensors and attributes
    deterministic: bool = False  # ACL_OPT_DETERMINISTIC, by which an operator may choose a kernel whose sums repeat
    tiling_key: int | None = None  # put into the environment as FORCED_TILING_KEY, for a tiling that heeds it


@dataclass(frozen=True)
class Tiling:
    key: int
    blocks: int
    workspace: int
    data: bytes


@dataclass(frozen=True)
class AclnnResult:
    status: int
    message: str  # aclGetRecentErrMsg, or empty
    workspace: int
    # One report a launch. A copy that CANN's own kernels would make has only "kernel" and "builtin": true.
    launches: tuple[Report, ...] = ()
    output: str = ""  # what native code wrote to stdout and stderr
    measured_us: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class LaunchResult:
    outputs: tuple[Array, ...]
    tiling: Tiling
    report: Report


class Refused(Error):
    """The operator declined its arguments."""

    def __init__(self, text: str, status: int = 0) -> None:
        super().__init__(text)
        self.status = status


class KernelFault(Error):
    """The simulator's checks found something. The text is their report.

    `outputs` are new arrays with what the call computed, or None if a launch was stopped.
    """

    def __init__(self, text: str, report: Report | None = None, outputs: tuple[Array, ...] | None = None) -> None:
        super().__init__(text)
        self.report = report or {}
        self.outputs = outputs
        self.verdict: str | None = None  # on the values, once a test has judged them


class CannOnly(Error):
    """An aclnn layer from a checkout reached a kernel that is in neither the project nor the checkout."""

    def __init__(self, text: str, kernel: str = "") -> None:
        super().__init__(text)
        self.kernel = kernel

    @classmethod
    def raise_if_named(cls, message: str) -> None:
        """`message` is what native code reported."""
        if found := re.search(r"only CANN has the kernel (.+) for \w+", message):
            raise cls(found[0], found[1])


class SimulatorOnly(Error):
    """The call needs the simulator, and the backend is another."""
