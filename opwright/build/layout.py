"""Which sources a simulator build compiles, for a project or for a directory in ops-cv's layout."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from opwright import spec
from opwright.build import cache
from opwright.errors import Error
from opwright.spec.sources import files_under

CMAKE = Path(__file__).resolve().parent / "cmake"


@dataclass(frozen=True)
class Foreign:
    """An operator's directory in ops-cv's layout. Its tiling and kernel are built unchanged, its aclnn layer not.

    `operator` declares its tensors, attributes and dtypes.
    """

    directory: Path
    operator: spec.Operator


@dataclass(frozen=True)
class Doubles:
    """Test doubles for a project's aclnn layer: sources that are linked into it, and their include folders."""

    sources: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()


@dataclass(frozen=True)
class OperatorSources:
    operator: spec.Operator
    host: tuple[Path, ...]  # sources and headers, as is `kernel`
    kernel: tuple[Path, ...]


@dataclass(frozen=True)
class Layout:
    root: Path
    cmake_lists: Path  # the folder that holds CMakeLists.txt
    folder: Path  # where it is built
    operators: tuple[OperatorSources, ...]
    include_dirs: tuple[Path, ...]
    definitions: tuple[Path, ...] = ()
    api: tuple[Path, ...] = ()
    examples: tuple[Path, ...] = ()


def of_project(project: spec.Project, doubles: Doubles | None = None) -> Layout:
    root = project.root
    if not (root / "CMakeLists.txt").is_file():
        raise Error(f"{root} has no CMakeLists.txt; restore it, or copy the one that `opwright new` writes")
    extra = doubles or Doubles()
    api = (*compiled(files_under(root / "op_api")), *(path.absolute() for path in extra.sources))
    return Layout(
        root=root,
        cmake_lists=root,
        folder=root / "build" / (f"sim-{cache.digest(doubles)}" if doubles else "sim"),
        operators=tuple(_sources_in(project, operator) for operator in project.operators),
        include_dirs=(*(path.absolute() for path in extra.include_dirs), root),
        definitions=compiled(root.glob("op_host/*_def.cpp")),
        api=api,
        examples=examples_of(project) if api and not doubles else (),
    )


def of_foreign(foreign: Foreign) -> Layout:
    root, operator = foreign.directory.resolve(), foreign.operator
    for needed in ("op_host", "op_kernel"):
        if not (root / needed).is_dir():
            raise Error(f"{foreign.directory} is not an operator's directory: it has no {needed}/")
    if (root / "op.yaml").is_file():
        project = spec.load(root)
        sources = _sources_in(project, project.operator(operator.name))
    else:
        host = [path for path in files_under(root / "op_host") if "op_api" not in path.relative_to(root).parts]
        sources = OperatorSources(operator, _host_files(root, host), tuple(sorted(files_under(root / "op_kernel"))))
    # Within a checkout of ops-cv, operators include its common headers and each other's.
    checkout = next((parent for parent in root.parents if (parent / "common/inc/op_host").is_dir()), None)
    shared = (checkout, checkout / "common/inc") if checkout else ()
    with cache.entry("foreign", cache.digest(root, operator.name)) as entry:
        return Layout(root, CMAKE, entry / "build", (sources,), (root, *shared))


def examples_of(project: spec.Project) -> tuple[Path, ...]:
    return compiled(path for path in project.root.glob("examples/*.cpp") if not path.name.startswith("."))


def compiled(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(sorted(path for path in paths if path.suffix in (".cpp", ".cc")))


def _sources_in(project: spec.Project, operator: spec.Operator) -> OperatorSources:
    found = spec.files_of(project, operator)
    return OperatorSources(operator, _host_files(project.root, found.host), found.kernel)


def _host_files(root: Path, paths: Iterable[Path]) -> tuple[Path, ...]:
    """Leaves out the OpDef, and ops-cv's tiling for the 950 (arch35), whose kernels are not simulated."""
    kept = (path for path in paths if not path.name.endswith("_def.cpp"))
    return tuple(sorted(path for path in kept if "arch35" not in str(path.relative_to(root))))
