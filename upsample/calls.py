"""Turns a resize into the call of an aclnn interface, or the launch of an operator."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opwright import dtypes
from opwright.run import AclnnResult, Desc, Options, Runner, Tensor, runner
from upsample.reference import Array, step_of_factor
from upsample.request import Request, refusal

PROJECT = Path(__file__).resolve().parent.parent

_DEFAULT_OPTIONS = Options()


@dataclass(frozen=True, eq=False)
class Outcome:
    output: Array
    launches: tuple[dict[str, Any], ...] = ()  # the simulator's reports
    measured_us: tuple[float, ...] = ()


def connect(soc: str, backend: str | None = None) -> Runner:
    """The runner of this project's operators. It builds what is stale."""
    return runner(PROJECT, soc, backend)


def native(x: Array) -> Array:
    """`x` in this machine's byte order."""
    return x if x.dtype.isnative else x.astype(x.dtype.newbyteorder("="))


def interface_of(request: Request) -> str:
    if request.mode == "bilinear":
        return "aclnnUpsampleBilinear2d"
    return f"aclnnUpsampleNearestExact{len(request.size)}d"


def check(device: Runner, dtype: str, request: Request) -> None:
    """Raise the refusal that `request` would get, from the shapes alone."""
    if dtype not in dtypes.DTYPES:
        raise refusal(f"the dtype {dtype} is not one that ACL can describe")
    tag = _acl_format(request)
    _call(device, request, Desc(request.shape, dtype, tag), Desc(request.output_shape, dtype, tag), _DEFAULT_OPTIONS)


def run(device: Runner, x: Array, request: Request, options: Options = _DEFAULT_OPTIONS) -> Outcome:
    """Resize `x` on `device`. A refusal or a finding raises opwright.Error."""
    # Plain mode has no interface of its own, so this is where it gets the exact one's checks.
    check(device, x.dtype.name, request)
    x = np.ascontiguousarray(native(x))
    if request.mode == "nearest" and x.size:
        return _launch_plain(device, x, request, options)
    y = np.empty(request.output_shape, x.dtype)
    result = _call(device, request, Tensor(x, _acl_format(request)), Tensor(y, _acl_format(request)), options)
    return Outcome(y, result.launches, result.measured_us)


def _acl_format(request: Request) -> str:
    return "NHWC" if request.format == "NLC" else request.format


def _call(device: Runner, request: Request, x: Tensor | Desc, y: Tensor | Desc, options: Options) -> AclnnResult:
    corners = [request.align_corners] if request.mode == "bilinear" else []
    arguments = [x, list(request.size), *corners, *request.factors, y]
    return device.aclnn(interface_of(request), *arguments, options=options, check=True)


def _launch_plain(device: Runner, x: Array, request: Request, options: Options) -> Outcome:
    if request.format == "NCL":  # At the operator, rank 3 is always NLC.
        x = x.reshape(math.prod(x.shape[:2]), x.shape[2], 1)
    steps = [step_of_factor(factor) for factor in request.factors]
    attrs = {"output_size": list(request.size), "scales_h": steps[0], "scales_w": steps[-1], "exact_mode": False}
    tag = request.format if x.ndim == 4 else "ND"
    result = device.launch("UpsampleNearest", [Tensor(x, tag)], attrs=attrs, options=options)
    return Outcome(result.outputs[0].reshape(request.output_shape), (result.report,))
