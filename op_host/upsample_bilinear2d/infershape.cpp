#include "log/log.h"
#include "register/op_impl_registry.h"
#include "../common/infer.h"

namespace ops {
namespace {
constexpr size_t SIZE_INPUT = 1;

ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    const gert::Shape* x = context->GetInputShape(0);
    const gert::CompileTimeTensorDesc* desc = context->GetInputDesc(0);
    const gert::Tensor* size = context->GetInputTensor(SIZE_INPUT);
    gert::Shape* y = context->GetOutputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, x);
    OP_CHECK_NULL_WITH_CONTEXT(context, desc);
    OP_CHECK_NULL_WITH_CONTEXT(context, size);
    OP_CHECK_NULL_WITH_CONTEXT(context, y);

    *y = *x;
    if (upsample::HasUnknownRank(*x)) {
        return ge::GRAPH_SUCCESS;
    }
    const int32_t* values = size->GetData<int32_t>();
    if (x->GetDimNum() != 4 || (values != nullptr && size->GetShapeSize() != 2)) {
        OP_LOGE(context->GetNodeName(), "x needs rank 4 and two output sizes, but has %zu and %ld.", x->GetDimNum(),
                size->GetShapeSize());
        return ge::GRAPH_FAILED;
    }
    return upsample::SetOutputSize(*context, values, desc->GetOriginFormat() != ge::FORMAT_NHWC, *y);
}
}  // namespace

IMPL_OP_INFERSHAPE(UpsampleBilinear2d)
    .InferShape(InferShape)
    .InputsDataDependency({SIZE_INPUT})
    .InferDataType(upsample::KeepDataType);
}  // namespace ops
