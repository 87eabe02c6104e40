"""An imported operator goes back as edits to its own files."""

import json
import shutil
import subprocess

import pytest
import shade_checkout as shade
import yaml
from shade_checkout import DEFINITION, PAGE, edit

from opwright import Error, spec
from opwright.opscv import export
from opwright.opscv.check import compare
from opwright.opscv.record import record_text
from opwright.scaffold import projects

TILING = "op_host/shade_tiling.cpp"


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("imported")
    shade.commit(shade.write(folder / "上游 cv", shade.CHECKOUT))
    projects.from_ops_cv(folder / "project", folder / "上游 cv/image/shade")
    return folder


class Work:
    def __init__(self, folder):
        self.project, self.checkout = folder / "project", folder / "上游 cv"
        self.op_dir = self.checkout / "image/shade"

    def set_dtypes(self, **socs):
        document = yaml.safe_load((self.project / "op.yaml").read_text("utf-8"))
        table = document["operators"]["Shade"]["socs"]
        table.update({soc: {**table.get(soc, {}), "dtypes": dtypes.split()} for soc, dtypes in socs.items()})
        (self.project / "op.yaml").write_text(yaml.safe_dump(document, sort_keys=False))

    def plan(self, checkout=None):
        project = spec.load(self.project)
        return export.plan(project, project.operators[0], checkout or self.checkout)

    def export(self, force=False):
        """The lines that it removes and adds, by file."""
        plan = self.plan()
        export.apply(plan, force=force)
        changed = {}
        for line in export.diff(plan).splitlines():
            if line.startswith("+++"):
                lines = changed[line.removeprefix("+++ b/").removeprefix("image/shade/")] = []
            elif line[0] in "+-" and not line.startswith("--- "):
                lines.append(line[0] + line[1:].strip())
        return changed

    def errors(self):
        source = self.op_dir / DEFINITION
        return [f.message for f in compare(record_text(source.read_text(), source), source) if f.is_error]


@pytest.fixture
def work(imported, tmp_path):
    shutil.copytree(imported, tmp_path, dirs_exist_ok=True)
    return Work(tmp_path)


def test_import_then_export_changes_nothing(work):
    assert work.export() == {}
    assert shade.read(work.checkout) == shade.CHECKOUT


def test_an_empty_target_gets_the_original_files(work, tmp_path):
    (tmp_path / "plain/image").mkdir(parents=True)
    export.apply(work.plan(tmp_path / "plain"))
    assert shade.read(tmp_path / "plain/image/shade") == shade.OPERATOR


def test_a_dtype_changes_only_the_lines_about_it(work):
    work.set_dtypes(ascend910b="float32 float16 uint8", ascend910_93="float32 float16 uint8")
    assert "DT_UINT8" in work.plan().remarks[0]
    changed = work.export()
    assert set(changed) == {DEFINITION, "README.md", PAGE, shade.binary("ascend910b")}
    assert [line[0] for line in changed[DEFINITION]].count("+") == 5
    assert "ge::DT_FLOAT16, ge::DT_UINT8};  // .DataType({}) below" in changed[DEFINITION][1]
    assert changed["README.md"] == [
        "-<td>FLOAT、FLOAT16</td></tr>",
        "+<td>FLOAT、FLOAT16、UINT8</td></tr>",
        f"+- <term>{shade.P310}</term>：`x`、`y`的数据类型不支持UINT8。",
    ]
    assert [line for line in changed[PAGE] if line[0] == "+"] == [
        "+| self（aclTensor*） | 输入 | FLOAT32、FLOAT16、UINT8 |",
        "+| out（aclTensor*） | 输出 | FLOAT32、FLOAT16、UINT8 |",
        "+",
        '+<!-- npu="310p" id3 -->',
        f"+- <term>{shade.P310}</term>：`self`、`out`的数据类型不支持UINT8。",
        "+<!-- end id3 -->",
    ]
    assert all(line[0] == "+" for line in changed[shade.binary("ascend910b")])
    assert work.errors() == []
    assert work.export() == {}


def test_a_soc_that_parts_from_shared_lists_gets_its_own_config(work):
    work.set_dtypes(ascend910b="float32 float16 uint8", ascend950="float32 float16")
    changed = work.export()
    assert [line for line in changed[DEFINITION] if line[0] == "-"] == ['-this->AICore().AddConfig("ascend910b");']
    assert changed[DEFINITION][-1] == '+this->AICore().AddConfig("ascend950");'
    assert "+| <term>Ascend 950PR/Ascend 950DT</term> | √ |" in changed["README.md"]
    (entry,) = json.loads((work.checkout / "scripts/kernel/binary_config/ascendc_config.json").read_text())
    assert (entry["compute_units"][-1], entry["auto_sync"]) == ("ascend950", False)
    assert work.errors() == []


def test_a_dtype_that_a_soc_catches_up_on_leaves_its_exception(work):
    work.set_dtypes(ascend310p="float32 float16")
    assert work.export()["README.md"] == [f"-- <term>{shade.P310}</term>：不支持FLOAT16。"]
    assert work.errors() == []


def test_dropping_a_dtype_needs_force(work):
    work.set_dtypes(ascend910b="float32", ascend910_93="float32")
    with pytest.raises(Error, match="drop the dtype FLOAT16"):
        work.export()
    assert shade.read(work.checkout) == shade.CHECKOUT
    work.export(force=True)
    assert (work.op_dir / shade.binary("ascend910b")).read_text() == shade.binary_text("float32")
    assert work.errors() == []


def test_a_changed_attribute_rewrites_the_definition_under_its_header(work):
    edit(work.project / "op.yaml", "0.1", "0.5")
    assert "written anew" in work.plan().remarks[0]
    work.export()
    text = (work.op_dir / DEFINITION).read_text()
    assert text.startswith(shade.HEADER)
    assert record_text(text, work.op_dir / DEFINITION).attrs[0].default == 0.5


def test_an_edited_source_is_not_reformatted_and_the_diff_applies(work):
    edit(work.project / TILING, "last", "final")
    patch = export.diff(work.plan())
    assert shade.read(work.checkout) == shade.CHECKOUT
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=work.checkout, check=True)
    assert (work.op_dir / TILING).read_text() == shade.OPERATOR[TILING].replace("last", "final")


def test_what_upstream_did_since_the_import_stays(work):
    edit(work.op_dir / TILING, "first", "initial")
    edit(work.op_dir / "op_kernel/shade.cpp", "A kernel", "A faster kernel")
    shade.commit(work.checkout)
    edit(work.project / TILING, "last", "final")
    assert work.export() == {TILING: ["-int last;", "+int final;"]}
    assert work.export() == {}
    edit(work.project / "op_kernel/shade.cpp", "A kernel", "A smaller kernel")
    with pytest.raises(Error, match=r"shade\.cpp has changed both here and in the checkout"):
        work.export()


@pytest.mark.parametrize("has_git", [True, False])
def test_uncommitted_work_is_safe_but_an_earlier_export_is_not_work(work, has_git):
    if not has_git:
        shutil.rmtree(work.checkout / ".git")
    for old, new in (("last", "final"), ("final", "last"), ("last", "end")):
        edit(work.project / TILING, old, new)
        assert work.export() == {TILING: [f"-int {old};", f"+int {new};"]}
    edit(work.op_dir / TILING, "first", "mine")
    edit(work.project / TILING, "middle", "centre")
    with pytest.raises(Error, match=r"shade_tiling\.cpp has uncommitted changes"):
        work.export()
    work.export(force=True)
    (backup,) = work.project.glob(f"build/export/replaced-*/{TILING}")
    assert "mine" in backup.read_text()


def test_a_copy_of_an_upstream_test_replaces_it(work):
    name = "tests/ut/op_host/test_shade_tiling.cpp"
    shade.write(work.project / "upstream/Shade/files", {name: "int refused = 1;\n"})
    shade.write(work.op_dir, {name: "int refused = 1;\n"})
    assert not work.plan().changes
    shade.write(work.project, {name: "int refused = 0;\n"})
    assert work.export(force=True) == {name: ["-int refused = 1;", "+int refused = 0;"]}
