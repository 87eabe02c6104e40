#include <cstdio>

#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/transdata.h"
#include "aclnn_kernels/transpose.h"
#include "aclnnop/aclnn_util.h"
#include "opdev/make_op_executor.h"

namespace {

OP_TYPE_REGISTER(Probe);

// As many operators do, it ignores the status of the launch.
const aclTensor* Probe(const aclTensor* x, const std::string& mode, aclOpExecutor* executor)
{
    L0_DFX(Probe, x, mode);
    aclTensor* y = executor->AllocTensor(x->GetDataType(), x->GetViewFormat(), x->GetViewFormat());
    const int64_t numbers[] = {5, 6};
    const aclTensor* table = executor->ConvertToTensor(executor->AllocIntArray(numbers, 2), op::DataType::DT_INT32);
    INFER_SHAPE(Probe, OP_INPUT(x, table), OP_OUTPUT(y));
    if (mode == "double gain") {
        ADD_TO_LAUNCHER_LIST_AICORE(Probe, OP_INPUT(x, table), OP_OUTPUT(y), OP_ATTR(mode, 1.0));
    } else {
        ADD_TO_LAUNCHER_LIST_AICORE(Probe, OP_INPUT(x, table), OP_OUTPUT(y), OP_ATTR(mode, 1.0f));
    }
    return y;
}

const aclTensor* Compute(const aclTensor* self, const std::string& mode, const aclTensor* out, aclOpExecutor* executor)
{
    const aclTensor* x = mode == "strided" ? self : l0op::Contiguous(self, executor);
    CHECK_RET(x != nullptr, nullptr);
    if (mode == "transpose") {
        const int64_t axes[] = {-1, 0, 1};
        return l0op::Transpose(x, executor->AllocIntArray(axes, 3), executor);
    }
    if (mode == "cast") {
        return l0op::Cast(x, out->GetDataType(), executor);
    }
    if (mode == "reshape") {
        return l0op::Reshape(Probe(x, mode, executor), op::Shape{-1, 3}, executor);
    }
    if (mode == "retag") {
        return l0op::ReFormat(x, op::Format::FORMAT_NCHW, executor);
    }
    return mode == "twice" ? Probe(Probe(x, mode, executor), mode, executor) : Probe(x, mode, executor);
}

}  // namespace

extern "C" {

ACLNN_API aclnnStatus aclnnProbeGetWorkspaceSize(const aclTensor* self, const char* mode, aclTensor* out,
                                                 uint64_t* workspaceSize, aclOpExecutor** executor)
{
    L2_DFX_PHASE_1(aclnnProbe, DFX_IN(self, mode), DFX_OUT(out));
    OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
    OP_CHECK_MAX_DIM(self, 4, return ACLNN_ERR_PARAM_INVALID);
    auto owner = CREATE_EXECUTOR();
    const aclTensor* result = Compute(self, mode, out, owner.get());
    CHECK_RET(result != nullptr && l0op::ViewCopy(result, out, owner.get()) != nullptr, ACLNN_ERR_INNER_NULLPTR);
    *workspaceSize = owner->GetWorkspaceSize();
    owner.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

ACLNN_API aclnnStatus aclnnProbe(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    L2_DFX_PHASE_2(aclnnProbe);
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}

// Prints what it was given. It has no second phase.
ACLNN_API aclnnStatus aclnnEchoGetWorkspaceSize(const aclTensor* self, const aclIntArray* ints,
                                                const aclFloatArray* floats, const aclScalar* scalar, bool flag,
                                                int8_t small, double real, uint64_t*, aclOpExecutor**)
{
    std::printf("%s: %s\n", op::GetCurrentPlatformInfo().GetSocLongVersion().c_str(), self->ToString().GetString());
    std::printf("%ld %g %g %d %d %.17g\n", (*ints)[ints->Size() - 1], (*floats)[0], scalar->ToDouble(), flag, small,
                real);
    return ACLNN_ERR_INNER;
}

}  // extern "C"
