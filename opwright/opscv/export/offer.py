"""What an operator's directory gives to its users and to other operators, so that an export can lose none of it."""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from opwright.opscv import layout, pages
from opwright.opscv.export.project_files import INCLUDE
from opwright.opscv.export.style import CPP_SUFFIXES
from opwright.opscv.export.target import Target, Tree
from opwright.opscv.opdef import OpDef

_CLASSES = ("image", "objdetect", "experimental")


@dataclass(frozen=True)
class Offer:
    kernel_socs: tuple[str, ...]
    # (what has it, SoC or "" for any, dtype or "" for the SoC itself)
    support: frozenset[tuple[str, str, str]]
    interfaces: frozenset[str]
    borrowed: frozenset[str]  # other operators' headers, through which it serves further SoCs or dtypes


def of(tree: Tree, opdef: OpDef | None) -> Offer:
    code = {name: text for name, text in tree.items() if name.startswith("op_") and name.endswith(CPP_SUFFIXES)}
    headers = "".join(text for name, text in code.items() if name.endswith(".h"))
    includes = {path for text in code.values() for _, path in INCLUDE.findall(text)}
    return Offer(
        kernel_socs=tuple(opdef.configs) if opdef else (),
        support=frozenset([*_declared(opdef), *_documented(tree)]),
        interfaces=frozenset(re.findall(r"\b(aclnn\w+)GetWorkspaceSize\s*\(", headers)),
        borrowed=frozenset(path for path in includes if path.partition("/")[0] in _CLASSES),
    )


def _declared(opdef: OpDef | None) -> Iterator[tuple[str, str, str]]:
    for soc, config in opdef.configs.items() if opdef else ():
        yield "the OpDef", soc, ""
        for kind, params in (("input", config.inputs), ("output", config.outputs)):
            for index, param in enumerate(params):
                yield from ((f"the OpDef's {kind} {index}", soc, dtype) for dtype in param.dtypes)


def _documented(tree: Tree) -> Iterator[tuple[str, str, str]]:
    """Only the pages tell what an interface serves through other operators."""
    for name, text in tree.items():
        if re.fullmatch(r"README\.md|docs/aclnn\w+\.md", name):
            yield from ((name, product.soc, "") for product in pages.products(text) if product.supported)
            rows = (row for table in pages.parameters(text)[:1] for row in table)
            yield from ((name, "", dtype) for row in rows for dtype, _ in pages.dtype_words(row.dtype_cell.text))


def losses(target: Target, tree: Tree, before: Offer, after: Offer) -> list[str]:
    lost = before.support - after.support
    socs = _grouped((soc, source) for source, soc, dtype in lost if not dtype)
    gone = {soc for source, soc, dtype in lost if source == "the OpDef"}
    dtypes = _grouped((d, f"{source} on {soc}" if soc else source) for source, soc, d in lost if d and soc not in gone)
    own = f"{target.location}/"
    return [
        *(f"it would drop the SoC {soc}, which is in {where}" for soc, where in socs),
        *(f"it would drop the dtype {pages.spelling(dtype)}, which is in {where}" for dtype, where in dtypes),
        *(f"it would drop the interface {name}" for name in sorted(before.interfaces - after.interfaces)),
        *(
            f"it would no longer include {path}, which serves some calls"
            for path in sorted(before.borrowed - after.borrowed)
            if not path.startswith(own)
        ),
        *(f"it would remove {header}, which is included by {who}" for header, who in _grouped(_orphans(target, tree))),
    ]


def gains(before: Offer, after: Offer) -> tuple[tuple[str, str], ...]:
    """The OpDef's new SoCs, and the new dtypes of the others."""
    new = {(soc, dtype) for source, soc, dtype in after.support - before.support if source.startswith("the OpDef")}
    return tuple(sorted((soc, dtype) for soc, dtype in new if not dtype or (soc, "") not in new))


def _grouped(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    groups = defaultdict(list)
    for key, value in sorted(set(pairs)):
        groups[key].append(value)
    return [(key, ", ".join(values)) for key, values in groups.items()]


def _orphans(target: Target, tree: Tree) -> Iterator[tuple[str, str]]:
    """Each removed header that another operator includes, with that file."""
    removed = [
        f"{target.location}/{name}" for name in target.tree if name not in tree and name.endswith((".h", ".hpp"))
    ]
    for path in _other_sources(target) if removed else ():
        name = path.relative_to(target.root).as_posix()
        for _, included in INCLUDE.findall(layout.decode(path.read_bytes())):
            # Kernels reach each other as ../<operator>/<header>, which is how they are installed.
            tail = "/" + posixpath.normpath(included).lstrip("./")
            for header in removed if target.directory.name in included.split("/") else ():
                if f"/{header}".endswith(tail) or f"/{header}".replace("/op_kernel/", "/").endswith(tail):
                    yield header, name


def _other_sources(target: Target) -> Iterator[Path]:
    for group in (*_CLASSES, "common"):
        for path in (target.root / group).rglob("*"):
            if path.suffix in CPP_SUFFIXES and not path.is_relative_to(target.directory) and path.is_file():
                yield path
