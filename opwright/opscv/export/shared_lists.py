"""The checkout's lists of operators and interfaces. Only lines about what an export adds or removes change."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opwright.opscv import layout
from opwright.opscv.export import edits
from opwright.opscv.export.edits import Edit
from opwright.opscv.export.offer import Offer
from opwright.opscv.export.target import Target, Tree
from opwright.spec import Operator


@dataclass(frozen=True)
class _News:
    operator: Operator
    location: str
    tree: Tree
    is_new: bool
    before: Offer
    after: Offer

    def link(self, interface: str) -> str:
        return f"[{interface}](../../{self.location}/docs/{interface}.md)"

    @property
    def added(self) -> list[str]:
        names = sorted(self.after.interfaces - self.before.interfaces)
        return [name for name in names if f"docs/{name}.md" in self.tree]

    def without_removed(self, text: str) -> str:
        for name in self.before.interfaces - self.after.interfaces:
            text = re.sub(rf"^[-| ]*{re.escape(self.link(name))}.*\n?", "", text, flags=re.M)
        return text


def updated(target: Target, operator: Operator, tree: Tree, before: Offer, after: Offer) -> Tree:
    """The new text of each list that the checkout has, by its path there."""
    news = _News(operator, target.location, tree, not target.tree, before, after)
    lists: dict[str, Callable[[str, _News], str]] = {
        "scripts/kernel/binary_config/ascendc_config.json": _compile_options
    }
    if not target.location.startswith("experimental/"):  # These list only what is released.
        lists["docs/zh/op_list.md"] = _operator_list
        lists["docs/zh/op_api_list.md"] = _interface_list
        lists["docs/zh/menu_aclnn_api.md"] = _interface_menu
        lists["classify_rule.yaml"] = _classification
    paths = {name: target.root / name for name in lists}
    return {name: lists[name](layout.decode(path.read_bytes()), news) for name, path in paths.items() if path.is_file()}


def _insert(text: str, entries: Sequence[re.Match[str]], key: str, entry: str) -> str:
    """After the last entry whose first group sorts before `key`."""
    earlier = [match for match in entries if match[1].lower() <= key.lower()]
    at = earlier[-1].end() if earlier else entries[0].start() if entries else len(text)
    return edits.apply(text, [Edit(at, at, entry if text[at - 1 : at] in ("\n", "") else f"\n{entry}")])


def _compile_options(text: str, news: _News) -> str:
    """The build greps this file, so an entry is one line."""
    name, before, after = news.operator.name, news.before.kernel_socs, news.after.kernel_socs
    units = re.search(rf'"name"\s*:\s*"{name}".*?"compute_units"\s*:\s*(\[.*?\])', text)
    if units:
        listed = re.findall(r'"(\w+)"', units[1])
        wanted = [soc for soc in listed if soc in after or soc not in before]
        wanted += [soc for soc in after if soc not in before and soc not in listed]
        return text if wanted == listed else edits.apply(text, [Edit(*units.span(1), json.dumps(wanted))])
    end = re.search(r"([}\[]),?\s*\]\s*\Z", text)
    if not end or not news.is_new:
        return text
    entry = json.dumps({"name": name, "compute_units": list(after), "auto_sync": True})
    return edits.apply(text, [Edit(end.end(1), end.end(1), f"{',' * (end[1] == '}')}\n    {entry}")])


def _operator_list(text: str, news: _News) -> str:
    pattern = r'^ *<tr>\s*<td>\w+</td>\s*<td><a href="\.\./\.\./([\w/]+)/README\.md"(?:(?!<tr>).)*?</tr>[ \r]*\n?'
    rows = list(re.finditer(pattern, text, re.M | re.S))
    if not news.is_new or any(row[1] == news.location for row in rows) or not (rows or "</tbody>" in text):
        return text
    group, _, stem = news.location.rpartition("/")
    has = (True, True, bool(news.after.interfaces), any(re.match(r"op_graph/.*_proto\.h", n) for n in news.tree))
    cells = [group, f'<a href="../../{news.location}/README.md">{stem}</a>']
    cells += [*("&check;" if part else "&cross;" for part in has), "AI Core", html.escape(_summary(news.operator))]
    row = "  <tr>\n" + "".join(f"    <td>{cell}</td>\n" for cell in cells) + "  </tr>\n"
    if not rows:
        return edits.apply(text, [Edit(text.index("</tbody>"), text.index("</tbody>"), row)])
    return _insert(text, [r for r in rows if r[1].startswith(f"{group}/")] or rows, news.location, row)


def _summary(operator: Operator) -> str:
    return " ".join(operator.description.split()) or f"{operator.name}算子。"


def _interface_list(text: str, news: _News) -> str:
    text = news.without_removed(text)
    for name in (name for name in news.added if f"| {news.link(name)}" not in text):
        description = next((i.description for i in news.operator.interfaces if i.name == name), "")
        summary = " ".join(description.split()).replace("|", "\\|") or _summary(news.operator)
        # op.yaml does not say whether an interface is deterministic, which the last two columns are about.
        row = f"| {news.link(name)} | {summary} | - | - |\n"
        text = _insert(text, list(re.finditer(r"^\| *\[(aclnn\w+)\].*\n?", text, re.M)), name, row)
    return text


def _interface_menu(text: str, news: _News) -> str:
    text = news.without_removed(text)
    for name in (name for name in news.added if news.link(name) not in text):
        text = _insert(text, list(re.finditer(r"^- \[(aclnn\w+)\].*\n?", text, re.M)), name, f"- {news.link(name)}\n")
    return text


def _classification(text: str, news: _News) -> str:
    group = news.location.partition("/")[0]
    section = re.search(rf"^{group}@.*\n(?:[ \t\r].*\n|\n)*", text, re.M)
    if not section or not news.is_new or re.search(rf"/({group}|{news.location})/\s", section[0]):
        return text
    entries = list(re.compile(rf"^ +- \S*?/({group}/\w+)/\s*?\n", re.M).finditer(text, *section.span()))
    if not entries:
        return text
    return _insert(text, entries, news.location, entries[0][0].replace(entries[0][1], news.location))
