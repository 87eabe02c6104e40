"""The one table of dtypes and tensor formats, in every spelling that CANN and its users have."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from opwright.errors import Error, unknown

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class DType:
    name: str  # in op.yaml and NumPy
    size: int  # bytes
    code: int  # the value of both ge::DataType and aclDataType
    ge: str
    acl: str
    json: str  # in binary.json
    doc: str
    kernel: str  # the Ascend C type
    short: str  # in ATK case files

    @property
    def numpy(self) -> np.dtype[Any]:
        # Imported late: a build with nothing to do must not wait for NumPy.
        import ml_dtypes
        import numpy as np

        return np.dtype(ml_dtypes.bfloat16 if self.name == "bfloat16" else self.name)

    def __str__(self) -> str:
        return self.name


def _integer(name: str, size: int, code: int) -> DType:
    upper = name.upper()
    return DType(name, size, code, f"DT_{upper}", f"ACL_{upper}", name, upper, f"{name}_t", name)


DTYPES: dict[str, DType] = {
    dtype.name: dtype
    for dtype in (
        DType("float32", 4, 0, "DT_FLOAT", "ACL_FLOAT", "float32", "FLOAT32", "float", "fp32"),
        DType("float16", 2, 1, "DT_FLOAT16", "ACL_FLOAT16", "float16", "FLOAT16", "half", "fp16"),
        DType("bfloat16", 2, 27, "DT_BF16", "ACL_BF16", "bfloat16", "BFLOAT16", "bfloat16_t", "bf16"),
        DType("float64", 8, 11, "DT_DOUBLE", "ACL_DOUBLE", "double", "DOUBLE", "double", "fp64"),
        _integer("uint8", 1, 4),
        _integer("int8", 1, 2),
        _integer("uint16", 2, 7),
        _integer("int16", 2, 6),
        _integer("uint32", 4, 8),
        _integer("int32", 4, 3),
        _integer("uint64", 8, 10),
        _integer("int64", 8, 9),
        DType("bool", 1, 12, "DT_BOOL", "ACL_BOOL", "bool", "BOOL", "bool", "bool"),
    )
}

# The values of both ge::Format and aclFormat.
FORMATS: dict[str, int] = {
    "NCHW": 0,
    "NHWC": 1,
    "ND": 2,
    "NC1HWC0": 3,
    "FRACTAL_Z": 4,
    "HWCN": 16,
    "NDHWC": 27,
    "FRACTAL_NZ": 29,
    "NCDHW": 30,
    "NDC1HWC0": 32,
    "NCL": 47,
}

_SPELLINGS = {
    spelling.lower(): dtype
    for dtype in DTYPES.values()
    for spelling in (dtype.name, dtype.ge, dtype.acl, dtype.json, dtype.doc, dtype.kernel, dtype.short)
}


def lookup(spelling: str) -> DType | None:
    """The dtype that `spelling` means (`FLOAT16`, `fp16`, `ge::DT_BF16`, `torch.half`), if any."""
    bare = spelling.strip().lower().rpartition("::")[2]
    return _SPELLINGS.get(bare.removeprefix("torch.").removeprefix("np."))


def find(spelling: str) -> DType:
    dtype = lookup(spelling)
    if dtype is None:
        raise Error(unknown("dtype", spelling, DTYPES))
    return dtype


def lookup_format(spelling: str) -> str | None:
    """The format that `spelling` means (`nchw`, `ge::FORMAT_ND`, `ACL_FORMAT_NCL`), if any."""
    name = spelling.strip().upper().rpartition("::")[2].removeprefix("ACL_").removeprefix("FORMAT_")
    return name if name in FORMATS else None


def find_format(spelling: str) -> str:
    name = lookup_format(spelling)
    if name is None:
        raise Error(unknown("format", spelling, FORMATS))
    return name
