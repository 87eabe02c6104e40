"""A program for the board report: LIBRARY MODE:DTYPE... resizes on the NPU through torch_npu and on the CPU."""

from __future__ import annotations

import importlib
import sys
from pathlib import Path

# For values in [0, 1). Nearest must be exact.
_BILINEAR_TOLERANCE = {"float32": 1e-5, "float16": 1e-2, "bfloat16": 1e-2}


def _matches(mode: str, dtype: str) -> bool:
    import torch

    torch.manual_seed(0)
    x = (torch.rand(2, 3, 14, 14) * (255 if dtype == "uint8" else 1)).to(getattr(torch, dtype))
    actual = torch.nn.functional.interpolate(x.to("npu"), size=(37, 112), mode=mode).cpu().float()
    error = float((actual - torch.nn.functional.interpolate(x.float(), size=(37, 112), mode=mode)).abs().max())
    sys.stdout.write(f"{mode} {dtype}: largest error {error:g}\n")
    return error <= (_BILINEAR_TOLERANCE[dtype] if mode == "bilinear" else 0)


def check(library: str, *calls: str) -> bool:
    importlib.import_module("torch_npu")
    right = [_matches(*call.split(":")) for call in calls]
    # torch_npu takes an interface from the first custom library that has it, so being loaded means being called.
    loaded = str(Path(library).resolve()) in Path("/proc/self/maps").read_text(errors="replace")
    sys.stdout.write(f"torch_npu {'loaded' if loaded else 'did not load'} {library}\n")
    return all(right) and loaded


if __name__ == "__main__":
    raise SystemExit(not check(*sys.argv[1:]))
