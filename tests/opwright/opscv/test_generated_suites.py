import json
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from shade_checkout import edit, write

from opwright import Error, spec
from opwright.dtypes import DECLARABLE
from opwright.opscv import export, gtest, suites
from opwright.opscv.suites import compile_info
from opwright.scaffold import projects


def forget_packages():
    """Each project has packages of these names."""
    names = [name for name in sys.modules if name.partition(".")[0] in ("reference", "cases")]
    return {name: sys.modules.pop(name) for name in names}


@pytest.fixture
def project(tmp_path):
    projects.new(tmp_path / "my 项目", "MyScale")
    edit(tmp_path / "my 项目/tests/ut/cases/my_scale_kernel.py", "COUNTS = ", "COUNTS = (1, 1001)  # ")
    others = forget_packages()
    yield spec.load(tmp_path / "my 项目")
    forget_packages()
    sys.modules.update(others)


def generated(project, api_dir="op_host/op_api", **options):
    return suites.generate(project, project.operators[0], api_dir, **options)


def test_the_files_are_where_ops_cv_globs_and_every_test_asserts(project):
    result = generated(project)
    sources = {name: text for name, text in result.files.items() if name.endswith(".cpp")}
    assert set(sources) == {
        "tests/ut/op_host/test_my_scale_tiling.cpp",
        "tests/ut/op_host/test_my_scale_infershape.cpp",
        "tests/ut/op_host/op_api/test_aclnn_my_scale.cpp",
        "tests/ut/op_kernel/test_my_scale.cpp",
    }
    for text in sources.values():
        tests, is_inference = text.split("\nTEST")[1:], "InferShape" in text
        assert len(tests) >= (2 if is_inference else 4)
        assert all(("ExecuteTestCase(" if is_inference else "EXPECT_") in test for test in tests)
    assert 'AddOpTestCase(my_scale "ascend910B1"' in result.kernel_call
    assert generated(project).files == result.files


def test_a_suite_that_includes_the_kernel_reads_its_headers_before_the_frameworks(project):
    files = generated(project, experimental=True).files
    includes = re.findall(r'#include "(.*)"', files["tests/ut/op_kernel/test_my_scale.cpp"])
    assert includes[-3:] == ["../../../op_kernel/my_scale.cpp", "my_scale_macros.h", "my_scale_harness.h"]
    undefined = re.findall(r"#undef (\w+)", files["tests/ut/op_kernel/my_scale_macros.h"])
    assert {"DT_FLOAT", "DT_UNDEFINED", "FORMAT_ND"} <= set(undefined)


def test_beside_an_imported_operators_own_tests(project):
    files = generated(project, "op_api", suffix="_cases").files
    assert '"../../../op_api/aclnn_my_scale.h"' in files["tests/ut/op_api/test_aclnn_my_scale_cases.cpp"]
    assert "TEST(MyScaleTilingCases," in files["tests/ut/op_host/test_my_scale_cases_tiling.cpp"]


def test_a_reference_that_fails_is_named(project):
    edit(project.root / "tests/ut/cases/my_scale_kernel.py", "return compute(", "return 1 / 0 + compute(")
    with pytest.raises(Error, match=r"reference of MyScale fails on the case .*ZeroDivisionError"):
        generated(project)


@pytest.mark.slow
def test_a_checkouts_own_atk_cases_stay(project, tmp_path):
    folder = "image/my_scale/tests/st/aclnnMyScale"
    theirs = {f"{folder}/atk_aclnnMyScale.json": "[]", f"{folder}/executor_aclnnMyScale.py": "# Theirs."}
    plan = export.plan(project, project.operators[0], write(tmp_path / "cv", theirs))
    assert [change.path for change in plan.changes if change.path.startswith(folder)] == [
        f"{folder}/atk_aclnnMyScale_cases.json",
        f"{folder}/executor_aclnnMyScale_cases.py",
    ]


def test_atk_s_executor_takes_the_inputs_of_its_case_file(project):
    files = generated(project).files
    (case,) = json.loads(files["tests/st/aclnnMyScale/atk_aclnnMyScale.json"])
    x, scale = case["inputs"]
    assert (case["aclnn_name"], x["type"], x["shape"], scale["type"]) == ("MyScale", "tensor", [3, 5], "attr")

    registered = {}
    stand_in = SimpleNamespace(
        register=lambda name: lambda executor: registered.setdefault(name, executor),
        BaseApi=object,
        AclFormat=SimpleNamespace(ACL_FORMAT_ND=2),
        mul=lambda a, b: a * b,
    )
    names = ("api_execute", "api_execute.base_api", "backends.lib_interface.acl_wrapper")
    with mock.patch.dict(sys.modules, dict.fromkeys(["torch", *(f"atk.tasks.{name}" for name in names)], stand_in)):
        exec(files["tests/st/aclnnMyScale/executor_aclnnMyScale.py"], {})
    executor = registered[case["api_type"]]()
    data = SimpleNamespace(kwargs={x["name"]: 4, scale["name"]: scale["range_values"]})
    assert (executor(data), executor.get_format(data)) == (4 * scale["range_values"], 2)


@pytest.mark.slow
def test_the_suites_pass_and_each_notices_a_fault(project):
    if not gtest.is_available():
        pytest.skip("gtest is not installed")
    # A kernel that reads DTYPE_X is compiled once for each dtype.
    kernel = project.root / "op_kernel/my_scale.cpp"
    original = kernel.read_bytes()
    edit(kernel, "Kernel<float>", "Kernel<DTYPE_X>")
    edit(kernel, "Kernel<half>", "Kernel<DTYPE_X>")
    outcomes = list(gtest.run(project))
    assert [(outcome.ok, outcome.passed > 0) for outcome in outcomes] == [(True, True)] * 4, outcomes

    kernel.write_bytes(original)
    cases = project.root / "tests/ut/cases"
    edit(cases / "my_scale_tiling.py", '"count": 100', '"count": 101')
    edit(cases / "my_scale_aclnn.py", "status=161001", "status=161002")
    edit(cases / "my_scale_kernel.py", "return compute(", "return 2 * compute(")
    faulty = [outcome for outcome in gtest.run(project) if not outcome.name.endswith("inference")]
    for outcome, expression in zip(faulty, ("data.count", "161002", "Crc32"), strict=True):
        assert not outcome.ok
        assert expression in outcome.output and "[  FAILED  ]" in outcome.output


def test_compile_info_gets_the_cores_and_ub_of_the_case(tmp_path):
    (tmp_path / "tiling.cpp").write_text(
        "struct Info {\n  int32_t coreNum = 0;  // all\n  uint64_t maxUbSize{0};\n  bool isMultiCore;\n"
        "  int64_t subBlocks;\n  Soc soc;\n  int cores;\n};\nIMPL(A).TilingParse<optiling::Info>(Parse);"
    )
    assert [member.value(40, 9000) for member in compile_info.members([tmp_path / "tiling.cpp"])] == [40, 9000, 0, 0]


@pytest.mark.slow
def test_the_suite_of_a_template_kernel_names_the_arguments_of_each_case(project, tmp_path):
    if not gtest.is_available():
        pytest.skip("gtest is not installed")
    here = Path(__file__).parents[1]
    root = shutil.copytree(here / "host/stamp", tmp_path / "stamp")
    shutil.copy(project.root / "CMakeLists.txt", root)
    entry = root / "op_kernel/stamp.cpp"
    entry.write_text(entry.read_text().partition("void StampOnStream")[0])  # g++ does not read <<<...>>>.
    table = """import numpy as np
from opwright.cases import KernelCase, Table, Tensor
X = Tensor((4,), "int32")
def stamped(case, x):
    return np.int32([8, 3, 31, 4321] if case.attrs["wide"] else [2, 16, 30, 4321])
ATTRS = {"wide": {"width": 3, "wide": True}, "narrow": {"width": 16, "wide": False}}
TABLE = Table("Stamp", [KernelCase(name, [X], [X], attrs) for name, attrs in ATTRS.items()], reference=stamped)
"""
    write(root, {"tests/ut/cases/stamp_kernel.py": table})
    stamp = spec.load(root)
    assert "stamp<half, 16, 0, 30>" in generated(stamp).files["tests/ut/op_kernel/test_stamp.cpp"]
    (outcome,) = (each for each in gtest.run(stamp) if each.name.endswith("kernel"))
    assert (outcome.ok, outcome.passed) == (True, 2), outcome.output


@pytest.mark.slow
def test_this_projects_suites_cover_every_dtype_of_op_yaml():
    project = spec.load(Path(__file__).parents[3])
    for operator in project.operators:
        files = suites.generate(project, operator, "op_api").files
        kinds = {r"_tiling\.cpp": "ge", r"test_aclnn_": "acl", r"op_kernel/test_": "ge", r"atk_": "short"}
        for pattern, spelling in kinds.items():
            texts = [text for name, text in files.items() if re.search(pattern, name)]
            for dtype in operator.on("ascend910b").dtypes:
                word = getattr(DECLARABLE[dtype], spelling)
                assert texts and all(re.search(rf"\b{word}\b", text) for text in texts), (operator.name, pattern, word)


def test_an_absent_optional_input_is_left_out_of_the_context(project):
    edit(
        project.root / "op.yaml",
        "    outputs:",
        "      mask: {optional: true}\n      bias: {optional: true}\n    outputs:",
    )
    table = """from opwright.cases import KernelCase, Table, Tensor
X = Tensor((8,), "float32")
def same(case, x, mask, bias):
    return x
CASES = [KernelCase("last", [X, None, None], [X]), KernelCase("gap", [X, None, X], [X])]
TABLE = Table("MyScale", CASES, reference=same)
"""
    write(project.root, {"tests/ut/cases/my_scale_kernel.py": table})
    result = generated(spec.load(project.root), golden=True)
    kernel = result.files["tests/ut/op_kernel/test_my_scale.cpp"]
    assert "input0.Data(), nullptr, nullptr, output0.Data()" in kernel
    assert kernel.count("\nTEST") == 1
    assert "same(case, x, mask, bias)" in result.files["tests/assets/golden.py"]
    assert result.remarks == ["no gtest is written for gap: only a case's last inputs can be None there"]
