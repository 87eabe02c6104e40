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
    size: int  # bytes; 0 where an element has no whole number of them
    code: int  # the value of both ge::DataType and aclDataType
    ge: str
    acl: str  # ACL_DT_UNDEFINED where ACL has no name for it
    json: str  # in binary.json
    doc: str
    kernel: str  # the Ascend C type; "unknown", as in CANN's build, where there is none
    short: str  # in ATK case files

    @property
    def numpy(self) -> np.dtype[Any]:
        # Imported late: a build with nothing to do must not wait for NumPy.
        import ml_dtypes
        import numpy as np

        if self.name in DTYPES or self.name in ("complex64", "complex128"):
            return np.dtype(ml_dtypes.bfloat16 if self.name == "bfloat16" else self.name)
        if self.name in _FLOAT8 and hasattr(ml_dtypes, _FLOAT8[self.name]):
            return np.dtype(_FLOAT8[self.name])
        raise Error(f"NumPy has no array of {self.name}, so op.yaml can declare it but no test can pass its data")

    def __str__(self) -> str:
        return self.name


def _integer(name: str, size: int, code: int) -> DType:
    upper = name.upper()
    return DType(name, size, code, f"DT_{upper}", f"ACL_{upper}", name, upper, f"{name}_t", name)


def _rare(name: str, size: int, code: int, kernel: str = "unknown", in_acl: bool = False) -> DType:
    upper = name.upper()
    return DType(
        name, size, code, f"DT_{upper}", f"ACL_{upper}" if in_acl else "ACL_DT_UNDEFINED", name, upper, kernel, name
    )


# The numbers that both NumPy and C++ have.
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

# Every dtype that op.yaml takes.
DECLARABLE: dict[str, DType] = DTYPES | {
    dtype.name: dtype
    for dtype in (
        _rare("complex32", 4, 33, "complex32", in_acl=True),
        _rare("complex64", 8, 16, "complex64", in_acl=True),
        _rare("complex128", 16, 17, in_acl=True),
        _rare("hifloat8", 1, 34, "hifloat8_t", in_acl=True),
        _rare("float8_e5m2", 1, 35, "fp8_e5m2_t", in_acl=True),
        _rare("float8_e4m3fn", 1, 36, "fp8_e4m3fn_t", in_acl=True),
        _rare("float8_e8m0", 1, 37, "fp8_e8m0_t", in_acl=True),
        _rare("float6_e3m2", 0, 38, in_acl=True),
        _rare("float6_e2m3", 0, 39, in_acl=True),
        _rare("float4_e2m1", 0, 40, "fp4x2_e2m1_t", in_acl=True),
        _rare("float4_e1m2", 0, 41, "fp4x2_e1m2_t", in_acl=True),
        _rare("hifloat4", 0, 42),
        _rare("int4", 0, 29, "int4b_t", in_acl=True),
        _rare("int2", 0, 31, "int2b_t"),
        _rare("uint2", 0, 32),
        _rare("uint1", 0, 30, "uint1b_t", in_acl=True),
        _rare("qint8", 1, 18),
        _rare("qint16", 2, 19),
        _rare("qint32", 4, 20),
        _rare("quint8", 1, 21),
        _rare("quint16", 2, 22),
        _rare("string", 0, 13, in_acl=True),
        _rare("string_ref", 0, 24),
        _rare("dual", 5, 25),
        _rare("dual_sub_int8", 1, 14),
        _rare("dual_sub_uint8", 1, 15),
        _rare("resource", 8, 23),
        _rare("variant", 8, 26),
        _rare("undefined", 0, 28),
    )
}
# Their names in ml_dtypes.
_FLOAT8 = {"float8_e5m2": "float8_e5m2", "float8_e4m3fn": "float8_e4m3fn", "float8_e8m0": "float8_e8m0fnu"}

# The values of ge::Format. aclFormat has some of them, with the same values.
# fmt: off
FORMATS: dict[str, int] = {
    "NCHW": 0, "NHWC": 1, "ND": 2, "NC1HWC0": 3, "FRACTAL_Z": 4, "NC1C0HWPAD": 5, "NHWC1C0": 6, "FSR_NCHW": 7,
    "FRACTAL_DECONV": 8, "C1HWNC0": 9, "FRACTAL_DECONV_TRANSPOSE": 10, "FRACTAL_DECONV_SP_STRIDE_TRANS": 11,
    "NC1HWC0_C04": 12, "FRACTAL_Z_C04": 13, "CHWN": 14, "FRACTAL_DECONV_SP_STRIDE8_TRANS": 15, "HWCN": 16,
    "NC1KHKWHWC0": 17, "BN_WEIGHT": 18, "FILTER_HWCK": 19, "HASHTABLE_LOOKUP_LOOKUPS": 20,
    "HASHTABLE_LOOKUP_KEYS": 21, "HASHTABLE_LOOKUP_VALUE": 22, "HASHTABLE_LOOKUP_OUTPUT": 23,
    "HASHTABLE_LOOKUP_HITS": 24, "C1HWNCoC0": 25, "MD": 26, "NDHWC": 27, "FRACTAL_ZZ": 28, "FRACTAL_NZ": 29,
    "NCDHW": 30, "DHWCN": 31, "NDC1HWC0": 32, "FRACTAL_Z_3D": 33, "CN": 34, "NC": 35, "DHWNC": 36,
    "FRACTAL_Z_3D_TRANSPOSE": 37, "FRACTAL_ZN_LSTM": 38, "FRACTAL_Z_G": 39, "RESERVED": 40, "ALL": 41, "NULL": 42,
    "ND_RNN_BIAS": 43, "FRACTAL_ZN_RNN": 44, "NYUV": 45, "NYUV_A": 46, "NCL": 47, "FRACTAL_Z_WINO": 48,
    "C1HWC0": 49, "FRACTAL_NZ_C0_16": 50, "FRACTAL_NZ_C0_32": 51, "FRACTAL_NZ_C0_2": 52, "FRACTAL_NZ_C0_4": 53,
    "FRACTAL_NZ_C0_8": 54,
}
# fmt: on

_SPELLINGS = {
    spelling.lower(): dtype
    for dtype in DECLARABLE.values()
    for spelling in (dtype.name, dtype.ge, dtype.acl, dtype.json, dtype.doc, dtype.kernel, dtype.short)
    if spelling != "unknown"
} | {spelling: DECLARABLE[name] for name, spelling in _FLOAT8.items()}
BY_CODE = {dtype.code: dtype for dtype in DECLARABLE.values()}
_FORMAT_SPELLINGS = {name.upper(): name for name in FORMATS}


def lookup(spelling: str) -> DType | None:
    """The dtype that `spelling` means (`FLOAT16`, `fp16`, `ge::DT_BF16`, `torch.half`), if any."""
    bare = spelling.strip().lower().rpartition("::")[2]
    return _SPELLINGS.get(bare.removeprefix("torch.").removeprefix("np."))


def find(spelling: str) -> DType:
    dtype = lookup(spelling)
    if dtype is None:
        raise Error(unknown("dtype", spelling, DECLARABLE))
    return dtype


def lookup_format(spelling: str) -> str | None:
    """The format that `spelling` means (`nchw`, `ge::FORMAT_ND`, `ACL_FORMAT_NCL`), if any."""
    name = spelling.strip().upper().rpartition("::")[2].removeprefix("ACL_").removeprefix("FORMAT_")
    return _FORMAT_SPELLINGS.get(name)


def find_format(spelling: str) -> str:
    name = lookup_format(spelling)
    if name is None:
        raise Error(unknown("format", spelling, FORMATS))
    return name
