"""A program that loads the libascendcl.so it is given, and writes a line of JSON about device 0."""

from __future__ import annotations

import ctypes
import json
import sys

# From aclrtDevAttr in acl/acl_rt.h.
_ATTRIBUTES = {"vector_cores": 201, "ub_bytes": 204}


def _check(call: str, status: int) -> None:
    if status != 0:
        raise OSError(f"{call} returned {status}")


def _describe(library: str) -> dict[str, str | int | None]:
    acl = ctypes.CDLL(library)
    _check("aclInit", acl.aclInit(None))
    _check("aclrtSetDevice", acl.aclrtSetDevice(0))
    acl.aclrtGetSocName.restype = ctypes.c_char_p
    name = acl.aclrtGetSocName()
    if not name:
        raise OSError("aclrtGetSocName gave no name")
    answer: dict[str, str | int | None] = {"chip": name.decode(errors="replace")}
    for key, attribute in _ATTRIBUTES.items():
        value = ctypes.c_int64()
        known = hasattr(acl, "aclrtGetDeviceInfo") and acl.aclrtGetDeviceInfo(0, attribute, ctypes.byref(value)) == 0
        answer[key] = value.value if known else None
    acl.aclrtResetDevice(0)
    acl.aclFinalize()
    return answer


if __name__ == "__main__":
    try:
        sys.stdout.write(f"\n{json.dumps(_describe(sys.argv[1]))}\n")
    except (OSError, AttributeError) as error:
        raise SystemExit(str(error)) from None
