"""Imitates the usual porting mistakes, until one reproduces the dump."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from opwright import dtypes
from upsample import reference
from upsample.arrayfiles import is_float
from upsample.diagnosis.layer import OTHER_LAYOUT, Layer, as_dtype, common_dtype, split
from upsample.reference import Array, CoordinateRule
from upsample.request import MODES, Request

_FACTORS_PER_AXIS = 8


@dataclass(frozen=True)
class Cause:
    name: str
    advice: str


@dataclass(frozen=True)
class _Guess:
    advice: str
    request: Request
    rule: CoordinateRule = reference.coordinates


def find(layer: Layer) -> Cause:
    """Why `layer` is wrong. The name is `none` if it is right, or if nothing reproduces it."""
    if layer.is_right:
        return Cause("none", "")
    if difference := _input_difference(layer):
        return Cause("input", f"The two inputs differ ({difference}). The fault is upstream: compare earlier layers.")
    # A dump that is only rounded differently would fit a loose rule under many guesses.
    only_rounding = _reproduces(layer, layer.expected, layer.request.mode, loose=True)
    for name, search in _SEARCHES:
        if advice := search(layer, not only_rounding):
            return Cause(name, advice)
    if _only_at_border(layer, not only_rounding):
        return Cause(
            "border",
            "The interior is right and only the border differs. Clamp source coordinates to the edge pixels: "
            "do not pad with zeros, wrap around or extrapolate.",
        )
    if only_rounding:
        return Cause("none", "The errors are the size of rounding. Blend in float32, with a fused coordinate.")
    return Cause("none", "No known mistake reproduces this dump. Check that both files come from the same run.")


def _input_difference(layer: Layer) -> str:
    if layer.actual_input is None:
        return ""
    if layer.actual_input.shape != layer.x.shape:
        return f"their shapes are {list(layer.x.shape)} and {list(layer.actual_input.shape)}"
    dtype = common_dtype(layer.x, layer.actual_input)
    count = int(reference.mismatches(as_dtype(layer.actual_input, dtype), as_dtype(layer.x, dtype)).sum())
    return f"in {count} of {layer.x.size} values" if count else ""


def _reproduces(layer: Layer, candidate: Array, mode: str, loose: bool, part: tuple[slice, ...] = ()) -> bool:
    got = layer.got[part]
    if candidate.shape != got.shape:
        return False
    return not reference.mismatches(got, as_dtype(candidate, layer.dtype), *layer.tolerance(mode, loose=loose)).any()


def _first_fitting(guesses: Callable[[Layer], Iterator[_Guess]], layer: Layer, loose: bool) -> str | None:
    plane = _telling_plane(layer)
    for guess in guesses(layer):
        if guess.request.output_shape != layer.got.shape:
            continue
        # One plane rules out most guesses at a fraction of the cost.
        outputs = (
            (reference.resize(layer.x[part], replace(guess.request, shape=layer.x[part].shape), guess.rule), part)
            for part in (plane, ())
        )
        if all(_reproduces(layer, output, guess.request.mode, loose, part) for output, part in outputs):
            return guess.advice
    return None


def _telling_plane(layer: Layer) -> tuple[slice, ...]:
    """The plane that holds the first wrong value."""
    first = np.unravel_index(0 if layer.wrong is None else layer.wrong.argmax(), layer.request.output_shape)
    return tuple(slice(None) if axis in layer.request.axes else slice(at, at + 1) for axis, at in enumerate(first))


def _corner_guesses(layer: Layer) -> Iterator[_Guess]:
    request = layer.request
    if request.mode != "bilinear":

        def rounded(_: Request, index: int) -> Array:
            return reference.coordinates(replace(request, align_corners=True), index) + 0.5

        yield _Guess("The dump aligns the corners, as TensorFlow can. Turn align_corners off there.", request, rounded)
        return
    flipped = not request.align_corners
    yield _Guess(
        f"The dump has align_corners={flipped}. Pass align_corners={request.align_corners} to the ported layer.",
        replace(request, align_corners=flipped),
    )
    yield _Guess(
        "The dump samples without the half-pixel shift (TensorFlow 1, or ONNX's asymmetric). "
        f"Set {'align_corners' if request.align_corners else 'half_pixel_centers'} on the ported layer.",
        request,
        lambda _, index: reference.coordinates(replace(request, mode="nearest", align_corners=False), index),
    )


def _mode_guesses(layer: Layer) -> Iterator[_Guess]:
    can_blend = layer.x.ndim == 4 and is_float(layer.x) and is_float(layer.got)
    for mode, aligned in (*((mode, False) for mode in MODES), ("bilinear", True)):
        if mode != layer.request.mode and (mode != "bilinear" or can_blend):
            found = f"{mode} with align_corners=True" if aligned else mode
            advice = f"The dump is {found}. Use the mode {layer.request.mode} in the ported layer."
            yield _Guess(advice, replace(layer.request, mode=mode, align_corners=aligned))


def _scale_guesses(layer: Layer) -> Iterator[_Guess]:
    if layer.got.ndim != layer.x.ndim:
        return
    request = replace(layer.request, size=split(layer.got.shape, layer.request.format)[1])
    given = list(request.factors)
    if request.size != layer.request.size:
        advice = f"The dump is right for the size {list(request.size)}. The size is floor(input x scale): round down."
        yield _Guess(advice, request)
    if any(given):
        advice = f"The dump ignores the scale and uses the sizes alone. Pass the scale {given} to the ported layer."
        yield _Guess(advice, replace(request, factors=(0.0,) * len(given)))
    ratios = [
        factor or size / extent for factor, size, extent in zip(given, request.size, request.input_size, strict=True)
    ]
    advice = "The dump used the scale's reciprocal. aclnn takes output/input, and the operators input/output."
    yield _Guess(advice, replace(request, factors=tuple(1 / ratio for ratio in ratios)))
    wanted = f"the scale {given}" if any(given) else "the size alone (a scale of 0)"
    choices = itertools.product(*map(_likely_factors, request.input_size, request.size))
    for factors in sorted(choices, key=lambda factors: len(set(factors))):
        shown = ", ".join(f"{factor:.6g}" for factor in factors)
        advice = f"The dump was sampled with the scale [{shown}]. Pass {wanted} to the ported layer."
        yield _Guess(advice, replace(request, factors=factors))


def _likely_factors(extent: int, size: int) -> list[float]:
    """The roundest factors that turn `extent` into `size`."""
    factors = (
        numerator / denominator
        for denominator in (1, 2, 10, 4, 3, 8, 20, 100, 16, 6, 7, 1000)
        for numerator in range(size * denominator // extent, (size + 1) * denominator // extent + 1)
    )
    fitting = dict.fromkeys(factor for factor in factors if math.floor(extent * factor) == size)
    return list(fitting)[:_FACTORS_PER_AXIS] or [0.0]


def _coordinate_guesses(layer: Layer) -> Iterator[_Guess]:
    for name in ("float16", "bfloat16"):
        advice = f"The dump's coordinates were computed in {name}. Keep coordinates and weights in float32."
        for stage in ("every step", "fused", "the result", "the scale"):
            yield _Guess(advice, layer.request, partial(_narrow_coordinates, dtypes.find(name).numpy, stage))


def _narrow_coordinates(dtype: np.dtype[Any], stage: str, request: Request, index: int) -> Array:
    """Coordinates with the 16-bit rounding placed at `stage`."""

    def narrow(value: Any, wanted: bool = True) -> Array:
        return as_dtype(np.asarray(value), dtype if wanted else np.dtype(np.float32)).astype(np.float64)

    if stage == "the result":
        return narrow(reference.coordinates(request, index))
    throughout = stage != "the scale"
    centred = not request.align_corners and request.mode != "nearest"
    position = narrow(narrow(np.arange(request.size[index]), throughout) + 0.5 * centred, throughout)
    with np.errstate(invalid="ignore"):
        product = position * narrow(reference.step(request, index))
    shift = 0.5 if centred and request.mode == "bilinear" else 0.0
    return narrow((narrow(product) if stage == "every step" else product) - shift, throughout)


def _layout_search(layer: Layer, loose: bool) -> str | None:
    request, x = layer.request, layer.x
    ours, other = request.format, OTHER_LAYOUT[request.format]
    to_other, to_ours = ((1, -1), (-1, 1)) if other.endswith("C") else ((-1, 1), (1, -1))
    misread = reference.resize(np.moveaxis(x.reshape(np.moveaxis(x, *to_other).shape), *to_ours), request)
    outputs = {
        f"The dump's values are right, but they lie in {other} order.": np.moveaxis(layer.expected, *to_other),
        f"The layer took this {ours} data for {other}.": np.moveaxis(misread, *to_other),
        f"The layer read its {ours} input as {other}.": misread,
    }
    if layer.got.ndim == x.ndim:
        retagged = replace(request, format=other, size=split(layer.got.shape, other)[1])
        if retagged.output_shape == layer.got.shape:
            outputs[f"The layer resized the axes of {other}, not those of {ours}."] = reference.resize(x, retagged)
    for finding, output in outputs.items():
        if output.size == layer.got.size and _reproduces(layer, output.reshape(layer.got.shape), request.mode, loose):
            return f"{finding} Tag the tensors with the layout that they have, or transpose them."
    return None


def _only_at_border(layer: Layer, loose: bool) -> bool:
    """Whether every wrong value is on the outermost ring, or has its centre beyond the input's edge pixels."""
    request = layer.request
    if layer.wrong is None:
        return False
    interior = reference.mismatches(layer.got, layer.expected, *layer.tolerance(request.mode, loose=loose))
    for index, axis in enumerate(request.axes):
        centre = reference.coordinates(replace(request, mode="bilinear"), index)
        inside = (centre >= 0) & (centre <= request.input_size[index] - 1)
        inside[[0, -1]] = False
        interior = interior.compress(inside, axis)
    return interior.size > 0 and not interior.any()


_SEARCHES: tuple[tuple[str, Callable[[Layer, bool], str | None]], ...] = (
    ("align_corners", partial(_first_fitting, _corner_guesses)),
    ("mode", partial(_first_fitting, _mode_guesses)),
    ("scale", partial(_first_fitting, _scale_guesses)),
    ("layout", _layout_search),
    ("coordinates", partial(_first_fitting, _coordinate_guesses)),
)
