"""The directory for an imported operator: its original files, with only what the project has changed since."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from opwright import gen, spec
from opwright.dtypes import DECLARABLE
from opwright.errors import Error
from opwright.opscv import dtype_lists, layout, suites
from opwright.opscv.export import cmake, project_files, target
from opwright.opscv.export.patch_config import patch_binary_json, patch_ini
from opwright.opscv.export.patch_def import patch_definition
from opwright.opscv.export.patch_lists import patch_lists
from opwright.opscv.export.patch_page import patch_by_opdef, patch_interface_page
from opwright.opscv.export.style import CPP_SUFFIXES, Style
from opwright.opscv.export.target import Tree
from opwright.opscv.origin import Origin
from opwright.opscv.record import record_text
from opwright.spec import Operator, Project
from opwright.spec.sources import definition_path


def directory(
    project: Project, operator: Operator, origin: Origin, style: Style, experimental: bool = False
) -> tuple[Tree, list[str]]:
    """The files, and remarks for the user."""
    original = target.read_tree(origin.directory)
    before = spec.load(origin.spec).operator(operator.name)
    if before.file != operator.file:
        raise Error(f"{operator.name} was imported with the file name {before.file}, which an export cannot change")
    work = _Work(project, before, operator, origin, style, original, dict(original))
    work.copy_sources()
    work.copy_edited_tests()
    work.update_config()
    work.update_definition_and_pages()
    work.update_dtype_lists()
    work.add_suites(experimental)
    return work.tree, work.remarks


@dataclass
class _Work:
    project: Project
    old: Operator
    new: Operator
    origin: Origin
    style: Style
    original: Tree
    tree: Tree
    remarks: list[str] = field(default_factory=list)

    @property
    def api_dir(self) -> str:
        return target.api_dir(self.original, None)

    def copy_sources(self) -> None:
        texts = project_files.read(self.project, self.new)
        strays = project_files.strays(self.project, self.new)
        places = {name: project_files.place(name, self.new, self.api_dir) for name in texts} | strays
        places.update(self.origin.copied)
        for name, place in self.origin.copied.items():
            path = self.project.root / name
            if not path.is_file():
                self.tree.pop(place, None)
            elif (text := layout.decode(path.read_bytes())) != self.original.get(place):
                if strays and not name.endswith(".md"):
                    text = project_files.relocated(name, text, {**strays, name: place})
                self.tree[place] = self.style.formatted_like(place, text, self.original.get(place, ""))
        left_out = {*self.origin.copied, *self._untouched_pages(texts), definition_path(self.new).as_posix()}
        for name in (name for name in texts if name not in left_out and not name.startswith("config/")):
            self.tree[places[name]] = self.style.finish(name, project_files.relocated(name, texts[name], places))

    def copy_edited_tests(self) -> None:
        """A test that came with the import is edited by putting a copy at the same path in the project."""
        for name, text in self.original.items():
            if name.startswith("tests/") and (copy := self.project.root / name).is_file():
                self.tree[name] = self.style.formatted_like(name, layout.decode(copy.read_bytes()), text)

    def _untouched_pages(self, texts: Tree) -> set[str]:
        """Pages that `invoke docs` started for what had none upstream, and that nobody has written in."""
        started = gen.docs(replace(self.project, root=self.origin.spec.parent))
        known = {self.old.name, *(interface.name for interface in self.old.interfaces)}
        return {p.as_posix() for p, text in started.items() if p.stem in known and texts.get(p.as_posix()) == text}

    def update_config(self) -> None:
        old, new = project_files.generated(self.old), project_files.generated(self.new)
        for name in (name for name in {**old, **new} if name.startswith("config/") and old.get(name) != new.get(name)):
            place = f"op_host/{name}"
            if name not in new:
                self.tree.pop(place, None)
            elif name in old and place in self.original:
                patch = patch_binary_json if name.endswith(".json") else patch_ini
                self.tree[place] = patch(self.original[place], old[name], new[name])
            else:
                self.tree[place] = new[name]

    def update_definition_and_pages(self) -> None:
        if self.old == self.new:
            return
        name = definition_path(self.old).as_posix()
        source, text = self.origin.directory / name, project_files.generated(self.new)[name]
        old, new = record_text(self.original[name], source), record_text(text, source)
        patched = patch_definition(self.original[name], old, new)
        if patched is None:
            self.remarks.append(f"{name} is written anew, since no small edit gives it what op.yaml now says")
            self.tree[name] = self.style.finish(name, text, self.original[name])
        else:
            self.tree[name] = self.style.formatted_like(name, patched, self.original[name])
        for page in (place for place in self.origin.copied.values() if place.endswith(".md") and place in self.tree):
            stem, remarks = PurePosixPath(page).stem, list[str]()
            self.tree[page], encode = layout.editable(self.tree[page])
            if any(interface.name == stem for interface in self.old.interfaces):
                self.tree[page], remarks = patch_interface_page(self.tree[page], stem, self.old, self.new)
            elif page == "README.md" or stem == f"aclnn{self.old.name}":
                self.tree[page], remarks = patch_by_opdef(self.tree[page], old, new, tagged=page != "README.md")
            elif stem.startswith("aclnn") and old != new:
                remarks = ["op.yaml does not have this interface, so see whether the change concerns its page"]
            self.tree[page] = encode(self.tree[page])
            self.remarks += [f"{page}: {remark}" for remark in remarks]
        if old.attrs != new.attrs or [t.name for t in self.old.base.tensors] != [t.name for t in self.new.base.tensors]:
            self.remarks.append("the tensors or attributes have changed; describe them in the pages under docs/")

    def add_suites(self, experimental: bool) -> None:
        """Beside upstream's own tests, under other names."""
        tests = suites.generate(
            self.project,
            self.new,
            self.api_dir,
            suffix=suites.BESIDE,
            experimental=experimental,
            aclnn_folder=cmake.aclnn_suite_folder(self.original),
        )
        if not tests.files:
            return
        lists = cmake.lists(self.new, self.api_dir, {*self.tree, *tests.files}, tests.kernel_call)
        missing = {name: text for name, text in lists.items() if name.startswith("tests/") and name not in self.tree}
        self.tree.update({name: self.style.finish(name, text) for name, text in {**tests.files, **missing}.items()})
        if cmake.HOST_SUITES in self.tree:
            self.tree[cmake.HOST_SUITES] = cmake.with_inference_suite(
                cmake.HOST_SUITES, self.tree[cmake.HOST_SUITES], tests.files
            )

    def update_dtype_lists(self) -> None:
        """An imported aclnn layer checks dtypes against lists of its own."""
        names = [name for name in self.tree if name.startswith(f"{self.api_dir}/") and name.endswith(CPP_SUFFIXES)]
        for name in names:
            text, remarks = patch_lists(name, self.tree[name], self.old, self.new)
            if text != self.tree[name]:
                self.tree[name] = self.style.formatted_like(name, text, self.tree[name])
            self.remarks += remarks
        code = "".join(self.tree[name] for name in names)
        had = {dtype for support in self.old.socs for dtype in support.dtypes}
        for dtype in dict.fromkeys(d for support in self.new.socs for d in support.dtypes if d not in had):
            if dtype in dtype_lists.named_in(code) or "_support.h" in code:
                continue
            for name in (name for name in names if name.endswith(".cpp") and not dtype_lists.find(self.tree[name])):
                if check := re.search(r"(?i)\w*(check\w*d(ata)?_?type|dtype_not_support)\w*|\bDT_\w+", self.tree[name]):
                    place = f"{name}:{layout.line_at(self.tree[name], check.start())}"
                    self.remarks.append(
                        f"{place}: there is no plain list here; see that it takes {DECLARABLE[dtype].ge}"
                    )
