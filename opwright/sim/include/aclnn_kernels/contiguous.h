#pragma once

#include "opdev/op_executor.h"
#include "opdev/shape_utils.h"

namespace l0op {

// A view if x is contiguous, and otherwise a copy in the workspace.
const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor);
// Costs nothing if x is an intermediate and both are contiguous: x is then computed in y's memory.
// On 310P that also needs y to end where its storage does.
const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor);

}  // namespace l0op
