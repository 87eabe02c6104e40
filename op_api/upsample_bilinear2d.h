#ifndef OP_API_UPSAMPLE_BILINEAR2D_H_
#define OP_API_UPSAMPLE_BILINEAR2D_H_

#include "opdev/op_executor.h"

namespace l0op {
// Launches UpsampleBilinear2d on contiguous tensors, and returns y or nullptr.
// NHWC is channels-last and any other tag channels-first. The scales are factors (output over input); 0 means none.
const aclTensor* UpsampleBilinear2dNcdhw(const aclTensor* x, const aclTensor* size, const bool alignCorners,
                                         const double scalesH, const double scalesW, const aclTensor* y,
                                         aclOpExecutor* executor);
}  // namespace l0op

#endif  // OP_API_UPSAMPLE_BILINEAR2D_H_
