"""Lays out one SoC's operators as an msOpGen-style project, which CANN builds without opwright."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from opwright import spec, textfile
from opwright.build import tools
from opwright.build.cann import includes
from opwright.build.cann.includes import Placed
from opwright.build.checkout import View
from opwright.build.needs import Needs, needs_of
from opwright.errors import Error
from opwright.gen import aicpu
from opwright.spec import Operator, OperatorFiles, Project, origin

_SKELETON = Path(__file__).with_name("skeleton")
# l0op::Contiguous and its kin. aclnn_kernels/common/ holds only macros.
_BUILT_IN_INCLUDE = re.compile(rb'#\s*include\s*["<](aclnn_kernels|level0)/\w+\.h')


def name_of(project: Project) -> str:
    """The words that all operators' file names start with, or else the first one's name. It is the vendor name."""
    columns = zip(*(operator.file.split("_") for operator in project.operators), strict=False)
    shared = itertools.takewhile(lambda words: len(set(words)) == 1, columns)
    return "_".join(words[0] for words in shared) or project.operators[0].file


def operators_on(project: Project, soc: str) -> tuple[Operator, ...]:
    """The operators that have a kernel on `soc`. There is at least one."""
    operators = tuple(operator for operator in project.operators if operator.on(soc))
    if not operators:
        raise Error(f"no operator in op.yaml has a kernel for {soc}; its SoCs are {', '.join(project.soc_names)}")
    return operators


def contents(project: Project, soc: str, compiled: Collection[Path] = ()) -> dict[str, bytes]:
    """Every file of the CANN project, by its relative path.

    `compiled` are the user's files that a compiler has read. They show the includes that the text does not.
    """
    files = {operator: spec.files_of(project, operator) for operator in operators_on(project, soc)}
    needs = {}
    for operator, own in files.items():
        needs[operator] = _needs(project, operator, own.all, compiled)
        _require_sources(project, operator, soc, own, needs[operator])
    sources = {path for own in files.values() for path in (*own.kernel, *own.host, *own.api)}
    sources.update(path for own in files.values() for path in own.config if path.parent.name == soc)
    sources.update(path for found in needs.values() for path in found.files)
    for path in sorted(_unexplained(project, compiled) - sources):
        if not path.is_relative_to(project.root):
            raise Error(f"the build read {path}, and no #include names it plainly; move it into the project")
        sources.add(path)
    placed = includes.place(project.root, sources, needs.values())
    return {
        **_aicpu_files(project, files),
        **{name.as_posix(): path.read_bytes() for path, name in placed.names.items()},
        **{name.as_posix(): os.fsencode(text) for name, text in placed.forwarders.items()},
        **{name: (_SKELETON / name).read_bytes() for name in ("CMakeLists.txt", "build.sh")},
        "CMakePresets.json": _presets(name_of(project), soc).encode(),
        "operators.cmake": os.fsencode(_lists(project, soc, files, needs, placed)),
    }


def _aicpu_files(project: Project, files: dict[Operator, OperatorFiles]) -> dict[str, bytes]:
    operators = [operator for operator in files if operator.aicpu]
    if missing := [operator.name for operator in operators if not files[operator].aicpu]:
        raise Error(f"op.yaml gives {missing[0]} an AI CPU kernel, but op_kernel_aicpu/ has no source of its name")
    contents = read(project, (path for own in files.values() for path in own.aicpu))
    if operators:
        contents["aicpu.cmake"] = (_SKELETON / "aicpu.cmake").read_bytes()
        contents["cust_aicpu_kernel.json"] = aicpu.package_json(operators, _aicpu_library(project)).encode()
    return contents


def _aicpu_library(project: Project) -> str:
    return f"lib{name_of(project)}_aicpu_kernels.so"


def narrower(project: Project, soc: str) -> list[str]:
    """Where the installed package may take less than CANN's own interfaces, which it replaces."""
    lines = []
    for operator in operators_on(project, soc):
        lines += [f"{each.name}: {text}" for each in operator.interfaces if each.on(soc) for text in each.narrower]
        kernel = operator.on(soc) or operator.base
        supports = filter(None, (each.on(soc) for each in operator.interfaces))
        further = dict.fromkeys(
            d for each in supports for d in each.dtypes if d in operator.aicpu and d not in kernel.dtypes
        )
        if further:
            lines.append(
                f"{operator.name}: its AI CPU kernel, which serves {' and '.join(further)} and all else that the "
                "AI Core kernel cannot, is installed only if the toolkit has its cross compiler for the AI CPU."
            )
    return lines


def _needs(project: Project, operator: Operator, own: Iterable[Path], compiled: Collection[Path]) -> Needs:
    view = replace(View.of_project(project.root, operator.name), compiled=tuple(sorted(compiled)))
    return needs_of(view, operator.name, own)


def _unexplained(project: Project, compiled: Collection[Path]) -> set[Path]:
    """What a compiler read and no text includes by name, such as a header whose name a macro puts together."""
    left = set(compiled)
    for operator in project.operators if left else ():
        own = spec.files_of(project, operator).all
        left -= {*own, *_needs(project, operator, own, compiled).files}
    return {path for path in left if path.parent != project.root / "examples"}


def read(project: Project, paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in paths}


def _require_sources(project: Project, operator: Operator, soc: str, own: OperatorFiles, needs: Needs) -> None:
    stem = dict((operator.on(soc) or operator.base).extend_cfg).get("opFile.value", operator.file)
    needed = [own.kernel_entry.parent / f"{stem}.cpp", own.definition]
    # An imported layer has its own way with names, and may leave an interface for CANN to generate.
    if not origin.load_if_sound(project.root, operator.name):
        needed += [project.root / "op_api" / f"{interface.file}.cpp" for interface in operator.interfaces]
    missing = [str(path.relative_to(project.root)) for path in needed if not path.is_file()]
    if not _host_sources(operator, needs)[0]:
        missing.append(f"op_host/{operator.file}_tiling.cpp")
    if missing:
        raise Error(f"{operator.name} cannot be built with CANN: it has no {', '.join(missing)}")


def _written_interfaces(project: Project, operator: Operator, needs: Needs) -> list[Path]:
    """The headers of the interfaces that op_api/ implements."""
    code = b"".join(path.read_bytes() for path in needs.api.sources)
    headers = {interface.name: project.root / "op_api" / f"{interface.file}.h" for interface in operator.interfaces}
    return [
        header
        for name, header in headers.items()
        if header.with_suffix(".cpp") in needs.api.sources or f"{name}GetWorkspaceSize".encode() in code
    ]


def _host_sources(operator: Operator, needs: Needs) -> tuple[list[Path], list[Path]]:
    """The sources of the tiling library and of the inference library. Helpers go into both."""
    roles = {
        path: f"_{path.stem}" if path.parent.name == operator.file else path.stem.removeprefix(operator.file)
        for path in needs.host.sources
    }
    tiling = [path for path, role in roles.items() if "_infershape" not in role]
    return tiling, [path for path, role in roles.items() if "_tiling" not in role]


def _lists(
    project: Project, soc: str, files: dict[Operator, OperatorFiles], needs: dict[Operator, Needs], placed: Placed
) -> str:
    def relative(paths: Iterable[Path]) -> list[str]:
        return sorted({tools.check_path(path.relative_to(project.root)).as_posix() for path in paths})

    host = [_host_sources(operator, found) for operator, found in needs.items()]
    api = [path for found in needs.values() for path in found.api.files]
    written = {operator: _written_interfaces(project, operator, found) for operator, found in needs.items()}
    include_dirs = [folder.as_posix() for folder in placed.include_dirs]
    # CANN compiles a copy of op_kernel/, from which no relative path leads to the rest.
    kernel_files = (path for found in needs.values() for path in found.kernel.files)
    reaches_out = include_dirs or any(not path.is_relative_to(project.root / "op_kernel") for path in kernel_files)
    variables: dict[str, Sequence[str]] = {
        "PACKAGED_SOC": [soc],
        "KERNELS": [operator.file for operator in files],
        "OPERATORS_WITH_INTERFACES": [op.name.lower().replace("_", "") for op in files if written[op]],
        "NEEDS_BUILT_IN_OPERATORS": ["ON" if any(map(_calls_built_in_operators, api)) else "OFF"],
        "DEFINITION_SOURCES": relative(own.definition for own in files.values()),
        "TILING_SOURCES": relative(path for tiling, _ in host for path in tiling),
        "INFERENCE_SOURCES": relative(path for _, inference in host for path in inference),
        "API_SOURCES": relative(path for found in needs.values() for path in found.api.sources),
        "AICPU_SOURCES": relative(path for own in files.values() for path in own.aicpu if path.suffix == ".cpp"),
        "AICPU_LIBRARY": [_aicpu_library(project)],
        "INCLUDE_DIRS": include_dirs,
        "KERNEL_INCLUDE_DIRS": [*include_dirs, "op_kernel", "."] if reaches_out else [],
        "API_HEADERS": relative(path for headers in written.values() for path in headers),
    }
    lines = ["# What CMakeLists.txt builds. Generated by opwright from op.yaml."]
    for name, values in variables.items():
        lines.append("\n    ".join([f"set({name}", *map(tools.quote, values)]) + ")")
    return "\n".join(lines) + "\n"


def _calls_built_in_operators(path: Path) -> bool:
    return _BUILT_IN_INCLUDE.search(path.read_bytes()) is not None


def _presets(vendor: str, soc: str) -> str:
    settings = {
        "CMAKE_BUILD_TYPE": ("STRING", "Release"),
        "ASCEND_COMPUTE_UNIT": ("STRING", soc),
        "vendor_name": ("STRING", vendor),
        "ENABLE_SOURCE_PACKAGE": ("BOOL", "True"),
        "ENABLE_BINARY_PACKAGE": ("BOOL", "True"),
        "ASCEND_PYTHON_EXECUTABLE": ("STRING", "python3"),
    }
    preset = {
        "name": "default",
        "generator": "Unix Makefiles",
        "binaryDir": "${sourceDir}/build_out",
        "cacheVariables": {name: {"type": kind, "value": value} for name, (kind, value) in settings.items()},
    }
    return textfile.json_text({"version": 1, "configurePresets": [preset]}, indent=4)
