// Prints the arguments of a call as Python literals, for the tests to read.
#pragma once

#include <cstdio>

#include "opdev/format_utils.h"
#include "opdev/op_executor.h"

namespace doubles {
inline void Record(const char* name, const aclTensor* x, const op::Shape& result, const aclFloatArray& scales,
                   const char* flags)
{
    std::printf("CALL ('%s', '%s', ", name, op::ToString(x->GetStorageFormat()).GetString());
    for (const op::Shape* shape : {&x->GetViewShape(), &result}) {
        std::printf("[");
        for (size_t axis = 0; axis < shape->GetDimNum(); ++axis) {
            std::printf("%lld,", static_cast<long long>(shape->GetDim(axis)));
        }
        std::printf("], ");
    }
    std::printf("[");
    for (uint64_t i = 0; i < scales.Size(); ++i) {
        std::printf("%g,", static_cast<double>(scales[i]));
    }
    std::printf("], '%s')\n", flags);
    std::fflush(stdout);
}
}  // namespace doubles
