// Turns aclnn arguments into what the operators take, without copying data.
#ifndef OP_API_UPSAMPLE_VIEWS_H_
#define OP_API_UPSAMPLE_VIEWS_H_

#include <algorithm>
#include <limits>

#include "opdev/common_types.h"
#include "opdev/op_executor.h"

namespace upsample {
// At the aclnn level ND is channels-first, and NHWC on rank 3 stands for NLC, which ACL lacks.
inline bool IsChannelsFirst(const aclTensor* tensor) { return tensor->GetStorageFormat() != op::Format::FORMAT_NHWC; }

inline op::Shape ResizedShape(op::Shape shape, const aclIntArray& size, bool channelsFirst)
{
    for (size_t axis = 0; axis + 2 < shape.GetDimNum(); ++axis) {
        shape.SetDim(axis + (channelsFirst ? 2 : 1), size[axis]);
    }
    return shape;
}

// Inverts in double, because narrowing the factor first picks other pixels. The clamp keeps a huge factor from
// becoming 0, which means "none".
inline float StepOf(double factor)
{
    constexpr double SMALLEST = std::numeric_limits<float>::min();
    constexpr double LARGEST = std::numeric_limits<float>::max();
    return factor > 0 ? static_cast<float>(std::min(std::max(1.0 / factor, SMALLEST), LARGEST)) : 0.0f;
}

// The memory of a contiguous tensor under another shape and tag. A null tensor gives nullptr.
inline const aclTensor* View(const aclTensor* tensor, const op::Shape& shape, op::Format format,
                             aclOpExecutor* executor)
{
    aclTensor* view = tensor == nullptr ? nullptr : executor->CreateView(tensor, shape, tensor->GetViewOffset());
    if (view != nullptr) {
        view->SetViewFormat(format);
        view->SetStorageFormat(format);
        view->SetOriginalFormat(format);
    }
    return view;
}
}  // namespace upsample

#endif  // OP_API_UPSAMPLE_VIEWS_H_
