"""What a maintainer would find in an export: the results of check, the tests and the formatters, and its losses."""

from __future__ import annotations

import contextlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from opwright import children, files
from opwright.opscv import layout
from opwright.opscv.check import check
from opwright.opscv.export import Plan, style
from opwright.opscv.export.target import Tree

_SHOWN = 12


@dataclass(frozen=True)
class Item:
    title: str
    result: str
    details: tuple[str, ...] = ()


def of(export: Plan, test: bool = True) -> list[Item]:
    """It judges the plan, so the checkout may or may not have it yet."""
    with _staged(export, export.after) as folder:
        items = [_check(export, folder), _tests(export, folder, test)]
    lost = Item("lost", f"{len(export.losses)} of the checkout's" if export.losses else "nothing", export.losses)
    return [*items, _formatters(export), lost]


def as_text(items: list[Item]) -> str:
    lines = ["Verdict:"]
    for item in items:
        lines += [f"  {item.title}: {item.result}", *(f"    {detail}" for detail in item.details)]
    return "\n".join(lines)


@contextlib.contextmanager
def _staged(export: Plan, tree: Tree) -> Iterator[Path]:
    """The operator's directory, in a checkout whose other entries are links to the real one's."""
    with tempfile.TemporaryDirectory(prefix="opwright-") as name:
        real, copy = export.root.absolute(), Path(name).resolve()
        for part in export.location.split("/"):
            for entry in (entry for entry in real.glob("*") if entry.name != part):
                (copy / entry.name).symlink_to(entry)
            real, copy = real / part, copy / part
            copy.mkdir()
        files.write_all({copy / path: layout.encode(text) for path, text in tree.items()})
        yield copy


def _errors(folder: Path) -> dict[tuple[str, str], str]:
    findings = (finding for result in check(folder) for finding in result.findings if finding.is_error)
    return {(f.rule, f.subject): f"{str(f.place).removeprefix(f'{folder}/')}: {f.message} [{f.rule}]" for f in findings}


def _check(export: Plan, folder: Path) -> Item:
    errors = new = _errors(folder)
    if errors and any(re.fullmatch(r"op_host/\w+_def\.cpp", name) for name in export.before):
        with _staged(export, export.before) as earlier:
            known = _errors(earlier)
        new = {key: text for key, text in errors.items() if key not in known}
    old = f", and {len(errors) - len(new)} that the checkout had already" if len(new) < len(errors) else ""
    count = f"{len(new) or 'no'}{' new' * bool(old)} error{'s' * (len(new) > 1)}"
    return Item("check", count + old, tuple(new.values()))


def _tests(export: Plan, folder: Path, wanted: bool) -> Item:
    if not any(name.startswith("tests/") and name.endswith((".cpp", ".json", ".py")) for name in export.after):
        return Item("tests", "the operator has none; case tables in tests/ut/cases/ become its suites")
    if not wanted or not export.changes:
        return Item("tests", "not run")
    command = [sys.executable, "-m", "opwright", "ut", str(folder)]
    result = children.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    output = result.stdout.decode(errors="replace").replace(str(folder), export.location)
    # A failure has one line, and its details are indented under that.
    lines = [line for line in output.splitlines() if line.strip() and not line.startswith(("building ", " " * 4))]
    outcome = f"FAILED; for all of it, run `opwright ut {export.root / export.location}` after the export"
    return Item("tests", outcome if result.returncode else "none failed on the simulator", tuple(lines[-_SHOWN:]))


def _formatters(export: Plan) -> Item:
    """The checkout's hooks rewrite the whole of each file that a commit touches."""
    config = export.root / ".pre-commit-config.yaml"
    hooks = layout.read_text(config) if config.is_file() else ""
    inside = {c.path: c.after for c in export.changes if c.after and c.path.startswith(f"{export.location}/")}
    results, details = [], []
    for tool, suffixes in (("clang-format", style.CPP_SUFFIXES), ("ruff", (".py",))):
        texts = {path: text for path, text in inside.items() if path.endswith(suffixes)}
        if not texts:
            continue
        pin = re.search(rf"repo: \S*{tool}\S*\s+rev: ['\"]?v?([\d.]+)", hooks)
        if (version := style.version(tool)) is None:
            results.append(f"{tool} is not installed (pip install {tool}{f'=={pin[1]}' if pin else ''})")
            continue
        rewritten = [path for path, text in texts.items() if export.style.formatted(path, text) != text]
        details += [f"{tool} would rewrite {path}, which was not in its style before either" for path in rewritten]
        complaints = [line for path, text in texts.items() for line in export.style.lint(path, text)]
        details += complaints
        other = f" (the checkout pins {pin[1]})" if pin and pin[1] != version else ""
        results.append(f"{tool} {version}{other} {'has remarks' if rewritten or complaints else 'changes nothing'}")
    return Item("formatters", "; ".join(results) or "no source changes", tuple(details))
