"""Builds the simulator library once for all projects, and compiles single files against it."""

from __future__ import annotations

import contextlib
import json
import os
import platform
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from opwright import socs
from opwright.build import cache, tools
from opwright.build.diagnostics import BuildError
from opwright.errors import Error

SOURCE = Path(__file__).resolve().parents[1] / "sim"
INCLUDE = SOURCE / "include"
WARNINGS = ("-Wall", "-Wextra", "-Werror")
COMMON_FLAGS = ("-std=c++17", "-fPIC", "-ffp-contract=off", "-fno-strict-aliasing")
_LIBRARY = "libopwright_sim.so"
# Each is compiled as one file, which halves the build: most of it is the standard headers.
_UNITS = {"device": ("core", "checks"), "timing": ("timing",), "host": ("host",)}


def library() -> Path:
    """The simulator library for these sources and this compiler, built if the cache lacks it."""
    sources = _sources()
    with cache.entry("simulator", cache.digest(sources, tools.compiler(), platform.machine())) as entry:
        if not (entry / _LIBRARY).exists():
            _build(sources, entry)
    return entry / _LIBRARY


def kernel_flags(soc: str) -> list[str]:
    """What a kernel needs besides COMMON_FLAGS and INCLUDE. The coverage hook counts its scalar work."""
    found = socs.SOCS[socs.find_chip(soc).soc]
    # Clang skips the blocks whose running it can infer, and an endless loop may be one of them.
    every_block = ",no-prune" if "clang" in tools.compiler().version else ""
    return [
        f"-D__CCE_AICORE__={found.aicore}",
        f"-D__NPU_ARCH__={found.npu_arch}",
        "-O2",
        "-fno-plt",
        "-fno-finite-loops",
        f"-fsanitize-coverage=trace-pc{every_block}",
    ]


def compile_cached(
    *sources: Path | str,
    soc: str | None = None,
    executable: bool = False,
    flags: Sequence[str] = (),
    strict: bool = True,
) -> Path:
    """Compile files, or C++ text, into a shared library or a program that is linked with the simulator.

    With `soc` they are compiled as kernels for it. `strict` makes warnings errors. Both INCLUDE and SOURCE are on
    the include path, so "core/launch.h" is found. The result is reused until a file that went into it changes.
    """
    inputs = [source if isinstance(source, str) else source.absolute() for source in sources]
    command = [*tools.compiler().command, *COMMON_FLAGS, f"-I{INCLUDE}", f"-I{SOURCE}"]
    command += [*(kernel_flags(soc) if soc else ["-O1"]), *(WARNINGS if strict else ["-w"])]
    simulator = library()
    link = [] if executable else ["-shared", "-Wl,--no-undefined"]
    link += [str(simulator), "-ldl", "-Xlinker", "-rpath", "-Xlinker", str(simulator.parent)]
    with cache.entry("compiled", cache.digest(inputs, command, flags, link, Path.cwd())) as entry:
        output = entry / ("program" if executable else "module.so")
        record = entry / "inputs.json"
        if not (output.exists() and _unchanged(record)):
            record.unlink(missing_ok=True)
            objects = [_compile(source, [*command, *flags], entry / f"{n}.o") for n, source in enumerate(inputs)]
            tools.run([*command, *objects, *flags, *link, "-o", entry / "linked"], "cannot link")
            (entry / "linked").replace(output)
            used = [name for compiled in objects for name in _dependencies(compiled.with_suffix(".d"))]
            record.write_text(json.dumps({name: _content(name) for name in used}))
    return output


def _compile(source: Path | str, command: list[str], output: Path) -> Path:
    failure = f"cannot compile {source}" if isinstance(source, Path) else "cannot compile"
    if isinstance(source, str):
        output.with_suffix(".cpp").write_bytes(os.fsencode(source))
        source = output.with_suffix(".cpp")
    elif not source.is_file():
        raise Error(f"{source}: no such file")
    tools.run([*command, "-MMD", "-MT", "o", "-MF", output.with_suffix(".d"), "-c", source, "-o", output], failure)
    return output


def _dependencies(depfile: Path) -> list[str]:
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode(depfile.read_bytes()).replace("\\\n", " "))[1:]
    return [re.sub(r"\\([ #])", r"\1", word).replace("$$", "$") for word in words]


def _content(name: str) -> str:
    return cache.digest(Path(name).read_bytes())


def _unchanged(record: Path) -> bool:
    with contextlib.suppress(OSError, ValueError):
        return all(_content(name) == content for name, content in json.loads(record.read_text()).items())
    return False


def _sources() -> dict[str, bytes]:
    paths = sorted(path for path in SOURCE.rglob("*") if path.suffix in (".h", ".cpp", ".inc", ".txt"))
    sources = {path.relative_to(SOURCE).as_posix(): path.read_bytes() for path in paths}
    for unit, folders in _UNITS.items():
        names = [name for name in sources if name.endswith(".cpp") and name.partition("/")[0] in folders]
        sources[f"{unit}.cpp"] = "".join(f'#include "{name}"\n' for name in names).encode()
    return {**sources, "core/chips.inc": _chip_table().encode()}


def _chip_table() -> str:
    rows = []
    for soc in socs.SOCS.values():
        for chip in soc.chips or (socs.Chip(soc.name.capitalize(), soc.name, 0, 0, 0, 0),):
            rows.append(
                f'{{"{chip.name}", "{soc.name}", {soc.npu_arch or 0}, {soc.aicore or 0}, {chip.vector_cores}, '
                f"{chip.ub_bytes}, {chip.platform_ub_bytes}, {chip.mhz}, {soc.system_workspace}}},\n"
            )
    return "".join(rows)


def _build(sources: dict[str, bytes], entry: Path) -> None:
    # A copy is built, so that the library matches its key even if the sources are edited meanwhile.
    work = entry / "work"
    shutil.rmtree(work, ignore_errors=True)
    try:
        for name, content in sources.items():
            (work / "sim" / name).parent.mkdir(parents=True, exist_ok=True)
            (work / "sim" / name).write_bytes(content)
        tools.configure(work / "sim", work / "build")
        # Where ccache is in use, this lets it reuse the objects of other entries.
        tools.make(work / "build", ["all"], "the simulator", {"CCACHE_BASEDIR": str(work)})
        (work / "build" / _LIBRARY).replace(entry / _LIBRARY)
    except BuildError as error:
        output = error.output.replace(str(work / "sim"), str(SOURCE)).replace("../sim/", f"{SOURCE}/")
        raise BuildError(error.heading, output) from None
    finally:
        shutil.rmtree(work, ignore_errors=True)
