// Stands in for the operator of ops-cv that has this path.
#pragma once

#include "record.h"

namespace l0op {
inline const aclTensor* ResizeNearestNeighborV2(const aclTensor* x, const aclTensor* size, const aclFloatArray* scales,
                                                bool alignCorners, bool halfPixelCenters, const aclTensor* y,
                                                aclOpExecutor*)
{
    const bool sizeIsRight = size->GetDataType() == op::DataType::DT_INT32 && size->GetViewShape().GetShapeSize() == 2;
    const char* flags = halfPixelCenters && !alignCorners ? "half-pixel" : "other";
    doubles::Record("ResizeNearestNeighborV2", x, y->GetViewShape(), *scales, flags);
    return sizeIsRight ? y : nullptr;
}
}  // namespace l0op
