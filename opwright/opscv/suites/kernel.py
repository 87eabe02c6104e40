"""The kernel suite: the real tiling, the kernel in CPU mode, and a comparison with the table's reference.

It needs no Python and no data files when it runs. Inputs are drawn from a small palette by a hash that both sides
compute, and the reference's results are written down as a checksum, or as samples and sums where a tolerance applies.
"""

from __future__ import annotations

import math
import re
import zlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opwright import dtypes, gen, run, spec
from opwright.build import layout as build_layout
from opwright.build.operators import Build
from opwright.build.template_keys import Instance
from opwright.cases import KernelCase, Table, Tensor, Tolerance, calling, data
from opwright.cases.model import inputs_of
from opwright.errors import Error
from opwright.opscv import layout
from opwright.opscv.suites.subject import FAKED_SOCS, Subject, literal
from opwright.spec import Support

FOLDER = "tests/ut/op_kernel"
_PALETTE_SIZE = 64
_PROBES = 16


@dataclass(frozen=True)
class Variant:
    """One compilation of the kernel."""

    name: str
    macros: tuple[tuple[str, str], ...]


def files(subject: Subject, table: Table) -> dict[str, str]:
    support = _support(subject)
    cases = [c for c in table.on(support.soc) if isinstance(c, KernelCase)] if support else []
    if not support or not cases:
        return {}
    stem = subject.operator.file
    variants: dict[Variant, list[KernelCase]] = {}
    for case in cases:
        tensors = zip((*case.inputs, *case.outputs), support.rows[0].dtypes, strict=False)
        row = [tensor.dtype if tensor else usual for tensor, usual in tensors]
        variants.setdefault(_variant(subject, support, row), []).append(case)
    result = {f"{FOLDER}/{stem}_harness.h": subject.render("harness.h.j2")}
    if not subject.suffix:
        source = layout.read_text(subject.project.root / "op_kernel" / f"{stem}.cpp")
        struct = re.search(r"REGISTER_TILING_DEFAULT\(\s*([\w:]+)", source)
        result.update({f"{FOLDER}/{stem}_tiling.h": subject.render("tiling.h.j2", struct=struct[1])} if struct else {})
    instances = _instances(subject, support.soc, cases)
    for variant, members in variants.items():
        palettes: dict[str, str] = {}
        tests = [_test(subject, table, case, support.soc, palettes) for case in members]
        text = subject.render(
            "kernel.cpp.j2",
            variant=variant,
            tests=tests,
            palettes=palettes,
            tensors=support.tensors,
            instances=instances,
            includes_kernel=subject.experimental or bool(instances),
        )
        if f"{stem}_macros.h" in text:
            result[f"{FOLDER}/{stem}_macros.h"] = subject.render("macros.h.j2")
        result[f"{FOLDER}/test_{stem}{subject.suffix}{variant.name}.cpp"] = text
    return result


def default_macros(subject: Subject) -> list[str]:
    """What the kernel's own file is compiled with."""
    support = _support(subject)
    macros = _variant(subject, support, list(support.rows[0].dtypes)).macros if support else ()
    return [f"-D{name}={value}" for name, value in macros]


def cmake_call(subject: Subject) -> str:
    host = spec.files_of(subject.project, subject.operator).host
    relative = (path.relative_to(subject.project.root).as_posix() for path in host if path.suffix == ".cpp")
    names = [place for name in relative if "_tiling" in (place := layout.host_place(name, subject.operator.file))]
    sources = "".join(f"    ${{CMAKE_CURRENT_SOURCE_DIR}}/../../../{name}\n" for name in names)
    stem, chip = subject.operator.file, FAKED_SOCS[subject.socs[0]][1]
    flags = " ".join(default_macros(subject))
    return f'set({stem}_tiling_files\n{sources})\nAddOpTestCase({stem} "{chip}" "{flags}" "${{{stem}_tiling_files}}")\n'


def _instances(subject: Subject, soc: str, cases: list[KernelCase]) -> dict[str, Instance]:
    """A test names a template kernel's arguments, so each case's tiling is run here to learn them."""
    project, name = subject.project, subject.operator.name
    if not any(b"ASCENDC_TPL_" in path.read_bytes() for path in spec.files_of(project, subject.operator).kernel):
        return {}
    gen.write_sources(project)
    template = Build(build_layout.of_project(project)).template(name, soc)
    if template is None:
        return {}
    runner, instances = run.runner(project, soc, "sim"), {}
    for case in cases:
        inputs, outputs = calling.operands_of_tiling(case), calling.descriptions(case.outputs)
        tiling = runner.tiling(name, inputs, outputs, case.attrs)
        instances[case.name] = template.instance(tiling.key)
    return instances


def _support(subject: Subject) -> Support | None:
    return subject.operator.on(subject.socs[0]) if subject.socs else None


def _variant(subject: Subject, support: Support, row: list[str]) -> Variant:
    """ops-cv compiles a kernel once, so one that reads DTYPE_<tensor> is included again for each row of dtypes."""
    code = b"".join(path.read_bytes() for path in spec.files_of(subject.project, subject.operator).kernel)
    macros, used = [], []
    for tensor, dtype in zip(support.tensors, map(dtypes.find, row), strict=False):
        name = f"DTYPE_{tensor.name.upper()}"
        for macro, value in ((name, dtype.kernel), (f"ORIG_{name}", dtype.ge)):
            if re.search(rf"\b{macro}\b".encode(), code):
                macros.append((macro, value))
                used.append(dtype.name)
    return Variant("".join(f"_{name}" for name in (used if len(set(used)) > 1 else used[:1])), tuple(macros))


def _test(subject: Subject, table: Table, case: KernelCase, soc: str, palettes: dict[str, str]) -> dict[str, Any]:
    arrays, inputs = [], []
    for index, tensor in enumerate(inputs_of(case)):
        count = math.prod(tensor.shape)
        source = tensor if tensor.values else replace(tensor, shape=(_PALETTE_SIZE,))
        palette = data.values(source, tensor.dtype).reshape(-1)
        words = "{" + ", ".join(f"{word:#x}" for word in palette.view(f"u{palette.itemsize}")) + "}"
        seed = 0 if tensor.values else 1 + (zlib.crc32(case.name.encode()) + index) % 65535
        arrays.append(palette[_picks(count, seed) % palette.size].reshape(tensor.shape))
        name = words if tensor.values else palettes.setdefault(words, f"{tensor.dtype.upper()}_VALUES_{len(palettes)}")
        inputs.append(f"{count}, {palette.itemsize}, {name}, {seed}")
    try:
        wanted = data.expected(table, case, arrays, case.outputs)
    except Error:
        raise
    except Exception as error:  # The reference is the user's code.
        raise Error(f"the reference of {table.op} fails on the case {case.name}: {error!r}") from error
    outputs = [_output(t, array, table.tolerance.get(t.dtype)) for t, array in zip(case.outputs, wanted, strict=True)]
    return {"case": case, "context": subject.context(case, soc), "inputs": inputs, "outputs": outputs}


def _picks(count: int, seed: int) -> data.Array:
    """As the harness's Pick."""
    index = np.arange(count, dtype=np.uint32)
    if seed == 0:
        return index
    mixed = (index + np.uint32(seed)) * np.uint32(2654435761)
    return np.asarray(((mixed ^ (mixed >> np.uint32(15))) * np.uint32(2246822519)) >> np.uint32(16))


def _output(tensor: Tensor, wanted: data.Array, tolerance: Tolerance | None) -> dict[str, Any]:
    dtype = dtypes.find(tensor.dtype)
    output: dict[str, Any] = {"bytes": wanted.size * dtype.size, "crc": None, "spans": [], "dtype": dtype.ge}
    if tolerance is None:
        return {**output, "crc": f"{zlib.crc32(wanted.tobytes()):#010x}"}
    flat = wanted.astype(np.float64).reshape(-1)
    allowed = tolerance.atol + tolerance.rtol * np.abs(flat)
    edges = sorted({int(edge) for edge in np.linspace(0, flat.size, _PROBES + 1)})
    # Single elements are as strict as the table. The sums are looser, and leave no element out.
    ranges = {(begin, end) for i, begin in enumerate(edges[:-1]) for end in (begin + 1, edges[i + 1])}
    spans = []
    for begin, end in sorted(ranges):
        total = float(flat[begin:end].sum())
        slack = float(allowed[begin:end].sum()) * (1 + 1e-3)  # It is printed with four digits.
        spans.append(f"{{{begin}, {end}, {literal(total)}, {literal(float(f'{slack:.4g}'))}}}")
    return {**output, "spans": spans}
