"""config/<soc>/: the binaries that the device compiler builds, and how they are keyed."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from typing import Any

from opwright.dtypes import DTYPES
from opwright.gen.text import BANNER
from opwright.spec.model import AttrValue, Binary, Operator, Support

_ZEROS: dict[str, AttrValue] = {"bool": False, "int": 0, "float": 0.0, "string": ""}


def zero_of(attr_type: str) -> AttrValue:
    """The value that an attribute has in a binary's entry, unless op.yaml gives another."""
    return _ZEROS.get(attr_type, ())


def binary_json(operator: Operator, support: Support) -> str:
    entries: list[dict[str, Any]] = []
    for binary in support.binaries or ():
        entries.append(_entry(operator, support, binary, binary.name or _derived_name(operator, support, binary)))
    # ops-cv's build greps this file, so each key has its own line.
    return json.dumps({"op_type": operator.name, "op_list": entries}, indent=2) + "\n"


def simplified_key(operator: Operator, support: Support) -> str:
    return f"; {BANNER}\n[{operator.name}]\ndefault={support.simplified_key}\n"


def _entry(operator: Operator, support: Support, binary: Binary, name: str) -> dict[str, Any]:
    entry: dict[str, Any] = {"bin_filename": name, "inputs": [], "outputs": []}
    cells = zip(support.tensors, binary.row.dtypes, binary.row.formats, binary.format_match_modes, strict=True)
    for tensor, dtype, layout, mode in cells:
        side = entry["outputs" if tensor.is_output else "inputs"]
        side.append(
            {
                "name": tensor.name,
                "index": len(side),
                "dtype": DTYPES[dtype].json,
                "format": layout,
                "paramType": "optional" if tensor.optional else "required",
                "shape": [-2],
                **({"format_match_mode": mode} if mode else {}),
            }
        )
    values = dict(binary.attrs)
    if operator.attrs:
        entry["attrs"] = [
            {"name": attr.name, "dtype": attr.type, "value": values.get(attr.name, zero_of(attr.type))}
            for attr in operator.attrs
        ]
    return entry


def _derived_name(operator: Operator, support: Support, binary: Binary) -> str:
    """The name that CANN's own build would give: the MD5 of the nameless entry, as that build writes it."""
    modes = tuple(mode or "FormatAgnostic" for mode in binary.format_match_modes)
    entry = _entry(operator, support, replace(binary, format_match_modes=modes), "")
    for attr in entry.get("attrs", ()):
        attr["dtype"] = attr["dtype"].replace("string", "str")
    document = json.dumps({"op_type": operator.name, "op_list": [entry]}, indent=2)
    return f"{operator.name}_{hashlib.md5(document.encode(), usedforsecurity=False).hexdigest()}"
