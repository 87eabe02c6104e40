"""A build step: `tiling_header.py LIBRARY OP_TYPE HEADER` writes the structs that LIBRARY's tiling classes describe."""

import ctypes
import sys
from pathlib import Path


def write(library: str, op_type: str, header: Path) -> None:
    describe = ctypes.CDLL(library).OpwrightTilingHeader
    describe.restype = ctypes.c_char_p
    text = describe(op_type.encode())
    # An untouched header spares the kernels a rebuild after each change to the tiling.
    if not header.exists() or header.read_bytes() != text:
        header.write_bytes(text)


if __name__ == "__main__":
    write(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
