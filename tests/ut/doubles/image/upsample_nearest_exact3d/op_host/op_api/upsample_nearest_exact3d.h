// Stands in for the operator of ops-cv that has this path.
#pragma once

#include "record.h"

namespace l0op {
inline const aclTensor* UpsampleNearestExact3dNcdhw(const aclTensor* self, const aclIntArray* outputSize,
                                                    const aclFloatArray* scales, aclOpExecutor* executor)
{
    op::Shape shape = self->GetViewShape();
    for (uint64_t axis = 0; axis < outputSize->Size(); ++axis) {
        shape.SetDim(axis + 2, (*outputSize)[axis]);
    }
    doubles::Record("UpsampleNearestExact3d", self, shape, *scales, "");
    return executor->AllocTensor(shape, self->GetDataType(), self->GetStorageFormat());
}
}  // namespace l0op
