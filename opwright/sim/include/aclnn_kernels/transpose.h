#pragma once

#include "opdev/op_executor.h"
#include "opdev/shape_utils.h"

namespace l0op {

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor);

}  // namespace l0op
