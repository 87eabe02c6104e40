"""Reads .npy files that users give."""

from __future__ import annotations

import tokenize
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opwright import dtypes
from opwright.errors import Error


def load(path: Path) -> NDArray[Any]:
    """The file's array, in C order and this machine's byte order."""
    try:
        # Mapping first compares the header with the file's length, before any memory is taken.
        mapped = np.lib.format.open_memmap(path, mode="r")
    except (ValueError, EOFError, OverflowError, SyntaxError, TypeError, tokenize.TokenError) as error:
        reason = "it is shorter than its header says" if "mmap length" in str(error) else error
        raise Error(f"{path} is not a whole .npy file of numbers: {reason}") from error
    array = np.array(mapped, mapped.dtype.newbyteorder("="), order="C")
    # NumPy has no bfloat16 of its own, and saves one as two anonymous bytes.
    return array.view(dtypes.find("bfloat16").numpy) if array.dtype == "V2" else array
