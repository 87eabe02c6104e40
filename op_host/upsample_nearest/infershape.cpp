#include "log/log.h"
#include "register/op_impl_registry.h"
#include "../common/infer.h"

namespace ops {
namespace {
ge::graphStatus InferShape(gert::InferShapeContext* context)
{
    const gert::Shape* x = context->GetInputShape(0);
    const gert::CompileTimeTensorDesc* desc = context->GetInputDesc(0);
    const gert::RuntimeAttrs* attrs = context->GetAttrs();
    gert::Shape* y = context->GetOutputShape(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, x);
    OP_CHECK_NULL_WITH_CONTEXT(context, desc);
    OP_CHECK_NULL_WITH_CONTEXT(context, attrs);
    OP_CHECK_NULL_WITH_CONTEXT(context, y);
    const auto* size = attrs->GetListInt(0);
    OP_CHECK_NULL_WITH_CONTEXT(context, size);

    *y = *x;
    if (upsample::HasUnknownRank(*x)) {
        return ge::GRAPH_SUCCESS;
    }
    const size_t rank = x->GetDimNum();
    if ((rank != 3 && rank != 4) || size->GetSize() < rank - 2) {
        OP_LOGE(context->GetNodeName(), "x needs rank 3 and one output size, or rank 4 and two, but has %zu and %zu.",
                rank, size->GetSize());
        return ge::GRAPH_FAILED;
    }
    const bool channelsFirst = rank == 4 && desc->GetOriginFormat() == ge::FORMAT_NCHW;
    return upsample::SetOutputSize(*context, size->GetData(), channelsFirst, *y);
}
}  // namespace

IMPL_OP_INFERSHAPE(UpsampleNearest).InferShape(InferShape).InferDataType(upsample::KeepDataType);
}  // namespace ops
