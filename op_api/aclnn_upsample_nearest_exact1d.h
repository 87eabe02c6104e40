#ifndef OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_
#define OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_

#include "aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * @brief First phase of a nearest-exact resize along the length.
 * @domain aclnn_ops_train
 *
 * Checks the arguments and plans the work. docs/aclnnUpsampleNearestExact1d.md lists the dtypes, formats and errors.
 */
__attribute__((visibility("default"))) aclnnStatus
aclnnUpsampleNearestExact1dGetWorkspaceSize(const aclTensor* self, const aclIntArray* outputSize, double scales,
                                            aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);

/**
 * @brief Second phase: puts the planned work on the stream.
 */
__attribute__((visibility("default"))) aclnnStatus aclnnUpsampleNearestExact1d(void* workspace, uint64_t workspaceSize,
                                                                               aclOpExecutor* executor,
                                                                               aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif  // OP_API_ACLNN_UPSAMPLE_NEAREST_EXACT1D_H_
