"""A checkout in ops-cv's layout with one made-up operator, Shade, whose files all agree."""

import json
import subprocess

LICENCE = "Copyright (c) 2001 Example Shade Works.\nUse it as the LICENSE file allows."
HEADER = "/**\n" + "".join(f" * {line}\n" for line in LICENCE.splitlines()) + " */\n"
A2 = "Atlas A2 训练系列产品/Atlas A2 推理系列产品"
A3 = "Atlas A3 训练系列产品/Atlas A3 推理系列产品"
P310 = "Atlas 推理系列产品"
DEFINITION = "op_host/shade_def.cpp"
PAGE = "docs/aclnnShade.md"

DEFINITION_TEXT = (
    HEADER
    + """#include "register/op_def_registry.h"

namespace ops {
static const std::vector<ge::DataType> kinds = {ge::DT_FLOAT, ge::DT_FLOAT16};  // .DataType({}) below
class Shade : public OpDef {
public:
    explicit Shade(const char* name) : OpDef(name)
    {
        this->Input("x")
            .ParamType(REQUIRED)
            .DataType(kinds)
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Input("mask")
            .DataType({ge::DT_INT32, ge::DT_INT32})
            .Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Output("y").DataType(kinds).Format({ge::FORMAT_ND, ge::FORMAT_ND});
        this->Attr("gain").AttrType(OPTIONAL).Float(0.1);
        this->AICore().AddConfig("ascend910b");
        this->AICore().AddConfig("ascend910_93");

        OpAICoreConfig small;
        small.Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        small.Input("mask").DataType({ge::DT_INT32}).Format({ge::FORMAT_ND});
        small.Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        this->AICore().AddConfig("ascend310p", small);
    }
};
OP_ADD(Shade);
}
"""
)

README_TEXT = f"""# Shade

| 产品 | 是否支持 |
| --- | :-: |
| <term>Ascend 950PR/Ascend 950DT</term> | × |
| <term>{A3}</term> | √ |
| <term>{A2}</term> | √ |
| <term>{P310}</term> | √ |

<table>
  <tr><th>参数名</th><th>输入/输出/属性</th><th>描述</th><th>数据类型</th></tr>
  <tr><td>x</td><td>输入</td><td>图像</td>
    <td>FLOAT、FLOAT16</td></tr>
  <tr><td>mask</td><td>输入</td><td>掩码</td><td>INT32</td></tr>
  <tr><td>gain</td><td>可选属性</td><td>增益</td><td>FLOAT</td></tr>
  <tr><td>y</td><td>输出</td><td>结果</td><td>与x相同</td></tr>
</table>

- <term>{P310}</term>：不支持FLOAT16。
"""

PAGE_TEXT = f"""# aclnnShade

<!-- npu="910b" id1 -->
- <term>{A2}</term>：支持
<!-- end id1 -->
<!-- npu="310p" id2 -->
- <term>{P310}</term>：支持
<!-- end id2 -->

| 参数名 | 输入/输出 | 数据类型 |
| --- | --- | --- |
| self（aclTensor*） | 输入 | FLOAT32、FLOAT16 |
| stencil（aclTensor*） | 输入 | INT32 |
| out（aclTensor*） | 输出 | FLOAT32、FLOAT16 |

完。
"""


def binary(soc):
    return f"op_host/config/{soc}/shade_binary.json"


def binary_text(*dtypes):
    def tensor(name, index, dtype):
        return {"name": name, "index": index, "dtype": dtype, "format": "ND", "paramType": "required", "shape": [-2]}

    entries = [
        {
            "bin_filename": f"Shade_{dtype}",
            "inputs": [tensor("x", 0, dtype), tensor("mask", 1, "int32")],
            "outputs": [tensor("y", 0, dtype)],
            "attrs": [{"name": "gain", "dtype": "float", "value": None}],
        }
        for dtype in dtypes
    ]
    return json.dumps({"op_type": "Shade", "op_list": entries}, indent=4)


OPERATOR = {
    "CMakeLists.txt": "add_subdirectory(op_host)\n",
    "README.md": README_TEXT,
    PAGE: PAGE_TEXT,
    DEFINITION: DEFINITION_TEXT,
    binary("ascend910b"): binary_text("float32", "float16"),
    binary("ascend310p"): binary_text("float32"),
    "op_host/config/ascend910b/shade_simplified_key.ini": "; 注释\r\n[Shade]\r\ndefault=0",
    "op_host/CMakeLists.txt": "add_modules_sources(OPTYPE shade ACLNNTYPE aclnn_exclude)\n",
    "op_host/shade_tiling.cpp": HEADER + "int   first;\n\n\n\nint middle;\n\n\n\nint last;\n",
    "op_host/op_api/aclnn_shade.h": "aclnnStatus aclnnShadeGetWorkspaceSize(const aclTensor* self, "
    "const aclTensor* stencil, aclTensor* out, uint64_t* size, aclOpExecutor** executor);\n",
    "op_host/op_api/aclnn_shade.cpp": '#include "image/tint/op_api/tint.h"\n// DT_FLOAT, DT_FLOAT16, DT_DOUBLE\n',
    "op_host/op_api/shade_l0.h": "// Tint includes this.\n",
    "op_kernel/shade.cpp": "// A kernel.\n",
    "op_graph/shade_proto.h": "// The graph's prototype.\n",
    "tests/ut/op_kernel/test_shade.cpp": "// A test.\n",
}

CHECKOUT = {
    **{f"image/shade/{name}": text for name, text in OPERATOR.items()},
    "image/tint/op_api/tint.cpp": '#include "image/shade/op_host/op_api/shade_l0.h"\n',
    "CMakeLists.txt": "".join(f"# {line}\n" for line in ("---", *LICENCE.splitlines(), "---")),
    ".clang-format": "BasedOnStyle: LLVM\nIndentWidth: 3\nSortIncludes: false\n",
    "classify_rule.yaml": "image@ops-cv:\n  style:\n    - ops/ops-cv/image/shade/\n",
    "docs/zh/op_list.md": "<tbody>\n  <tr>\n    <td>image</td>\n"
    '    <td><a href="../../image/shade/README.md">shade</a></td>\n  </tr>\n</tbody>\n',
    "docs/zh/op_api_list.md": "| [aclnnShade](../../image/shade/docs/aclnnShade.md) | 着色。 | - | - |\n",
    "docs/zh/menu_aclnn_api.md": "- [aclnnShade](../../image/shade/docs/aclnnShade.md)\n",
    "scripts/kernel/binary_config/ascendc_config.json": "[\n"
    '    {"name":"Shade", "compute_units": ["ascend910b", "ascend910_93", "ascend310p"], "auto_sync" : false}\n]\n',
}


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in paths}


def edit(path, old, new, count=1):
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new, count).encode())


def commit(folder):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "-A"], [*identity, "commit", "-qm", "state"]):
        subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)


def line_of(path, text):
    return next(number for number, line in enumerate(path.read_text("utf-8").splitlines(), 1) if text in line)
