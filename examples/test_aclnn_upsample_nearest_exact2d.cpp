// Enlarges a channels-last FLOAT32 image of two pixels to 2x3.
#include "acl_example.h"
#include "aclnn_upsample_nearest_exact2d.h"

int main()
{
    const example::Device device;
    const example::Tensor<float> self({1, 1, 2, 2}, ACL_FLOAT, ACL_FORMAT_NHWC, {0.5f, -1, 2, 8});
    const example::Tensor<float> out({1, 2, 3, 2}, ACL_FLOAT, ACL_FORMAT_NHWC);
    const int64_t size[] = {2, 3};
    aclIntArray* outputSize = aclCreateIntArray(size, 2);

    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status = aclnnUpsampleNearestExact2dGetWorkspaceSize(
        self.Handle(), outputSize, /*scalesH=*/0.0, /*scalesW=*/0.0, out.Handle(), &workspaceSize, &executor);
    example::Require(status, "The first phase");
    device.Run(aclnnUpsampleNearestExact2d, workspaceSize, executor);
    aclDestroyIntArray(outputSize);

    const std::vector<float> expected = {0.5f, -1, 2, 8, 2, 8, 0.5f, -1, 2, 8, 2, 8};
    return example::Check(out.Read(), expected, 6);
}
