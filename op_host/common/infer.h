// Shape and dtype inference that the upsample operators share.
#ifndef UPSAMPLE_HOST_COMMON_INFER_H
#define UPSAMPLE_HOST_COMMON_INFER_H

#include "log/log.h"
#include "register/op_impl_registry.h"

namespace upsample {
constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_RANK = -2;

inline bool HasUnknownRank(const gert::Shape& shape)
{
    return shape.GetDimNum() == 1 && shape.GetDim(0) == UNKNOWN_RANK;
}

// Sets the resized axes of `y`. `size` is null while a graph does not yet know it.
template <typename T>
ge::graphStatus SetOutputSize(const gert::InferShapeContext& context, const T* size, bool channelsFirst, gert::Shape& y)
{
    for (size_t axis = 0; axis + 2 < y.GetDimNum(); ++axis) {
        const int64_t extent = size == nullptr ? UNKNOWN_DIM : size[axis];
        if (size != nullptr && extent <= 0) {
            OP_LOGE(context.GetNodeName(), "An output size must be above 0, but is %ld.", extent);
            return ge::GRAPH_FAILED;
        }
        y.SetDim(axis + (channelsFirst ? 2 : 1), extent);
    }
    return ge::GRAPH_SUCCESS;
}

inline ge::graphStatus KeepDataType(gert::InferDataTypeContext* context)
{
    return context->SetOutputDataType(0, context->GetInputDataType(0));
}
}  // namespace upsample

#endif
