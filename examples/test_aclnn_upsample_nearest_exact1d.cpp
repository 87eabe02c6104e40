// Shrinks two FLOAT32 channels from 5 samples to 3. Centre sampling reads positions 0, 2 and 4.
#include "acl_example.h"
#include "aclnn_upsample_nearest_exact1d.h"

int main()
{
    const example::Device device;
    const example::Tensor<float> self({1, 2, 5}, ACL_FLOAT, ACL_FORMAT_NCL, {0, 1, 2, 3, 4, 10, 11, 12, 13, 14});
    const example::Tensor<float> out({1, 2, 3}, ACL_FLOAT, ACL_FORMAT_NCL);
    const int64_t size[] = {3};
    aclIntArray* outputSize = aclCreateIntArray(size, 1);

    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status = aclnnUpsampleNearestExact1dGetWorkspaceSize(self.Handle(), outputSize, /*scales=*/0.0,
                                                                           out.Handle(), &workspaceSize, &executor);
    example::Require(status, "The first phase");
    device.Run(aclnnUpsampleNearestExact1d, workspaceSize, executor);
    aclDestroyIntArray(outputSize);

    const std::vector<float> expected = {0, 2, 4, 10, 12, 14};
    return example::Check(out.Read(), expected, 3);
}
