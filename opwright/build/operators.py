"""Builds operators for the simulator: derives CMake targets from a layout, and makes the ones that are asked for."""

from __future__ import annotations

import codecs
import contextlib
import os
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from opwright import files
from opwright.build import (
    aicpu,
    cache,
    declarations,
    device_rules,
    diagnostics,
    entries,
    precompiled,
    simulator,
    survey,
    tools,
    ub_variables,
)
from opwright.build.entries import Entry
from opwright.build.flags import ARITHMETIC_CHECKS, COMMON_FLAGS, KERNEL_LINK_FLAGS, check_flags, kernel_flags
from opwright.build.kernels import kernels_of, uses_tiling_macros
from opwright.build.layout import CMAKE, Layout, OperatorSources, compiled
from opwright.build.survey import Survey
from opwright.build.template_keys import Template
from opwright.errors import Error, unknown

API = "cust_opapi"
AICPU = "aicpu_kernels"
_DEFINITIONS = "definitions"
# The toolkit puts these folders on the include path too.
_TOOLKIT_INCLUDES = (".", "aclnnop", "exe_graph", "op_common", "op_common/op_host")


class Build:
    """The targets of one layout. Each operator has a host library, and a library for each of its kernels."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._sources = {sources.operator.name: sources for sources in layout.operators}
        self._kernels = {name: kernels_of(sources, self._root_of(name)) for name, sources in self._sources.items()}
        self._generated = layout.folder / "generated"
        self._listing_file = self._generated / "targets.cmake"
        self._examples = {path.stem: f"example_{index}" for index, path in enumerate(layout.examples)}
        self._copies: dict[Path, bytes] = {}
        self._entries = {entry.kernel.target: entry for name in self._sources for entry in self._entries_of(name)}

    def library(self, target: str) -> Path:
        return self.layout.folder / "lib" / f"lib{target}.so"

    def program(self, example: str) -> Path:
        return self.layout.folder / "examples" / example

    def host_target(self, op_type: str) -> str:
        return f"host_{self._sources[op_type].operator.file}"

    def kernel_targets(self, op_type: str, soc: str) -> list[str]:
        kernels = dict.fromkeys(self._kernels[op_type].get(soc, ()))
        for kernel in kernels:
            if not kernel.source.is_file():
                raise Error(f"{op_type} has no kernel: {kernel.source} is missing")
        return [kernel.target for kernel in kernels]

    def certain_kernel_targets(self, op_type: str, soc: str) -> list[str]:
        """The kernel that every launch takes, if there is one. `make_kernel` makes any other, once it is needed."""
        targets = [] if self._sources[op_type].borrowed else self.kernel_targets(op_type, soc)
        kernel = self._entries[targets[0]].kernel if len(targets) == 1 else None
        return targets if kernel and not (kernel.constant_key or kernel.mentions_templates) else []

    def tiling_keys(self, op_type: str, soc: str, most: int) -> list[int]:
        """The keys that the kernel's source names. Of a template with more than `most`, only some."""
        with self._prepared():
            surveys = self._surveys(self.kernel_targets(op_type, soc)).values()
        made = (each.key for found in surveys if found.template for each in found.template.instances(most))
        return sorted({*made, *(key for found in surveys for key in found.keys)})

    def template(self, op_type: str, soc: str) -> Template | None:
        """The kernel's template parameters, if its entry is a template."""
        with self._prepared():
            surveys = self._surveys(self.kernel_targets(op_type, soc)).values()
        return next((found.template for found in surveys if found.template), None)

    def example_target(self, name: str) -> str:
        if name not in self._examples:
            raise Error(unknown("example", name, self._examples))
        return self._examples[name]

    def operators_on(self, soc: str) -> list[str]:
        return [name for name, kernels in self._kernels.items() if soc in kernels]

    def operator_targets(self, soc: str) -> list[str]:
        """The kernels and host libraries on `soc`, but for those of borrowed operators."""
        names = [name for name in self.operators_on(soc) if not self._sources[name].borrowed]
        return [target for name in names for target in (*self.kernel_targets(name, soc), self.host_target(name))]

    def all_targets(self, socs: Iterable[str], aclnn: bool = True) -> list[str]:
        """Without `aclnn`, that layer and the examples are left out."""
        targets = [target for soc in socs for target in self.operator_targets(soc)]
        if self.layout.definitions:
            targets.append(_DEFINITIONS)
        if self.layout.aicpu:
            targets.append(AICPU)
        borrowed = (self.host_target(name) for name, sources in self._sources.items() if sources.borrowed)
        return [*targets, *borrowed, API, *self._examples.values()] if aclnn and self.layout.api else targets

    def make(self, targets: Sequence[str]) -> bool:
        """Bring the targets up to date. Returns whether there was anything to do."""
        with self._prepared():
            surveys = self._surveys([target for target in targets if target in self._entries])
            files.write_all({self._source(name): self._entries[name].whole(found) for name, found in surveys.items()})
            return self._make(targets)

    def make_kernel(self, library: Path, key: int) -> tuple[Path, bool]:
        """Make what serves a launch that was declared to take `library`. Returns it, and whether it is per key."""
        target = library.stem.removeprefix("lib")
        if target not in self._entries:
            raise Error(f"{library.name} is no longer a kernel of {self.layout.root}; run `invoke build`")
        entry = self._entries[target]
        with self._prepared():
            found = self._surveys([target])[target]
            if per_key := entry.is_per_key(found):
                target = entry.kernel.instance_target(key)
            with _naming(entry):
                text = entry.for_key(found, key) if per_key else entry.whole(found)
            files.write_all({self._source(target): text})
            files.write_all({self._listing_file: os.fsencode(self._listing(simulator.library()))})
            self._make([target])
        return self.library(target), per_key

    @contextlib.contextmanager
    def _prepared(self) -> Iterator[None]:
        folder = tools.check_path(self.layout.folder)
        library = simulator.library()
        with cache.locked(folder), diagnostics.explained(self.layout.root):
            files.write_all(self._generated_sources() | {self._listing_file: os.fsencode(self._listing(library))})
            self._configure(self._listing_file)
            yield

    def _make(self, targets: Sequence[str]) -> bool:
        owners = {
            entry.operator.name for name, entry in self._entries.items() if any(t.startswith(name) for t in targets)
        }
        subject = ", ".join(name for name in self._sources if name in owners or self.host_target(name) in targets)
        targets = list(dict.fromkeys(targets))
        for soc, name in {(entry.soc, entry.operator.name) for _, entry in self._kernels_among(targets)}:
            simulator.parts(soc, self._sources[name].kernel)
        with device_rules.enforced(list(self._device_code(targets))):
            return bool(targets) and tools.make(self.layout.folder, targets, subject or "the aclnn layer")

    def _kernels_among(self, targets: Sequence[str]) -> Iterator[tuple[str, Entry]]:
        for target in targets:
            entry = self._entries.get(target) or self._entries.get(target.rpartition("_key")[0])
            if entry and not target.endswith("_survey"):
                yield target, entry

    def _device_code(self, targets: Sequence[str]) -> Iterator[device_rules.Unit]:
        for target, entry in self._kernels_among(targets):
            includes = [f"-I{folder}" for folder in (entry.kernel.source.parent, *self._includes())]
            yield device_rules.Unit(self._source(target), entry.soc, (*includes, *entry.kernel.macros))

    def _includes(self) -> list[Path]:
        return [*self.layout.include_dirs, *(simulator.INCLUDE / name for name in _TOOLKIT_INCLUDES)]

    def _surveys(self, targets: Sequence[str]) -> dict[str, Survey]:
        self._make([f"{target}_survey" for target in targets])
        surveys = {}
        for target in targets:
            # CMake takes the preprocessor's output for an object file, and says where it is.
            output = Path(os.fsdecode((self._generated / f"{target}_survey.path").read_bytes()))
            with _naming(self._entries[target]):
                surveys[target] = survey.read(
                    output.read_text("utf-8", "replace"), self._entries[target].kernel.function
                )
        return surveys

    def _root_of(self, op_type: str) -> Path:
        return self._sources[op_type].borrowed or self.layout.root

    def _source(self, target: str) -> Path:
        return self._generated / f"{target}.cpp"

    def _entries_of(self, name: str) -> Iterator[Entry]:
        operator, header = self._sources[name].operator, self._tiling_header(self._sources[name])
        for soc, kernels in self._kernels[name].items():
            rows = [row for support in operator.socs if support.soc == soc for row in support.rows]
            for kernel in dict.fromkeys(kernels):
                included = kernel.source.name
                if copy := entries.without_launches(kernel.source):
                    included = f"{kernel.source.stem}_without_launches.h"
                    self._copies[self._generated / included] = copy
                if rewritten := self._rewritten(self._sources[name]):
                    included = str(
                        (rewritten / kernel.source.relative_to(kernel.source.anchor)).relative_to(self._generated)
                    )
                served = tuple(row for row, other in zip(rows, kernels, strict=True) if other == kernel)
                yield Entry(kernel, soc, operator, served, included, header.name if header else None)

    def _rewritten(self, sources: OperatorSources) -> Path | None:
        """If a kernel declares `__ubuf__` variables, the root under which all its files are copied."""
        texts = {path: path.read_bytes() for path in sources.kernel}
        if not any(map(ub_variables.declared_in, texts.values())):
            return None
        root = self._generated / "rewritten"
        for path, text in texts.items():
            line = f"#line 1 {declarations.string_literal(path)}\n"
            copy = os.fsencode(line) + ub_variables.rewrite(text.removeprefix(codecs.BOM_UTF8))
            self._copies[root / path.relative_to(path.anchor)] = copy
        return root

    def _configure(self, listing: Path) -> None:
        """Ninja runs CMake again for a changed listing. A moved project or another tool needs a fresh start."""
        folder, stamp = self.layout.folder, self._generated / "configured"
        key = cache.digest(self.layout.cmake_lists, folder, tools.compiler(), tools.cmake(), tools.ninja()).encode()
        if stamp.exists() and stamp.read_bytes() == key and (folder / "build.ninja").exists():
            return
        stamp.unlink(missing_ok=True)
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        shutil.rmtree(folder / "CMakeFiles", ignore_errors=True)
        tools.configure(self.layout.cmake_lists, folder, {"OPWRIGHT_TARGETS": listing})
        files.write(stamp, key)

    def _generated_sources(self) -> dict[Path, str | bytes]:
        texts: dict[Path, str | bytes] = {path: os.fsencode(text) for path, text in self.layout.forwarders.items()}
        package = shlex.quote(str(Path(files.__file__).parents[1]))
        command = shlex.join([sys.executable, "-m", "opwright", "build-kernel", str(self.layout.root)])
        for name, sources in self._sources.items():
            texts[self._source(self.host_target(name))] = declarations.source(
                sources.operator,
                self._kernels[name],
                self.layout.folder / "lib",
                f"PYTHONPATH={package} {command}",
                bool(sources.borrowed),
            )
        for target, entry in self._entries.items():
            texts[self._source(f"{target}_survey")] = entry.for_survey()
            if not self._source(target).exists():  # CMake wants every source, even before the kernel is surveyed.
                texts[self._source(target)] = entry.whole(Survey())
        if self.layout.from_checkout:
            texts[self._source(API)] = declarations.EXPECT_CANN_KERNELS
        return texts | self._copies

    def _tiling_header(self, sources: OperatorSources) -> Path | None:
        return self._generated / f"{sources.operator.file}_tiling_struct.h" if uses_tiling_macros(sources) else None

    def _listing(self, library: Path) -> str:
        layout = self.layout
        lines = [
            _call("set", "OPWRIGHT_LIBRARY", library),
            _call("set", "OPWRIGHT_PYTHON", Path(sys.executable).resolve()),
            _call("set", "OPWRIGHT_FLAGS", *COMMON_FLAGS),
            _call("set", "OPWRIGHT_INCLUDES", *self._includes()),
            _call("include", CMAKE / "operators.cmake"),
        ]
        for sources in layout.operators:
            lines += self._operator_listing(sources, library)
        if layout.definitions:
            lines.append(_library(_DEFINITIONS, "OBJECT", layout.definitions, []))
        lines += _precompiling([*layout.definitions, *layout.api])
        if layout.api:
            marker = [self._source(API)] if layout.from_checkout else []
            lines.append(_library(API, "SHARED", [*layout.api, *marker], [layout.root / "op_api"]))
        if layout.aicpu:
            options = aicpu.options(layout.aicpu)
            lines.append(_library(AICPU, "SHARED", layout.aicpu, [layout.root / "op_kernel_aicpu"], "-O2", *options))
            if layout.api:
                lines.append(_call("target_link_libraries", API, "PRIVATE", AICPU))
        libraries = [API, *(self.host_target(name) for name, kernels in self._kernels.items() if kernels)]
        api_folders = (layout.root / "op_api", layout.root / "op_host/op_api")
        for path in layout.examples:
            arguments: list[str | Path] = ["SOURCES", path, "INCLUDES", *api_folders, "LIBRARIES", *libraries]
            lines.append(_call("opwright_example", self._examples[path.stem], path.stem, *arguments))
        return "\n".join(lines) + "\n"

    def _operator_listing(self, sources: OperatorSources, library: Path) -> list[str]:
        root, name = self._root_of(sources.operator.name), sources.operator.name
        host, header = self.host_target(name), self._tiling_header(sources)
        host_sources = [*compiled(sources.host), self._generated / f"{host}.cpp"]
        lines = [_library(host, "SHARED", host_sources, [root / "op_host"], "-O1", *ARITHMETIC_CHECKS)]
        lines += _precompiling(compiled(sources.host), "-O1")
        if header:
            lines.append(_call("opwright_tiling_header", host, name, header))
        for target, entry in self._entries.items():
            if entry.operator.name != name:
                continue
            includes, options = [root / "op_kernel"], (*kernel_flags(entry.soc), *entry.kernel.macros)
            if rewritten := self._rewritten(sources):
                includes[:0] = [rewritten / folder.relative_to(folder.anchor) for folder in (root / "op_kernel", root)]
            surveyed = f"{target}_survey"
            lines.append(_library(surveyed, "OBJECT", [self._source(surveyed)], includes, *options, *survey.FLAGS))
            lines.append(_call("opwright_tell_object", surveyed, self._generated / f"{surveyed}.path"))
            parts = simulator.part_paths(entry.soc, sources.kernel, library)
            # A key is listed from its first launch on.
            for source in (self._source(target), *sorted(self._generated.glob(f"{target}_key*.cpp"))):
                lines.append(_library(source.stem, "MODULE", [source], includes, *options, *check_flags()))
                lines.append(_call("target_link_options", source.stem, "PRIVATE", *KERNEL_LINK_FLAGS))
                if parts:
                    # As options, since CMake would shorten the path of a library without a soname.
                    lines.append(_call("target_link_options", source.stem, "PRIVATE", library, *parts))
                if header:
                    lines.append(_call("add_dependencies", source.stem, f"{host}_header"))
        return lines


@contextlib.contextmanager
def _naming(entry: Entry) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise Error(f"{entry.kernel.source} on {entry.soc}: {error}") from None


def _library(target: str, kind: str, sources: Iterable[Path], includes: Iterable[Path], *options: str) -> str:
    return _call(
        "opwright_library", target, "TYPE", kind, "SOURCES", *sources, "INCLUDES", *includes, "OPTIONS", *options
    )


def _precompiling(sources: Iterable[Path], *flags: str) -> list[str]:
    served = [source for source in sources if precompiled.serves(source)]
    if not served or not (options := precompiled.options(flags)):
        return []
    return [_call("set_source_files_properties", *served, "PROPERTIES", "COMPILE_OPTIONS", ";".join(options))]


def _call(command: str, *arguments: str | Path) -> str:
    quoted = (tools.quote(tools.check_path(item) if isinstance(item, Path) else item) for item in arguments)
    return f"{command}({' '.join(quoted)})"
