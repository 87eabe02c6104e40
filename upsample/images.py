"""Reads and writes image files without changing their values, palette or transparency."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, UnidentifiedImageError

from opwright import files
from opwright.errors import Error
from upsample.reference import Array

_KEPT_METADATA = ("transparency", "icc_profile", "exif")
_MODE_OF_CHANNELS = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}


@dataclass(frozen=True)
class Style:
    """All of an image but its pixels."""

    mode: str
    palette: tuple[str, list[int]] | None = None  # the mode of its entries, and their values
    metadata: dict[str, Any] = field(default_factory=dict)


def read(path: Path) -> tuple[Array, Style]:
    """The pixels as [H, W] or [H, W, C]. For a palette image they are its labels."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            with Image.open(path) as image:
                _require_whole(image, path)
                return _pixels(image), _style(image)
    except UnidentifiedImageError as error:
        raise Error(f"{path} is neither a .npy file nor an image in a known format") from error
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise Error(f"cannot read the image {path}: {error}") from error


def require_writable(path: Path) -> None:
    if Image.registered_extensions().get(path.suffix.lower()) not in Image.SAVE:
        raise Error(f"cannot write {path}: its name must end in .npy, or in an image suffix such as .png")


def write(path: Path, pixels: Array, style: Style | None = None) -> None:
    """Write [H, W] or [H, W, C] pixels. Without a `style`, the number of channels decides the mode."""
    image = _image(pixels, style or _plain_style(pixels, path))
    # GIF's optimiser renumbers the labels.
    options = {"optimize": False, **(style.metadata if style else {})}
    with files.replacing(path) as staged:
        try:
            image.save(staged, **options)
        except (OSError, ValueError, TypeError) as error:
            raise Error(f"cannot write {path}: {error}") from error
        if style and style.palette and not _holds_labels(staged, pixels):
            raise Error(f"a {path.suffix} file cannot keep the palette and its labels; write a .png")


def _require_whole(image: Image.Image, path: Path) -> None:
    """Refuse what Pillow would silently cut down."""
    if getattr(image, "n_frames", 1) > 1 and image.format != "MPO":  # A camera's second frame is a preview.
        raise Error(f"{path} has several frames; save them as separate images or as one .npy")
    if len(image.getbands()) > 1 and any(";16" in str(tile[3]) for tile in getattr(image, "tile", ())):
        raise Error(f"{path} has 16-bit colour, which would be cut to 8 bits; save it as a .npy")


def _pixels(image: Image.Image) -> Array:
    pixels = np.asarray(image.convert("L") if image.mode == "1" else image)
    return pixels.astype(pixels.dtype.newbyteorder("="), copy=False)


def _style(image: Image.Image) -> Style:
    palette = (image.palette.mode, image.getpalette(image.palette.mode) or []) if image.palette else None
    metadata = {key: image.info[key] for key in _KEPT_METADATA if image.info.get(key) is not None}
    return Style("I;16" if image.mode.startswith("I;16") else image.mode, palette, metadata)


def _plain_style(pixels: Array, path: Path) -> Style:
    channels = pixels.shape[2] if pixels.ndim == 3 else 1
    if pixels.dtype != np.uint8 or channels not in _MODE_OF_CHANNELS:
        raise Error(
            f"cannot write {path}: an image takes uint8 with 1 to 4 channels, "
            f"but the result is {pixels.dtype} with {channels}; write a .npy"
        )
    return Style(_MODE_OF_CHANNELS[channels])


def _image(pixels: Array, style: Style) -> Image.Image:
    size = (pixels.shape[1], pixels.shape[0])
    if style.mode == "1":
        return Image.frombytes("L", size, pixels.tobytes()).convert("1", dither=Image.Dither.NONE)
    image = Image.frombytes(style.mode, size, pixels.tobytes())
    if style.palette:
        image.putpalette(style.palette[1], style.palette[0])
    return image


def _holds_labels(path: Path, labels: Array) -> bool:
    with Image.open(path) as written:
        return written.mode in ("P", "PA", "L") and np.array_equal(np.asarray(written), labels)
