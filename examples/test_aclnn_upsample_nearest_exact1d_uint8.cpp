// Doubles the length of two UINT8 channels.
#include "acl_example.h"
#include "aclnn_upsample_nearest_exact1d.h"

int main()
{
    const example::Device device;
    const example::Tensor<uint8_t> self({1, 2, 3}, ACL_UINT8, ACL_FORMAT_NCL, {0, 1, 2, 127, 128, 255});
    const example::Tensor<uint8_t> out({1, 2, 6}, ACL_UINT8, ACL_FORMAT_NCL);
    const int64_t size[] = {6};
    aclIntArray* outputSize = aclCreateIntArray(size, 1);

    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status = aclnnUpsampleNearestExact1dGetWorkspaceSize(self.Handle(), outputSize, /*scales=*/2.0,
                                                                           out.Handle(), &workspaceSize, &executor);
    example::Require(status, "The first phase");
    device.Run(aclnnUpsampleNearestExact1d, workspaceSize, executor);
    aclDestroyIntArray(outputSize);

    const std::vector<uint8_t> expected = {0, 0, 1, 1, 2, 2, 127, 127, 128, 128, 255, 255};
    return example::Check(out.Read(), expected, 6);
}
