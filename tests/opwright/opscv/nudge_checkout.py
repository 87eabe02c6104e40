"""A checkout with one made-up operator, Nudge, which adds an amount to rows of 8 floats. It has faults on demand."""

import json

from tests.opwright.opscv.shade_checkout import write

WRONG, OVERREADING = 13.0, 14.0  # amounts

DEFINITION = """#include "register/op_def_registry.h"
class Nudge : public ops::OpDef {
public:
    explicit Nudge(const char* name) : OpDef(name)
    {
        Input("x").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Output("y").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
        Attr("amount").Float();
        AICore().AddConfig("ascend910b");
    }
};
namespace ops {
OP_ADD(Nudge);
}
"""

TILING = """#include "../op_kernel/plan.h"
#include "register/op_impl_registry.h"
static ge::graphStatus Tile(gert::TilingContext* context)
{
    const gert::Shape& shape = context->GetInputShape(0)->GetStorageShape();
    if (shape.GetDimNum() != 2 || shape.GetDim(1) != 8 || shape.GetDim(0) > 512) {
        return ge::GRAPH_FAILED;
    }
    *context->GetTilingData<Plan>() = {static_cast<int>(shape.GetShapeSize()), *context->GetAttrs()->GetFloat(0)};
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}
static ge::graphStatus Parse(gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; }
IMPL_OP_OPTILING(Nudge).Tiling(Tile).TilingParse<int>(Parse);
"""

SHAPE_INFERENCE = """#include "register/op_impl_registry.h"
static ge::graphStatus Infer(gert::InferShapeContext* context)
{
    *context->GetOutputShape(0) = *context->GetInputShape(0);
    return ge::GRAPH_SUCCESS;
}
IMPL_OP_INFERSHAPE(Nudge).InferShape(Infer);
"""

KERNEL = """#include "kernel_operator.h"
#include "plan.h"
extern "C" __global__ __aicore__ void nudge(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling)
{
    using namespace AscendC;
    REGISTER_TILING_DEFAULT(Plan);
    GET_TILING_DATA(plan, tiling);
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffer;
    pipe.InitBuffer(buffer, 32768);
    GlobalTensor<float> source, target;
    source.SetGlobalBuffer((__gm__ float*)x);
    target.SetGlobalBuffer((__gm__ float*)y);
    LocalTensor<float> values = buffer.Get<float>();
    DataCopy(values, source, plan.count + (plan.amount == 14.0f ? 64 : 0));
    PipeBarrier<PIPE_ALL>();
    Adds(values, values, plan.amount == 13.0f ? 0.0f : plan.amount, plan.count);
    PipeBarrier<PIPE_ALL>();
    DataCopy(target, values, plan.count);
}
"""

EXAMPLE = """#include "acl/acl.h"
#include "aclnnop/aclnn_nudge.h"
int main()
{
    aclrtStream stream;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    const int64_t shape[] = {1, 8}, strides[] = {8, 1};
    const float zeros[8] = {};
    aclTensor* tensors[2];
    for (aclTensor*& tensor : tensors) {
        void* data;
        aclrtMalloc(&data, 32, ACL_MEM_MALLOC_HUGE_FIRST);
        aclrtMemcpy(data, 32, zeros, 32, ACL_MEMCPY_HOST_TO_DEVICE);
        tensor = aclCreateTensor(shape, 2, ACL_FLOAT, strides, 0, ACL_FORMAT_ND, shape, 2, data);
    }
    uint64_t size;
    aclOpExecutor* executor;
    void* workspace = nullptr;
    if (aclnnNudgeGetWorkspaceSize(tensors[0], AMOUNT, tensors[1], &size, &executor) != 0) {
        return 1;
    }
    if (size != 0) {
        aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST);
    }
    return aclnnNudge(workspace, size, executor, stream) != 0;
}
"""

GRAPH_EXAMPLE = """#include "ge_api.h"
int main()
{
    const std::vector<int64_t> otherShape = {5, 5};
    const std::vector<int64_t> xShape = {3, 8};
    nudge.set_attr_amount(2.5F);
}
"""

TILING_TEST = """#include <gtest/gtest.h>
#include "tiling_case_executor.h"
static bool Tiles(int64_t rows, int64_t width, float amount)
{
    int info = 0;
    TilingInfo result;
    const gert::TilingContextPara::TensorDescription x({{rows, width}, {rows, width}}, ge::DT_FLOAT, ge::FORMAT_ND);
    const gert::TilingContextPara::OpAttr attr("amount", Ops::Cv::AnyValue::CreateFrom(amount));
    return ExecuteTiling(gert::TilingContextPara("Nudge", {x}, {x}, {attr}, &info), result);
}
TEST(Nudge, right) { EXPECT_TRUE(Tiles(2, 8, 1.5f)); }
TEST(Nudge, wrong) { EXPECT_TRUE(Tiles(7, 8, 13.0f)); }
TEST(Nudge, refused) { EXPECT_FALSE(Tiles(2, 9, 1.5f)); }
"""

GOLDEN = """__golden__ = {"kernel": {"nudge": "moved"}}


def moved(x, *, amount, **_):
    return (x + amount).reshape(-1)
"""

EXECUTOR = """import torch
from atk.tasks.api_execute import register
from atk.tasks.api_execute.function_api import FunctionApi

open("litter", "w").close()


@register("nudging")
class Nudging(FunctionApi):
    def init_by_input_data(self, input_data):
        if self.device == "pyaclnn":
            input_data.kwargs["input"] = input_data.kwargs["input"].npu()
"""
LIST = "tests/st/aclnnNudge/atk_aclnnNudge.json"


def described(name, kind, dtype, values, shape=None):
    return {"name": name, "type": kind, "dtype": dtype, "shape": shape, "range_values": values}


def entry(number, shape, amount, **more):
    inputs = [
        described("input", "tensor", "fp32", [-5, 5], shape),
        described("other", "attr", "double", amount),
        described("remark", "attr", "non_param", "for neither side"),
    ]
    return {"id": number, "name": "torch.add", "aclnn_name": "Nudge", "api_type": "nudging", "inputs": inputs, **more}


def make(root, entries):
    """Returns Nudge's folder."""
    write(root, {"CMakeLists.txt": "", "common/inc/unused.h": ""})
    files = {
        "CMakeLists.txt": "add_modules_sources(OPTYPE nudge ACLNNTYPE aclnn)\n",
        # The files' stem is not the name of the kernel's entry, which comes from the op type.
        "op_host/nudger_def.cpp": DEFINITION,
        "op_host/nudge_tiling.cpp": TILING,
        "op_kernel/plan.h": "#pragma once\nstruct Plan {\n    int count;\n    float amount;\n};\n",
        "op_kernel/nudger.cpp": KERNEL,
        "examples/test_aclnn_right.cpp": EXAMPLE.replace("AMOUNT", "1"),
        "examples/test_aclnn_overreading.cpp": EXAMPLE.replace("AMOUNT", str(OVERREADING)),
        "examples/test_geir_nudge.cpp": GRAPH_EXAMPLE,
        "tests/assets/golden.py": GOLDEN,
        LIST: json.dumps(entries),
        "tests/st/aclnnNudge/executor_aclnnNudge.py": EXECUTOR,
    }
    return write(root / "image/nudge", files)
