"""Reads the ARG words of `opwright sim`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opwright import dtypes, npy
from opwright.errors import Error
from opwright.run.single import Argument, InOut, Output

_OUTPUT = re.compile(r"(\d{1,30}|0[xX][0-9a-fA-F]{1,30})(?::(.*))?")
_WRITABLE = ":inout"


def parse(words: Sequence[str]) -> list[Argument]:
    """An output that names no dtype has the first input's, if its size allows, and otherwise uint8."""
    arrays = {word: _read(word.removesuffix(_WRITABLE)) for word in words if not _OUTPUT.fullmatch(word)}
    usual = next((array.dtype for array in arrays.values()), np.dtype(np.uint8))
    return [
        _output(word, usual)
        if word not in arrays
        else InOut(arrays[word])
        if word.endswith(_WRITABLE)
        else arrays[word]
        for word in words
    ]


def _read(word: str) -> NDArray[Any]:
    path = Path(word)
    if not path.is_file():
        raise Error(f"'{word}' is neither a .npy file that exists nor the size of an output in bytes")
    array = npy.load(path)
    if array.dtype.kind in "SUMm":
        raise Error(f"{path} holds {array.dtype}, not numbers")
    return array


def _output(word: str, usual: np.dtype[Any]) -> Output:
    digits, colon, name = word.partition(":")
    size = int(digits, 16 if "x" in digits.lower() else 10)
    if not colon:
        return Output(
            size, usual if usual.names is None and usual.itemsize and size % usual.itemsize == 0 else np.uint8
        )
    dtype = dtypes.find(name)
    if size % dtype.size:
        raise Error(f"'{word}': {size} bytes are not a whole number of {dtype} elements")
    return Output(size, dtype.numpy)
