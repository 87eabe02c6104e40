import json

import pytest
import shade_checkout as shade
from shade_checkout import DEFINITION, edit, line_of

from opwright.cli import main
from opwright.opscv import record
from opwright.opscv.check import compare

JSON = shade.binary("ascend910b")
INI = "op_host/config/ascend910b/shade_simplified_key.ini"


@pytest.fixture
def op_dir(tmp_path):
    return shade.write(tmp_path / "检出 dir", shade.CHECKOUT) / "image/shade"


@pytest.fixture
def quick(monkeypatch):
    """Compiles each distinct definition once."""
    monkeypatch.setattr(record, "_record", lambda source, *_: record.record_text(source.read_text(), source))


def findings(op_dir):
    return list(compare(record.record_text(shade.DEFINITION_TEXT, op_dir / DEFINITION), op_dir / DEFINITION))


def test_files_that_agree(op_dir):
    assert findings(op_dir) == []


# The file, the edit, the rule, and a text on the line of each side.
ERRORS = [
    (JSON, '"op_type": "Shade"', '"op_type": "Tint"', "json-op-type", "Tint", "explicit Shade"),
    (JSON, '"name": "y"', '"name": "out"', "json-tensors", '"out"', 'this->Output("y")'),
    (JSON, '"index": 1', '"index": 7', "json-index", ": 7", 'this->Input("mask")'),
    (JSON, '"paramType"', '"param_type"', "json-key", "param_type", 'this->Input("x")'),
    (JSON, '"required"', '"optional"', "json-param-type", "optional", "ParamType(REQUIRED)"),
    (JSON, '"dtype": "float",', '"dtype": "int",', "json-attr-type", '"int"', '"gain"'),
    (JSON, '"gain"', '"loss"', "json-attrs", '"attrs"', '"gain"'),
    (JSON, '"int32"', '"bool"', "json-extra-entry", '"bool"', "DT_INT32, ge::DT_INT32"),
    (JSON, '"ND"', '"NHWC"', "json-extra-entry", "NHWC", "            .Format("),
    (JSON, '"int32"', '"bool"', "json-missing-entry", "op_list", "            .DataType(kinds)"),
    (JSON, '"Shade_float16"', '  "Shade_float32"', "json-bin-filename", '   "Shade_f', '"ascend910b"'),
    (JSON, '"index": 1,', '"index": 1,,', "unreadable", ",,", "explicit Shade"),
    (INI, "[Shade]\r\ndefault=0", "[Tint]\ndefault=1", "ini-mode", "Tint", "explicit Shade"),
    ("README.md", f"{shade.P310}</term> | √", f"{shade.P310}</term> | × ", "readme-product", "×  |", '"ascend310p"'),
    ("README.md", "FLOAT、FLOAT16", "FLOAT32", "readme-dtype", "FLOAT32", "            .DataType(kinds)"),
    ("README.md", "FLOAT、FLOAT16", "FLOAT、FLOAT16、INT8", "readme-dtype", "INT8", "            .DataType(kinds)"),
    ("README.md", "<td>mask</td>", "<td>y</td>", "readme-tensor", "掩码", 'this->Output("y")'),
]


@pytest.mark.parametrize(("name", "old", "new", "rule", "here", "there"), ERRORS)
def test_an_error_points_at_both_sides(op_dir, name, old, new, rule, here, there):
    edit(op_dir / name, old, new)
    finding = next(finding for finding in findings(op_dir) if finding.rule == rule)
    assert finding.is_error
    assert (finding.place.file, finding.place.line) == (op_dir / name, line_of(op_dir / name, here))
    assert (finding.opdef.file, finding.opdef.line) == (op_dir / DEFINITION, line_of(op_dir / DEFINITION, there))


def test_a_config_for_a_soc_that_the_opdef_lacks(op_dir):
    shade.write(op_dir, {shade.binary("ascend910"): shade.binary_text("float32")})
    assert [(f.rule, f.subject, f.is_error) for f in findings(op_dir)] == [("config-soc", "ascend910", True)]


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        (JSON, '"dtype": "float",', '"dtype": "float32",', "json-type-alias"),
        (JSON, shade.OPERATOR[JSON], shade.binary_text(), "json-empty"),
        (INI, "[Shade]", "[shade]", "ini-section"),
        ("README.md", "| × |", "| √ |", "readme-extra-product"),
        ("README.md", f"| <term>{shade.A3}</term> | √ |\n", "", "readme-no-product"),
        ("README.md", "FLOAT、FLOAT16", "FLOAT、FLOAT16、DOUBLE", "readme-extra-dtype"),
        ("README.md", "<td>mask</td>", "<td>stencil</td>", "readme-name"),
    ],
    ids=lambda value: value[:20],
)
def test_a_deliberate_difference_is_no_error(op_dir, name, old, new, rule):
    edit(op_dir / name, old, new)
    assert {(finding.rule, finding.is_error) for finding in findings(op_dir)} == {(rule, False)}


def test_nd_entries_serve_any_format(op_dir):
    text = shade.DEFINITION_TEXT.replace("{ge::FORMAT_ND, ge::FORMAT_ND}", "{ge::FORMAT_NHWC, ge::FORMAT_NHWC}", 1)
    found = compare(record.record_text(text, op_dir / DEFINITION), op_dir / DEFINITION)
    assert {(finding.rule, finding.is_error) for finding in found} == {("json-nd-entry", False)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_files_as_windows_saves_them(op_dir, encoding):
    edit(op_dir / "README.md", "FLOAT、FLOAT16", "FLOAT")
    for name in ("README.md", JSON):
        (op_dir / name).write_bytes((op_dir / name).read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert [finding.subject for finding in findings(op_dir)] == ["x omits float16", "y omits float16"]


@pytest.mark.parametrize(
    "text", ["[]", "null", '{"op_list": [1]}', '{"op_list": [{"inputs": [[], 2], "outputs": [3]}]}']
)
def test_json_of_another_shape(op_dir, text):
    (op_dir / JSON).write_text(text)
    assert any(finding.is_error for finding in findings(op_dir))


def test_an_unreadable_operator_does_not_stop_the_others(op_dir, capsys):
    shade.write(op_dir.parent, {"broken/op_host/broken_def.cpp": "\nthis is not C++"})
    edit(op_dir / JSON, '"index": 1', '"index": 0', -1)
    assert main(["check", str(op_dir.parents[1]), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["operators"] == 2
    assert [(error["operator"], error["rule"], error["at"]["line"]) for error in report["errors"]] == [
        ("image/broken", "unreadable", 2),
        ("image/shade", "json-index", line_of(op_dir / JSON, '"mask"') + 1),
    ]


def test_a_baseline_survives_shifted_lines_and_catches_new_errors(op_dir, tmp_path, capsys, quick):
    baseline = str(tmp_path / "known.json")
    edit(op_dir / JSON, '"name": "y"', '"name": "out"')
    assert main(["check", str(op_dir.parents[1])]) == 1
    assert main(["check", str(op_dir.parents[1]), "--write-baseline", baseline]) == 0
    edit(op_dir / JSON, "{", "{\n\n\n")
    assert main(["check", str(op_dir), "--baseline", baseline]) == 0
    capsys.readouterr()

    edit(op_dir / JSON, '"name": "out"', '"name": "y"')
    edit(op_dir / "README.md", "INT32", "INT64")
    assert main(["check", str(op_dir), "--baseline", baseline]) == 1
    output = capsys.readouterr().out
    assert "mask omits INT32" in output
    assert "fixed, so it can leave the baseline: image/shade json-tensors" in output


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "is not a baseline"),
        ('{"version": 2, "known": []}', "version 2"),
        ('{"version": 1, "known": [{"rule": "json-key"}]}', "entry 1 needs"),
    ],
)
def test_a_bad_baseline_is_named_and_left_alone(op_dir, tmp_path, capsys, option, text, message):
    (tmp_path / "known.json").write_text(text)
    assert main(["check", str(op_dir), option, str(tmp_path / "known.json")]) == 1
    assert message in capsys.readouterr().err
    assert (tmp_path / "known.json").read_text() == text


def test_a_folder_without_operators(tmp_path, capsys):
    assert main(["check", str(tmp_path)]) == 1
    assert "no op_host/*_def.cpp" in capsys.readouterr().err
