"""What `invoke gen` and `invoke docs` write, and when."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from opwright import Error, files, gen, spec
from opwright.build import simulator
from opwright.gen.pages import fill
from opwright.gen.text import BANNER
from opwright.opscv.record import record_text
from opwright.spec import writer

ROOT = Path(__file__).parents[2]
EVERY_FEATURE = Path(__file__).with_name("data") / "every_feature.yaml"
A3_LINE = "ascend910_93: {dtypes: [float32, float16, bfloat16, uint8], formats: [ND]}"
README = "Before\n<!-- opwright:begin support -->\n<!-- opwright:end -->\nAfter\n"


@pytest.fixture
def root(tmp_path):
    """A generated copy of this project's op.yaml."""
    folder = tmp_path / "算子 project"
    folder.mkdir()
    # These tests must hold whatever is done to the first operator's two A2 and A3 lines.
    text = (ROOT / "op.yaml").read_text("utf-8")
    text = re.sub(r"(ascend910(?:b|_93): \{dtypes: )\[.*?\]", r"\1[float32, float16, bfloat16, uint8]", text, count=2)
    (folder / "op.yaml").write_text(text, "utf-8")
    (folder / "README.md").write_text(README)
    regenerate(folder)
    return folder


def regenerate(root):
    project = spec.load(root)
    return {entry.path.as_posix() for entry in gen.write_sources(project) + gen.write_docs(project)}


def edit(root, old, new):
    text = (root / "op.yaml").read_text("utf-8")
    assert old in text
    (root / "op.yaml").write_text(text.replace(old, new), "utf-8")


def json_with_derived_names():
    text = "version: 1\noperators: {Old: {inputs: {x: {}}, outputs: {y: {}}, attrs: {a: {type: string}}, socs: "
    project = spec.loads(text + "{ascend910b: {dtypes: [float32], formats: [ND]}}}}", ROOT)
    return gen.sources(project)[Path("config/ascend910b/old_binary.json")]


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def recorded(operator):
    path = Path("op_host", f"{operator.file}_def.cpp")
    return record_text(gen.operator_sources(operator)[path], path)


def test_committed_files_match_op_yaml():
    project = spec.load(ROOT)
    assert gen.stale_sources(project) + gen.stale_docs(project) == []


def test_dropping_a_dtype_from_one_soc_is_one_edit(root):
    edit(root, A3_LINE, A3_LINE.replace(", uint8", ""))
    assert regenerate(root) == {
        "op_host/upsample_nearest_def.cpp",
        "op_api/upsample_nearest_support.h",
        "config/ascend910_93/upsample_nearest_binary.json",
        "README.md",
        "docs/UpsampleNearest.md",
        "docs/aclnnUpsampleNearestExact1d.md",
        "docs/aclnnUpsampleNearestExact2d.md",
    }
    configs = recorded(spec.load(root).operator("UpsampleNearest")).configs
    assert [soc for soc, config in configs.items() if "uint8" in config.outputs[0].dtypes] == ["ascend910b"]
    cases = re.findall(r'return \{"(\w+)"(.*?);', (root / "op_api/upsample_nearest_support.h").read_text(), re.DOTALL)
    exact = [(soc, lists) for soc, lists in cases if "DT_DOUBLE" not in lists]  # V2 passes uint8 to the AI CPU
    assert [soc for soc, lists in exact if "DT_UINT8" in lists] == ["ascend910b"] * 2
    assert "uint8" not in (root / "config/ascend910_93/upsample_nearest_binary.json").read_text()
    assert "`ascend910_93` (Atlas A3) | float32, float16, bfloat16 |" in (root / "README.md").read_text()
    page = (root / "docs/aclnnUpsampleNearestExact2d.md").read_text("utf-8")
    assert re.search(r'<!-- npu="A3" id(\d+) -->\n- <term>Atlas A3.*不支持UINT8。\n<!-- end id\1 -->', page)
    numbers = re.findall(r"<!-- end id(\d+)", page)
    assert len(numbers) == len(set(numbers))


def test_files_that_no_longer_belong_go_and_written_ones_stay(root):
    written = [root / "op_host/mine_def.cpp", root / "op_api/mine_support.h", root / "config/ascend910b/notes.txt"]
    for path in written:
        path.write_text("mine\n")
    text = (root / "op.yaml").read_text("utf-8")
    (root / "op.yaml").write_text(
        re.sub(r".*kirinx90: \{.*\n", "", text[: text.index("  UpsampleBilinear2d:")]), "utf-8"
    )
    regenerate(root)
    assert not (root / "config/kirinx90").exists()
    assert [path.name for path in root.rglob("*bilinear*") if "replaced" not in path.parts] == []
    assert all(path.exists() for path in written)


def test_a_file_that_another_run_is_still_writing_stays(root):
    with files.replacing(root / "op_api/late.h") as staged:
        staged.write_text(f"// {BANNER}\n")
        assert not regenerate(root)
    assert (root / "op_api/late.h").exists()


GENERATED = [
    "op_host/upsample_nearest_def.cpp",
    "op_api/upsample_nearest_support.h",
    "config/ascend910b/upsample_nearest_binary.json",
    "config/ascend910b/upsample_nearest_simplified_key.ini",
]


@pytest.mark.parametrize("name", GENERATED)
def test_a_file_that_someone_else_wrote_is_neither_replaced_nor_removed(root, name):
    text = '{"op_type": "Mine", "op_list": []}\n'
    (root / name).write_text(text)
    edit(root, ", uint8]", "]")
    before = snapshot(root)
    with pytest.raises(Error, match=f"{name}, but opwright did not write"):
        regenerate(root)
    assert snapshot(root) == before
    moved = (root / name).rename(root / name.replace("upsample_nearest", "mine"))
    regenerate(root)
    assert moved.read_text() == text


def test_json_in_our_layout_stays_if_its_names_show_an_edit(root):
    mine = root / "config/ascend910b/mine_binary.json"
    mine.write_text(json_with_derived_names().replace("-2", "-1"))
    assert regenerate(root) == set()


def test_an_edit_under_the_banner_is_kept_in_a_copy(root):
    edited = (root / GENERATED[0]).read_text() + "// mine\n"
    (root / GENERATED[0]).write_text(edited)
    assert regenerate(root) == {GENERATED[0]}
    assert [path.read_text() for path in root.glob(f"build/replaced/{GENERATED[0]}.*")] == [edited]


def test_a_second_run_touches_nothing_even_in_a_crlf_checkout(root):
    for path, data in snapshot(root).items():
        path.write_bytes(data.replace(b"\n", b"\r\n"))
    assert regenerate(root) == set()


def test_a_failed_run_changes_no_file(root):
    edit(root, ", uint8]", "]")
    blocked = root / "config/kirin9030/upsample_nearest_binary.json"
    blocked.unlink()
    blocked.mkdir()
    before = snapshot(root)
    with pytest.raises(Error, match=r"cannot write .*kirin9030"):
        regenerate(root)
    assert snapshot(root) == before


def test_check_names_each_stale_file_and_writes_nothing(root):
    (root / "tasks.py").write_text("from opwright.tasks.generate import docs, gen\n")
    (root / "op_host/upsample_nearest_def.cpp").write_text(f"// {BANNER}\nedited")
    (root / "config/kirinx90/upsample_nearest_binary.json").unlink()
    (root / "config/kirinx90/old_binary.json").write_text(json_with_derived_names())
    before = snapshot(root)
    command = [sys.executable, "-B", "-m", "invoke", "gen", "--check"]
    result = subprocess.run(command, cwd=root / "docs", env={"PYTHONPATH": str(ROOT)}, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.splitlines()[1:] == [
        "  op_host/upsample_nearest_def.cpp: out of date",
        "  config/kirinx90/upsample_nearest_binary.json: missing",
        "  config/kirinx90/old_binary.json: no longer generated",
    ]
    assert snapshot(root) == before


def test_cpp_must_have_the_params_that_op_yaml_lists(root):
    edit(root, "scales: {type: double", "scales: {type: float")
    regenerate(root)
    headers = (ROOT / "op_api/aclnn_upsample_nearest_exact1d.h", root / "op_api/upsample_nearest_support.h")
    with pytest.raises(Error, match=r"conflicting.*aclnnUpsampleNearestExact1dGetWorkspaceSize"):
        simulator.compile_cached("".join(f'#include "{header}"\n' for header in headers))


def test_the_opdef_states_every_feature():
    definition = recorded(spec.load(EVERY_FEATURE).operators[0])
    a2, small = definition.configs["ascend910b"], definition.configs["ascend310p"]
    assert [tensor.name for tensor in a2.tensors] == ["image", "boxes", "limit", "weights", "picked", "count"]
    assert a2.rows[0][:3] == (("float16", "NHWC"), ("float32", "ND"), ("int32", "ND"))
    assert [row[0] for row in small.rows] == [(d, f) for f in ("NCHW", "NHWC") for d in ("float16", "float32")]
    assert (a2.flags, len(small.flags)) == ({"DynamicFormatFlag": False, "DynamicRankSupportFlag": True}, 6)
    assert (a2.extend, small.extend) == ({"opFile.value": "pick_boxes_apt"}, {})
    assert (a2.inputs[2].value_depend, small.inputs[2].value_depend) == (None, "optional")
    assert a2.inputs[0].auto_contiguous and a2.inputs[2].ignore_contiguous and a2.inputs[3].param_type == "optional"
    assert a2.inputs[1].unknown_shape_formats is None and a2.outputs[1].shape_depends_on_compute
    assert a2.outputs[0].init_values == (("UINT16", 0), ("FLOAT16", 0), ("FLOAT32", 0))
    assert [(attr.type, attr.required, attr.default) for attr in definition.attrs] == [
        ("ListInt", True, None),
        ("String", False, "no"),
        ("Float", True, 0.25),
        ("ListFloat", False, (1.0, 0.5)),
        ("ListBool", False, None),
        ("Bool", False, True),
    ]


def test_the_binary_json_follows_its_settings():
    sources = gen.sources(spec.load(EVERY_FEATURE))
    assert [path.parent.name for path in sources if path.parts[0] == "config"] == ["ascend910b"] * 2
    assert sources[Path("config/ascend910b/pick_boxes_v2_simplified_key.ini")].endswith("[PickBoxes]\ndefault=1\n")
    half, derived, slow = json.loads(sources[Path("config/ascend910b/pick_boxes_v2_binary.json")])["op_list"]
    assert (half["bin_filename"], slow["bin_filename"]) == ("PickBoxes_half", "PickBoxes_slow")
    assert re.fullmatch("PickBoxes_[0-9a-f]{32}", derived["bin_filename"])
    assert half["inputs"][0] == {
        **{"name": "image", "index": 0, "dtype": "float16", "format": "NHWC", "paramType": "required"},
        **{"shape": [-2], "format_match_mode": "FormatFixed"},
    }
    assert [(tensor["index"], tensor["paramType"]) for tensor in half["inputs"][2:] + half["outputs"][:1]] == [
        (2, "optional"),
        (3, "optional"),
        (0, "required"),
    ]
    assert [attr["value"] for attr in slow["attrs"]] == [[], "slow", None, [], [], False]


def test_what_the_writer_writes_generates_the_same():
    operator = replace(spec.load(EVERY_FEATURE).operators[0], interfaces=())
    (again,) = spec.loads(writer.dumps(operator), Path()).operators
    assert gen.operator_sources(again) == gen.operator_sources(operator)


def test_text_from_the_spec_stays_text(tmp_path):
    hostile = '"); int x; /* ??/ \\ 中文 */ {{ 7 * 7 }} ${HOME} $(id)\n\n<script>|`[a](b)\n<!-- opwright:end -->\n'
    text = EVERY_FEATURE.read_text("utf-8")
    for old in ("Picks boxes.", "The image.", "'no'", "pick_boxes_apt", "One.", "A null pointer.", "fast"):
        text = text.replace(old, json.dumps(hostile, ensure_ascii=False))
    project = spec.loads(text, tmp_path)
    definition = recorded(project.operators[0])
    assert definition.attrs[1].default == definition.configs["ascend910b"].extend["opFile.value"] == hostile
    config = json.loads(gen.sources(project)[Path("config/ascend910b/pick_boxes_v2_binary.json")])
    assert config["op_list"][0]["attrs"][1]["value"] == hostile
    gen.write_docs(project)
    assert gen.stale_docs(project) == []
    for page in gen.docs(project).values():
        assert "<script>" not in page and "{{ 7 * 7 }}" in page
        assert "&lt;script&gt;\\|\\`\\[a\\](b)<br>" in page
        assert all("\n\n" not in table for table in re.findall("<table>.*?</table>", page, re.DOTALL))


def test_a_new_page_has_ops_cv_sections_and_the_interfaces_own_support(tmp_path):
    pages = gen.docs(spec.loads(EVERY_FEATURE.read_bytes(), tmp_path))
    operator, interface = pages[Path("docs/PickBoxes.md")], pages[Path("docs/aclnnPickBoxes.md")]
    sections = " ".join(re.findall("^## (.*)", operator, re.MULTILINE))
    assert sections == "产品支持情况 功能说明 参数说明 约束说明 调用说明"
    assert re.findall(r"\| ([√×]) \|", operator) == list("××√×√×××")
    assert "`image`、`boxes`、`picked`的数据类型不支持BFLOAT16" in operator and "没有参数`weights`" in operator
    assert re.findall(r'npu="(\w+)".*\n.*：支持', interface) == ["950", "910b"]
    assert "aclnnPickBoxesGetWorkspaceSize(\n  const aclTensor* self,\n" in interface
    assert '<td rowspan="2">161002</td>' in interface and "计算由Crop算子完成" in interface


def test_prose_and_its_line_ends_are_kept():
    page = "\ufeffTop  \r\n<!-- opwright:begin a -->\r\nold\r\n<!-- opwright:end -->\r\n尾"
    assert fill(page, {"a": "x\ny"}, Path("p.md")) == page.replace("old\r\n", "\r\nx\r\ny\r\n\r\n")


def test_a_page_without_markers_is_left_alone(root):
    (root / "docs/UpsampleNearest.md").write_text("All mine.\n")
    assert regenerate(root) == set()


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (README.replace("<!-- opwright:end -->\n", ""), "README.md:2: this part has no"),
        (README.replace("<!-- opwright:end -->\n", README), "README.md:4: the part from line 2 has no"),
        (README + "<!-- opwright:end -->", "README.md:5: this ends no part"),
        (README.replace("support", "suport"), "README.md:2: unknown generated part 'suport'; did you mean"),
    ],
)
def test_broken_markers_are_refused_before_prose_is_lost(root, page, message):
    (root / "README.md").write_text(page)
    with pytest.raises(Error, match=message):
        regenerate(root)
    assert (root / "README.md").read_text() == page


def test_an_operator_owns_its_own_files_and_what_they_include(tmp_path):
    operator = "{socs: {ascend910b: {dtypes: fp16}}, outputs: {y: }, aclnn: {aclnn%s: {params: {y: aclTensor*}}}}"
    text = f"version: 1\noperators:\n  Foo: {operator % 'Run'}\n  FooGrad: {operator % 'Back'}\n"
    contents = {
        "op_kernel/foo.cpp": '#include "shared/math.h"\n',
        "op_kernel/shared/math.h": "",
        "op_kernel/foo_grad.cpp": "",
        "op_kernel/.foo.cpp.swp": "",
        "op_host/foo_tiling.cpp": "",
        "op_api/aclnn_run.h": "",
        "op_api/aclnn_run.cpp": '#include "level0.h"\n',
        "op_api/level0.h": "",
        "op_api/level0.cpp": "",
        "examples/test_aclnn_a.cpp": '#include "aclnn_run.h"\n#include "helper.h"\n',
        "examples/helper.h": "",
    }
    for name, content in contents.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    project = spec.loads(text, tmp_path)
    foo, grad = ({p.relative_to(tmp_path).as_posix() for p in spec.files_of(project, o).all} for o in project.operators)
    assert grad == {"op_kernel/foo_grad.cpp"}
    assert foo == set(contents) - grad - {"op_kernel/.foo.cpp.swp"}


def test_the_cost_header_is_written_once_a_tiling_includes_it(root):
    header = root / "op_host/common/cycle_costs.h"
    assert not header.exists()
    (root / "op_host/plan.h").write_text('#include "common/cycle_costs.h"\n')
    assert regenerate(root) == {"op_host/common/cycle_costs.h"}
    text = header.read_text()
    assert "double LOAD_LATENCY_COLD = 428;" in text
    assert "double GATHER16_FIXED = 3;" in text and "double GATHER16_REPEAT = 24;" in text
    model = (ROOT / "opwright/sim/timing/costs.h").read_text()
    assert text.count("constexpr") == 1 + model.count("constexpr Cost ") + 2 * model.count("constexpr VectorCost ")
    header.write_text("// The user's own figures.\n")
    assert not regenerate(root)
