"""An operator's files as the project has them, and their places in ops-cv's layout."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from opwright import gen, spec
from opwright.build.checkout import View
from opwright.build.needs import needs_of
from opwright.errors import Error
from opwright.gen import costs, headers
from opwright.gen.text import BANNER
from opwright.opscv import layout
from opwright.spec import Operator, Project, origin
from opwright.spec.sources import page_path, support_header_path

INCLUDE = re.compile(r'^([ \t]*#[ \t]*include[ \t]*["<])([^">\n]+)', re.M)
_LINK = re.compile(r"\[([^\]\n]*)\]\(([^)#\s:]+)(#[^)\s]*)?\)")
_MARKER = re.compile(r"^<!--\s*opwright:(?:begin.*?-->\s*\n|end\s*-->[ \t\r]*(?:\n\r?\n|\n|\Z))", re.M)


def read(project: Project, operator: Operator) -> dict[str, str]:
    """By path in the project. Generated files are made afresh, so that an export never needs `invoke gen` first."""
    paths = spec.files_of(project, operator).all
    texts = {path.relative_to(project.root).as_posix(): layout.decode(path.read_bytes()) for path in paths}
    texts = {name: text for name, text in texts.items() if not name.startswith("config/")}
    texts.update({name: layout.decode((project.root / name).read_bytes()) for name in strays(project, operator)})
    texts.update(generated(operator) | _without_banners(headers.requested(project.root, operator)))
    texts.update(
        {name: text for name, text in _without_banners(costs.requested(project.root)).items() if name in texts}
    )
    pages = {page_path(operator), *map(page_path, operator.interfaces)}
    texts.update({path.as_posix(): text for path, text in gen.docs(project).items() if path in pages})
    header = support_header_path(operator)
    if not any(name.endswith(header.name) for text in texts.values() for _, name in INCLUDE.findall(text)):
        texts.pop(header.as_posix(), None)
    return texts


def strays(project: Project, operator: Operator) -> dict[str, str]:
    """The headers that the sources include from outside the operator's folders, each with its place in ops-cv."""
    view = View.of_project(project.root, operator.name)
    own = spec.files_of(project, operator).all
    needs = needs_of(view, operator.name, own)
    places: dict[str, str] = {}
    for path in sorted({header for _, _, header in needs.includes}.difference(own)):
        name = Path(os.path.relpath(path, project.root)).as_posix()
        if not name.startswith(f"{origin.FOLDER}/") and not (view.imported and name in view.imported.copied):
            # ops-cv compiles a copy of op_kernel/, so a kernel's header must be in it.
            folder = "op_kernel" if path in needs.kernel.files else "op_host"
            wanted = f"{folder}/{name.rpartition('../')[2]}"
            if (project.root / wanted).exists() or wanted in places.values():
                raise Error(f"{name} must move to {wanted} in ops-cv, and another file has that name; rename one")
            places[name] = wanted
    return places


def generated(operator: Operator) -> dict[str, str]:
    return _without_banners(gen.operator_sources(operator))


def _without_banners(texts: Mapping[Path, str]) -> dict[str, str]:
    """ops-cv has no op.yaml, so there they are sources like any other."""
    banner = re.compile(rf"\A\W+{re.escape(BANNER)}\n(// clang-format off\n)?")
    return {path.as_posix(): banner.sub("", text) for path, text in texts.items()}


def place(name: str, operator: Operator, api_dir: str) -> str:
    if name == page_path(operator).as_posix():
        return "README.md"
    folder, _, rest = layout.host_place(name, operator.file).partition("/")
    return {"config": "op_host/config", "op_api": api_dir}.get(folder, folder) + f"/{rest}"


def relocated(name: str, text: str, places: Mapping[str, str]) -> str:
    """`text` with its includes or links mended for the move of every file to its place."""

    def moved(reference: str, *folders: str) -> str | None:
        candidates = (posixpath.normpath(posixpath.join(f, reference)) for f in (posixpath.dirname(name), *folders))
        found = next((places[candidate] for candidate in candidates if candidate in places), None)
        return found and posixpath.relpath(f"/{found}", "/" + posixpath.dirname(places[name]))

    def include(match: re.Match[str]) -> str:
        if name.startswith("examples/") and f"op_api/{match[2]}" in places:
            return f"{match[1]}aclnnop/{match[2]}"  # ops-cv builds its examples against the installed package.
        return match[1] + (moved(match[2], "", "op_kernel", "op_host", "op_api") or match[2])

    def link(match: re.Match[str]) -> str:
        target = moved(match[2])
        if target:
            return f"[{match[1]}]({target}{match[3] or ''})"
        # A link that leaves the project was written for the checkout; any other would dangle there.
        return match[0] if match[2].startswith("../../") else match[1]

    if name.endswith(".md"):
        return _LINK.sub(link, _MARKER.sub("", text)).rstrip() + "\n"
    return INCLUDE.sub(include, text)
