// Other operators of ops-cv include this header by its name.
#ifndef OP_API_UPSAMPLE_NEAREST_EXACT2D_H_
#define OP_API_UPSAMPLE_NEAREST_EXACT2D_H_

#include "opdev/op_executor.h"

namespace l0op {
// Launches UpsampleNearest on a contiguous tensor, and returns the result or nullptr.
// Only rank 4 tagged NCHW is channels-first. Rank 3 is NLC, has one output size and reads scalesH.
// The scales are steps (input over output); 0 derives one from the sizes.
const aclTensor* UpsampleNearestExact2d(const aclTensor* self, const aclIntArray* outputSize, float scalesH,
                                        float scalesW, bool exactMode, aclOpExecutor* executor);
}  // namespace l0op

#endif  // OP_API_UPSAMPLE_NEAREST_EXACT2D_H_
