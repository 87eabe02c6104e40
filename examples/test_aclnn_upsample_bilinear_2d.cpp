// Enlarges a 2x2 FLOAT32 plane to 3x3 with its corners aligned, so that each new value lies halfway.
#include "acl_example.h"
#include "aclnn_upsample_bilinear_2d.h"

int main()
{
    const example::Device device;
    const example::Tensor<float> self({1, 1, 2, 2}, ACL_FLOAT, ACL_FORMAT_NCHW, {0, 2, 4, 10});
    const example::Tensor<float> out({1, 1, 3, 3}, ACL_FLOAT, ACL_FORMAT_NCHW);
    const int64_t size[] = {3, 3};
    aclIntArray* outputSize = aclCreateIntArray(size, 2);

    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status =
        aclnnUpsampleBilinear2dGetWorkspaceSize(self.Handle(), outputSize, /*alignCorners=*/true, /*scalesH=*/0.0,
                                                /*scalesW=*/0.0, out.Handle(), &workspaceSize, &executor);
    example::Require(status, "The first phase");
    device.Run(aclnnUpsampleBilinear2d, workspaceSize, executor);
    aclDestroyIntArray(outputSize);

    const std::vector<float> expected = {0, 1, 2, 2, 4, 6, 4, 7, 10};
    return example::Check(out.Read(), expected, 3, 1e-5);
}
