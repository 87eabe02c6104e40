import shutil

import pytest

from opwright import Error
from opwright.opscv.record import record, record_all

RICH = """
this->Input("x").ParamType(OPTIONAL).DataType(both).Format({ge::FORMAT_NCHW, ge::FORMAT_NHWC}).AutoContiguous();
this->Input("size").DataType({ge::DT_INT32, ge::DT_COMPLEX64}).Format({ge::FORMAT_NCHW}).ValueDepend(REQUIRED);
this->Output("y").Follow("x")
    .InitValue({{ScalarType::FLOAT32, 0.5}, {ScalarType::INT64, -3}});
this->Attr("ratio").AttrType(OPTIONAL).Float(0.1);
this->Attr("pads").ListInt({0, 1});
this->Attr("none").AttrType(OPTIONAL).ListFloat();
this->Attr("mode").String("a\\"b\\n图");
std::printf("a definition may print");
this->AICore().AddConfig("ascend910b");
OpAICoreConfig config;
config.DynamicFormatFlag(false).ExtendCfgInfo("opFile.value", "other");
config.Input("x").DataType({ge::DT_UINT8, ge::DT_INT8});
OpAICoreConfig copy = config;
this->AICore().AddConfig("ascend950", copy);
config.DynamicFormatFlag(true);
copy.NeedCheckSupportFlag(true);
"""
PORTS = 'this->Input("x").DataType(both); this->AICore().AddConfig("ascend910b");'
BODIES = {
    "rich": RICH,
    "lists": 'Input("a").DataTypeList(both); Input("b").DataType(both).FormatList({ge::FORMAT_ND});'
    'Output("y").Follow("a"); AICore().AddConfig("ascend910b");',
    "unknown": 'this->Input("x").Frobnicate();',
    "endless": "for (volatile bool on = true; on;) {}",
    "crash": "std::abort();",
    "ragged": PORTS + '\nthis->Output("y").DataType({ge::DT_FLOAT});',
}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("定义 files")
    for name, body in BODIES.items():
        (folder / f"{name}_def.cpp").write_text(
            '#include "register/op_def_registry.h"\n'
            "namespace ops { const std::vector<ge::DataType> both = {ge::DT_FLOAT, ge::DT_BF16};\n"
            f"struct Probe : OpDef {{ Probe(const char* name) : OpDef(name) {{ {body} }} }}; OP_ADD(Probe); }}\n",
            encoding="utf-8",
        )
    results = record_all(sorted(folder.iterdir()), run_seconds=1.5)
    return {path.name.removesuffix("_def.cpp"): result for path, result in results.items()}


def test_attributes_keep_type_and_default(recorded):
    assert [(a.name, a.type, a.required, a.default) for a in recorded["rich"].attrs] == [
        ("ratio", "Float", False, 0.1),
        ("pads", "ListInt", True, (0, 1)),
        ("none", "ListFloat", False, None),
        ("mode", "String", True, 'a"b\n图'),
    ]


def test_a_bare_config_has_the_common_tensors_and_six_flags(recorded):
    config = recorded["rich"].configs["ascend910b"]
    assert config.rows == [
        (("float32", "NCHW"), ("int32", "ND"), ("float32", "NCHW")),
        (("bfloat16", "NHWC"), ("complex64", "ND"), ("bfloat16", "NHWC")),
    ]
    assert len(config.flags) == 6
    assert [flag for flag, value in config.flags.items() if not value] == ["NeedCheckSupportFlag"]
    assert config.outputs[0].init_values == (("FLOAT32", 0.5), ("INT64", -3))


def test_an_override_inherits_only_lists_and_is_copied_when_added(recorded):
    config = recorded["rich"].configs["ascend950"]
    x = config.inputs[0]
    assert (x.dtypes, x.formats) == (("uint8", "int8"), ("NCHW", "NHWC"))
    assert (x.param_type, x.auto_contiguous) == ("required", False)
    assert (config.flags, config.extend) == ({"DynamicFormatFlag": False}, {"opFile.value": "other"})


def test_each_declaration_knows_its_line(recorded):
    opdef = recorded["rich"]
    x = opdef.configs["ascend950"].inputs[0]
    assert x.place().file.name == "rich_def.cpp"
    assert (x.place("DataType").line, x.place("Format").line) == (16, 4)
    assert (opdef.attrs[1].place.line, opdef.configs["ascend950"].place.line) == (9, 18)


def test_type_lists_combine_freely(recorded):
    a, b, y = recorded["lists"].configs["ascend910b"].tensors
    assert len(set(zip(a.dtypes, b.dtypes, strict=True))) == 4
    assert y.dtypes == a.dtypes


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("unknown", "Frobnicate"),
        ("endless", "still running after 1.5 s"),
        ("crash", "signal 6"),
        ("ragged", "differ in length"),
    ],
)
def test_a_bad_definition_is_an_error_that_names_it(recorded, name, message):
    assert isinstance(recorded[name], Error)
    assert message in str(recorded[name])
    assert f"{name}_def.cpp" in str(recorded[name])


def test_a_missing_file(tmp_path):
    with pytest.raises(Error, match="no such file"):
        record(tmp_path / "gone_def.cpp")


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_each_call_of_a_chain_has_its_own_line(tmp_path, monkeypatch, compiler):
    if shutil.which(compiler) is None:
        pytest.skip(f"needs {compiler}")
    monkeypatch.setenv("CXX", compiler)
    source = tmp_path / "chain_def.cpp"
    source.write_text(
        '#include "register/op_def_registry.h"\n'
        "struct Chain : ops::OpDef { Chain(const char* name) : OpDef(name) {\n"
        '    this->Input("x")  // not here; .DataType(\n'
        "        .Format({ge::FORMAT_ND})\n"
        "        .DataType({ge::DT_FLOAT});\n"
        "}};\n"
        "namespace ops { OP_ADD(Chain); }\n"
    )
    (x,) = record(source).inputs
    assert [x.place(method).line for method in ("", "Format", "DataType")] == [3, 4, 5]
