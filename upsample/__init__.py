"""The Python side of the upsample operators."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from upsample.functional import interpolate

__all__ = ["interpolate"]


def __getattr__(name: str) -> Any:
    # Late, because every invoke task imports this package and most need no NumPy.
    if name == "interpolate":
        from upsample.functional import interpolate

        return interpolate
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
