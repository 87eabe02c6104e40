#ifndef OP_API_ACLNN_UPSAMPLE_BILINEAR_2D_H_
#define OP_API_ACLNN_UPSAMPLE_BILINEAR_2D_H_

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @brief First phase of a bilinear resize along height and width.
 * @domain aclnn_ops_infer
 *
 * Checks the arguments and plans the work. docs/aclnnUpsampleBilinear2d.md lists the dtypes, formats and errors.
 */
__attribute__((visibility("default"))) aclnnStatus aclnnUpsampleBilinear2dGetWorkspaceSize(
    const aclTensor* self, const aclIntArray* outputSize, const bool alignCorners, const double scalesH,
    const double scalesW, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);

/**
 * @brief Second phase: puts the planned work on the stream.
 */
__attribute__((visibility("default"))) aclnnStatus aclnnUpsampleBilinear2d(void* workspace, uint64_t workspaceSize,
                                                                           aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif  // OP_API_ACLNN_UPSAMPLE_BILINEAR_2D_H_
