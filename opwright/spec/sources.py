"""Which files of a project make up one operator."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from opwright.spec.model import Interface, Operator, Project

CODE_FOLDERS = ("op_kernel", "op_host", "op_api")
AICPU_FOLDER = "op_kernel_aicpu"
# An include, or a macro that holds a header's name for one.
_INCLUDE = re.compile(
    rb'^(?:\xef\xbb\xbf)?[ \t]*#[ \t]*(?:include|define[ \t]+\w+(?=[ \t]+"[^"\n]+\.h"))[ \t]*["<]([^">\n]+)[">]',
    re.MULTILINE,
)


@dataclass(frozen=True)
class OperatorFiles:
    """Absolute, sorted paths. The tuples hold only files that exist."""

    kernel_entry: Path  # op_kernel/<op>.cpp
    definition: Path  # op_host/<op>_def.cpp
    kernel: tuple[Path, ...]
    host: tuple[Path, ...]
    api: tuple[Path, ...]
    config: tuple[Path, ...]  # config/<soc>/..., for every SoC
    docs: tuple[Path, ...]
    examples: tuple[Path, ...]
    aicpu: tuple[Path, ...] = ()

    @property
    def all(self) -> tuple[Path, ...]:
        return self.kernel + self.host + self.api + self.config + self.docs + self.examples + self.aicpu


def definition_path(operator: Operator) -> Path:
    return Path("op_host", f"{operator.file}_def.cpp")


def support_header_path(operator: Operator) -> Path:
    return Path("op_api", f"{operator.file}_support.h")


def binary_json_path(operator: Operator, soc: str) -> Path:
    return Path("config", soc, f"{operator.file}_binary.json")


def simplified_key_path(operator: Operator, soc: str) -> Path:
    return Path("config", soc, f"{operator.file}_simplified_key.ini")


def page_path(subject: Operator | Interface) -> Path:
    return Path("docs", f"{subject.name}.md")


def files_of(project: Project, operator: Operator) -> OperatorFiles:
    """The files and folders named after the operator or its interfaces, what they include, and each header's .cpp.

    A project's only operator owns every file in the code folders.
    """
    root = project.root
    code = {path for folder in CODE_FOLDERS for path in files_under(root / folder)}
    owners = {path: _owner(project, path) for path in code}
    mine = _closure({path for path in code if owners[path] is operator}, code, root)
    headers = {path.name for path in mine if owners[path] is operator}
    examples = [
        path
        for path in files_under(root / "examples")
        if len(project.operators) == 1 or any(Path(name).name in headers for name in includes_of(path))
    ]
    example_files = _closure(set(examples), set(files_under(root / "examples")), root)
    aicpu = set(files_under(root / AICPU_FOLDER) if operator.aicpu else ())
    config = [
        root / path(operator, soc) for soc in operator.soc_names for path in (binary_json_path, simplified_key_path)
    ]
    subjects: list[Operator | Interface] = [operator, *operator.interfaces]
    kernel, host, api = (_existing(path for path in mine if root / name in path.parents) for name in CODE_FOLDERS)
    return OperatorFiles(
        kernel_entry=root / "op_kernel" / f"{operator.file}.cpp",
        definition=root / definition_path(operator),
        kernel=kernel,
        host=host,
        api=api,
        config=_existing(config),
        docs=_existing(root / page_path(subject) for subject in subjects),
        examples=_existing(example_files),
        aicpu=_existing(_closure({path for path in aicpu if _owner(project, path) is operator}, aicpu, root)),
    )


def _existing(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(sorted(path for path in paths if path.is_file()))


def files_under(folder: Path) -> list[Path]:
    """Leaves out what editors and Python drop beside sources."""
    return [
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not path.name.endswith(("~", ".orig", ".bak"))
        and not any(part.startswith((".", "#", "__pycache__")) for part in path.relative_to(folder).parts)
    ]


def _owner(project: Project, path: Path) -> Operator | None:
    if len(project.operators) == 1:
        return project.operators[0]
    folder = path.relative_to(project.root).parts[1]
    name = folder if any(folder == operator.file for operator in project.operators) else path.stem
    # The longest name wins: foo_grad.cpp is FooGrad's, not Foo's.
    claims = [
        (len(stem), -index)
        for index, operator in enumerate(project.operators)
        for stem in (operator.file, *(interface.file for interface in operator.interfaces))
        if name == stem or name.startswith(f"{stem}_")
    ]
    return project.operators[-max(claims)[1]] if claims else None


def includes_of(path: Path) -> list[str]:
    if path.suffix not in (".h", ".hh", ".hpp", ".inc", ".inl", ".def", ".c", ".cc", ".cpp", ".asc"):
        return []
    return [os.fsdecode(name) for name in _INCLUDE.findall(path.read_bytes())]


def _closure(seeds: set[Path], candidates: set[Path], root: Path) -> set[Path]:
    found, pending = set(seeds), list(seeds)
    while pending:
        path = pending.pop()
        folders = (path.parent, root, *(root / folder for folder in CODE_FOLDERS))
        reached = [path.with_suffix(".cpp")]
        for name in includes_of(path):
            choices = (Path(os.path.normpath(folder / name)) for folder in folders)
            reached += [choice for choice in choices if choice in candidates][:1]
        new = candidates.intersection(reached) - found
        found |= new
        pending += new
    return found
