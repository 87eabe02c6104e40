"""ATK lists and golden scripts as references. Nothing here is compiled."""

import json
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

from opwright import spec
from opwright.cases import KernelCase, Tensor
from opwright.errors import Error
from opwright.opscv import atk_lists, scripts
from opwright.opscv.goldens import Golden
from opwright.opscv.ut import atk, direct, known_calls
from opwright.opscv.ut.model import Subject
from tests.opwright.opscv import nudge_checkout as nudge
from tests.opwright.opscv.nudge_checkout import described, entry

needs_torch = pytest.mark.skipif(not find_spec("torch"), reason="ATK's executors need torch")
TENSORS = (spec.TensorSpec("table"), spec.TensorSpec("picks"), spec.TensorSpec("y", is_output=True))
SUPPORT = spec.Support(
    "ascend910b", TENSORS[:2], TENSORS[2:], (spec.Row(("float32", "int32", "float32"), ("ND",) * 3),)
)
PICK = spec.Operator("Pick", "pick", (spec.Attr("gain", "float", True, 2.0),), (SUPPORT,), SUPPORT)
CALL = KernelCase("call", [Tensor((3,), "float32"), Tensor((40,), "int32")], [])


def listed(folder, entries, executor=nudge.EXECUTOR):
    (folder / "executor.py").write_text(executor)
    (folder / "atk.json").write_text(json.dumps(entries))
    return atk_lists.read(folder / "atk.json")


def golden(folder, text):
    (folder / "golden.py").write_text(text)
    return Golden(folder / "golden.py", PICK)


def test_an_entry_s_inputs_are_drawn_as_it_states(tmp_path):
    inputs = [
        described("normal", "tensor", "bf16", {"name": "nd", "mean": [50, 50], "std": [2, 2]}, [4000]),
        described("infinite", "tensor", "fp16", ["-inf"], [2]),
        described("indices", "tensor", "int32", [1, 3], [99]),
        described("flag", "attr", "bool", "false"),
        described("scale", "attr", "float32", [1.5, 4.0]),
        described("only", "attr", "int", [7]),
        [described("size", "attr_tuple", "int", 4), described("size", "attr_tuple", "int", 5)],
        [described("sizes", "attrs", "int", 6)],
    ]
    (case,) = listed(tmp_path, [{"id": 3, "inputs": inputs}])
    made = dict(case.inputs())
    normal = made["normal"].astype(float)
    assert (made["normal"].dtype.name, round(normal.mean()), round(normal.std())) == ("bfloat16", 50, 2)
    assert made["infinite"].tolist() == [-np.inf] * 2
    assert set(made["indices"].tolist()) == {1, 2, 3}
    assert 1.5 < made["scale"] < 4
    assert [made[name] for name in ("flag", "only", "size", "sizes")] == [False, 7, (4, 5), [6]]
    assert made["scale"] == dict(case.inputs())["scale"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_list_is_read_as_windows_saves_it(tmp_path, encoding):
    text = json.dumps([entry(4, [1, 8], 1, remark="说明")], ensure_ascii=False, indent=1).replace("\n", "\r\n")
    path = tmp_path / "tests/st/aclnnNudge/cases.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(text.encode(encoding))
    assert [each.name for found in atk_lists.paths(tmp_path) for each in atk_lists.read(found)] == ["aclnnNudge.4"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[{,", r"atk.json:1:3: this is not JSON"),
        ("{}", "is a list of cases"),
        ("[{}]", 'position 0 has no list of "inputs"'),
        (json.dumps([entry(0, [1, 8], 1), entry(1, "8", 1)]), "position 1 has a tensor whose shape is '8'"),
    ],
)
def test_a_broken_list_is_named(tmp_path, text, words):
    (tmp_path / "atk.json").write_text(text)
    with pytest.raises(Error, match=words):
        atk_lists.read(tmp_path / "atk.json")


def test_a_sample_is_small_repeats_and_starts_with_every_dtype(tmp_path):
    entries = listed(tmp_path, [entry(number, [2**number, 8], 1) for number in range(20)])
    entries[5] = entries[5].with_tensors([((1, 8), "fp16")])
    orders = [[each.number for each in atk.sample(entries, seed)] for seed in (0, 0, 1, 2, 3)]
    assert orders[0] == orders[1] != orders[2]
    assert all(sorted(order) == list(range(14)) and 5 in order[:2] for order in orders)


def test_a_stated_error_replaces_the_standard_s(tmp_path):
    (case,) = listed(tmp_path, [entry(0, [1, 8], 1, standard={"acc": {"single_bm": {"fp32_error": "2**-4"}}})])
    ones = [np.ones(4, np.float32)]
    assert "0 of 4 elements match" in direct.difference(ones, [ones[0] + 0.1])
    assert not direct.difference(ones, [ones[0] + 0.1], allowed=case.allowed_error)
    assert "4 of 4 elements differ" in direct.difference(ones, [ones[0] + 0.2], allowed=case.allowed_error)
    assert "4 of 4 elements differ" in direct.difference(ones, [ones[0] + 1e-6], exact=["float32"])


def test_large_sums_may_round_but_one_wrong_element_fails():
    expected = np.full(1000, 30000, np.float32)
    rounded, wrong = expected + 0.2, np.where(np.arange(1000), expected, 29900)
    assert direct.difference([rounded], [expected])
    assert not direct.difference([rounded], [expected], any_magnitude=True)
    assert direct.difference([wrong], [expected], any_magnitude=True)


@needs_torch
def test_an_executor_prepares_the_call_and_its_baseline(tmp_path):
    executor = f"""{nudge.EXECUTOR}
import ctypes
from atk.tasks.api_execute.aclnn_base_api import AclnnBaseApi
from atk.tasks.backends.lib_interface.acl_wrapper import AclFormat, TensorPtr

@register("aclnn_function")
class Calling(AclnnBaseApi):
    def init_by_input_data(self, input_data):
        arguments, outputs = super().init_by_input_data(input_data)
        return [arguments[0], ctypes.c_float(arguments[1].value * 2), TensorPtr(), *outputs], outputs

    def get_format(self, input_data, index=None, name=None):
        return AclFormat.ACL_FORMAT_NCL if name == "input" else AclFormat.ACL_FORMAT_NC
"""
    (case,) = listed(tmp_path, [entry(0, [2, 8], 1.5)], executor)
    (x, amount, null, y), (expected,) = case.answer(case.inputs())
    assert (x.format, x.written, amount, null, y.format, y.written) == ("NCL", False, 3.0, None, "NC", True)
    assert np.array_equal(expected, x.data + 1.5)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["atk.json", "executor.py"]
    with pytest.raises(scripts.TooLarge):
        case.answer(case.inputs(), 15)


@needs_torch
@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("import no_such_vision.ops", scripts.Unavailable, "needs the Python package no_such_vision,"),
        ("from atk.common.log import Diary", scripts.Unavailable, "atk.common.log.Diary, which the stand-in"),
        ("import torch_npu; torch_npu.npu_nudge", scripts.Unavailable, "torch_npu.npu_nudge"),
        ("misspelt", scripts.ScriptError, "executor.py:1 raises NameError"),
    ],
)
def test_what_an_executor_lacks_is_named(tmp_path, line, kind, words):
    (case,) = listed(tmp_path, [entry(0, [2, 8], 1)], f"{line}\n{nudge.EXECUTOR}")
    with pytest.raises(Error, match=words) as raised:
        case.answer(case.inputs())
    assert type(raised.value) is kind


def test_a_golden_function_gets_indices_that_it_takes(tmp_path):
    script = golden(tmp_path, '__golden__ = {"kernel": {"pick": "f"}}\ndef f(t, p, *, gain, **_): return t[p] * gain')
    call, (table, picks), (result,) = script.answered(CALL)
    assert call.inputs[1].range == (0, 1)
    assert np.array_equal(result, table[picks] * 2)


def test_a_golden_class_shapes_its_inputs_and_compares(tmp_path):
    (tmp_path / "helper.py").write_text("LAST = 2")
    text = """from helper import LAST
__spec__ = {"pick": "Spec"}
class Spec:
    tolerance = {"float32": {"standard": "binary_equal"}, "float16": {"standard": "cross_check"}}
    def golden(table, picks, **_): return [table[picks]]
    def customize_inputs(table, picks, **_): return table, picks * 0 + LAST
    def compare(got, wanted, **_): return {"pass": got.size == wanted.size, "error_info": "other counts"}
"""
    script = golden(tmp_path, text)
    _, (table, _), results = script.answered(CALL)
    assert set(results[0]) == {table[2]}
    assert script.exact_dtypes() == ["float32"]
    assert [script.compared(CALL, [np.zeros(n)], results) for n in (40, 39)] == ["", "other counts"]
    assert not list(tmp_path.rglob("__pycache__"))


def test_scripts_of_one_name_are_kept_apart(tmp_path):
    for number in (1, 2):
        (folder := tmp_path / str(number)).mkdir()
        (folder / "helper.py").write_text(f"N = {number}")
        (folder / "inputs.py").write_text(
            'from helper import N\n__input__ = {"kernel": {"pick": lambda t, p, **_: (t * 0 + N, p)}}'
        )
        script = golden(folder, '__golden__ = {"kernel": {"pick": lambda t, p, **_: t}}')
        assert script.answered(CALL)[2][0].tolist() == [number] * 3


def test_a_script_that_ends_python_is_an_error_and_the_next_one_runs(tmp_path):
    with pytest.raises(Error, match=r"golden\.py ended Python with status 3"):
        golden(tmp_path, "import os; os._exit(3)").exact_dtypes()
    with pytest.raises(Error, match="names no reference for pick"):
        golden(tmp_path, "").exact_dtypes()


def test_tensorflow_s_refusal_of_an_index_narrows_the_values(tmp_path):
    text = """__golden__ = {"kernel": {"pick": "picked"}}
class OpError(Exception): pass
class OutOfRangeError(OpError): pass
def picked(table, picks, **_):
    if picks.max() >= len(table):
        raise OutOfRangeError("no such row")
    return table[picks]
"""
    call = KernelCase("call", [Tensor((2,), "float32"), Tensor((40,), "int32")], (), {})
    _, (table, picks), (result,) = golden(tmp_path, text).answered(call)
    assert picks.max() == 1 and (result == table[picks]).all()


def test_the_first_guess_is_what_an_example_spells_out(tmp_path):
    (tmp_path / "examples").mkdir()
    text = "// table = {1};\nint N = 2; auto picksDesc = Make({N, 3}), tableDims{6};"
    text += "op.set_attr_gain(0.25F).set_attr_by({1, 2});"
    (tmp_path / "examples/graph.cpp").write_text(text)
    operator = replace(PICK, attrs=(*PICK.attrs, spec.Attr("by", "list_int")))
    first = next(known_calls.guessed(Subject(tmp_path, tmp_path, "pick", "Pick", ()), operator, SUPPORT))
    assert ([each.shape for each in first.inputs], first.attrs) == ([(6,), (2, 3)], {"gain": 0.25, "by": [1, 2]})


def test_a_variable_may_have_the_name_of_one_word_of_an_input(tmp_path):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/graph.cpp").write_text("auto other = {7}, boxShape = {2, 5, 4};")
    support = replace(SUPPORT, inputs=(replace(SUPPORT.inputs[0], name="scaled_boxes"), SUPPORT.inputs[1]))
    first = next(known_calls.guessed(Subject(tmp_path, tmp_path, "pick", "Pick", ()), PICK, support))
    assert first.inputs[0].shape == (2, 5, 4)
