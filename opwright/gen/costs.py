"""The cycle model's costs as a header, so that a tiling that weighs its plans does not retype them."""

from __future__ import annotations

import re
from pathlib import Path

from opwright import socs
from opwright.gen.text import BANNER
from opwright.spec.sources import files_under, includes_of

HEADER = Path("op_host", "common", "cycle_costs.h")
_MODEL = Path(__file__).parents[1] / "sim" / "timing" / "costs.h"
_COST = re.compile(r"^constexpr (?:Vector)?Cost k(\w+) *\{([\d.e]+), *(?:([\d.e]+), *)?Basis::(\w+)", re.M)


def requested(root: Path) -> dict[Path, str]:
    """Once a file of op_host/ includes it. A header of that name that was written by hand stays the user's."""
    if (root / HEADER).is_file():
        is_wanted = BANNER.encode() in (root / HEADER).read_bytes()
    else:
        included = (Path(name).name for path in files_under(root / "op_host") for name in includes_of(path))
        is_wanted = HEADER.name in included and not any((root / "op_host").rglob(HEADER.name))
    return {HEADER: _text()} if is_wanted else {}


def _text() -> str:
    chip = socs.find_chip("ascend910b")
    lines = [f"constexpr double CYCLES_PER_US = {chip.mhz};"]
    for name, first, per_repeat, basis in _COST.findall(_MODEL.read_text("utf-8")):
        words = re.sub(r"(?<=[a-z\d])(?=[A-Z][a-z])", "_", name).upper()
        values = {f"{words}_FIXED": first, f"{words}_REPEAT": per_repeat} if per_repeat else {words: first}
        lines += [f"constexpr double {key} = {value};  // {basis.lower()}" for key, value in values.items()]
    return "\n".join(
        [
            f"// {BANNER}",
            "// clang-format off",
            f"// The modelled costs of an {chip.name}'s vector core, in cycles unless the name gives another unit.",
            "#ifndef OP_HOST_CYCLE_COSTS_H\n#define OP_HOST_CYCLE_COSTS_H\n\nnamespace cycle_costs {",
            *lines,
            "}  // namespace cycle_costs\n\n#endif\n",
        ]
    )
