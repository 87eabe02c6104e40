// Doubles a 2x2 UINT8 label mask. Labels are copied, never blended.
#include "acl_example.h"
#include "aclnn_upsample_nearest_exact2d.h"

int main()
{
    const example::Device device;
    const example::Tensor<uint8_t> self({1, 1, 2, 2}, ACL_UINT8, ACL_FORMAT_NCHW, {0, 7, 15, 255});
    const example::Tensor<uint8_t> out({1, 1, 4, 4}, ACL_UINT8, ACL_FORMAT_NCHW);
    const int64_t size[] = {4, 4};
    aclIntArray* outputSize = aclCreateIntArray(size, 2);

    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status = aclnnUpsampleNearestExact2dGetWorkspaceSize(
        self.Handle(), outputSize, /*scalesH=*/2.0, /*scalesW=*/2.0, out.Handle(), &workspaceSize, &executor);
    example::Require(status, "The first phase");
    device.Run(aclnnUpsampleNearestExact2d, workspaceSize, executor);
    aclDestroyIntArray(outputSize);

    const std::vector<uint8_t> expected = {0, 0, 7, 7, 0, 0, 7, 7, 15, 15, 255, 255, 15, 15, 255, 255};
    return example::Check(out.Read(), expected, 4);
}
