#ifndef OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT2D_H_
#define OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT2D_H_

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @brief First phase of a nearest-exact resize along height and width.
 * @domain aclnn_ops_train aclnn_ops_infer
 *
 * Checks the arguments and plans the work. docs/aclnnUpsampleNearestExact2d.md lists the dtypes, formats and errors.
 */
__attribute__((visibility("default"))) aclnnStatus aclnnUpsampleNearestExact2dGetWorkspaceSize(
    const aclTensor* self, const aclIntArray* outputSize, double scalesH, double scalesW, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);

/**
 * @brief Second phase: puts the planned work on the stream.
 */
__attribute__((visibility("default"))) aclnnStatus aclnnUpsampleNearestExact2d(void* workspace, uint64_t workspaceSize,
                                                                               aclOpExecutor* executor,
                                                                               aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif  // OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT2D_H_
