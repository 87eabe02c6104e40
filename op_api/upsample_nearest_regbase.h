// Ascend 950 has no UpsampleNearest kernel. There, two other operators of ops-cv serve the Exact interfaces.
#ifndef OP_API_UPSAMPLE_NEAREST_REGBASE_H_
#define OP_API_UPSAMPLE_NEAREST_REGBASE_H_

#include "opdev/op_executor.h"
#include "opdev/op_log.h"
#include "upsample_views.h"

#if __has_include("image/resize_nearest_neighbor_v2/op_api/resize_nearest_neighbor_v2.h")
#include "image/resize_nearest_neighbor_v2/op_api/resize_nearest_neighbor_v2.h"
#include "image/upsample_nearest_exact3d/op_host/op_api/upsample_nearest_exact3d.h"

namespace upsample::regbase {
// Both operators take factors (output over input), not steps.
inline float FactorOf(double scale) { return scale > 0 ? static_cast<float>(scale) : 0.0f; }

// The window of shapes that ops-cv sends to its 3d operator.
inline bool PrefersExact3d(const aclTensor* x, const aclIntArray& size)
{
    const op::Shape& shape = x->GetViewShape();
    const auto inWindow = [&](size_t axis, float lowest, float highest) {
        const int64_t extent = shape.GetDim(axis + 2);
        const float factor = static_cast<float>(size[axis]) / static_cast<float>(extent);
        return extent >= 740 && extent <= 750 && factor >= lowest && factor <= highest;
    };
    return x->GetStorageFormat() == op::Format::FORMAT_NCHW && shape.GetDim(0) * shape.GetDim(1) == 17 &&
           inWindow(0, 7.5f, 8.0f) && inWindow(1, 6.5f, 7.0f);
}

inline const aclTensor* ThroughExact3d(const aclTensor* x, const aclIntArray& size, double scaleH, double scaleW,
                                       aclOpExecutor* executor)
{
    const op::Shape& shape = x->GetViewShape();
    const op::Shape volumeShape{shape.GetDim(0), shape.GetDim(1), 1, shape.GetDim(2), shape.GetDim(3)};
    const int64_t sizes[] = {1, size[0], size[1]};
    const float factors[] = {1.0f, FactorOf(scaleH), FactorOf(scaleW)};
    const aclTensor* volume = View(x, volumeShape, op::Format::FORMAT_NCDHW, executor);
    const aclIntArray* sizeArray = executor->AllocIntArray(sizes, 3);
    const aclFloatArray* factorArray = executor->AllocFloatArray(factors, 3);
    CHECK_RET(volume != nullptr && sizeArray != nullptr && factorArray != nullptr, nullptr);
    return l0op::UpsampleNearestExact3dNcdhw(volume, sizeArray, factorArray, executor);
}

inline const aclTensor* ThroughResize(const aclTensor* x, const aclIntArray& size, double scaleH, double scaleW,
                                      aclOpExecutor* executor)
{
    const float factors[] = {FactorOf(scaleH), FactorOf(scaleW)};
    const op::Shape shape = ResizedShape(x->GetViewShape(), size, IsChannelsFirst(x));
    const aclTensor* y = executor->AllocTensor(shape, x->GetDataType(), x->GetStorageFormat());
    const aclTensor* sizeTensor = executor->ConvertToTensor(&size, op::DataType::DT_INT32);
    const aclFloatArray* factorArray = executor->AllocFloatArray(factors, 2);
    CHECK_RET(y != nullptr && sizeTensor != nullptr && factorArray != nullptr, nullptr);
    constexpr bool ALIGN_CORNERS = false;
    constexpr bool HALF_PIXEL_CENTERS = true;
    return l0op::ResizeNearestNeighborV2(x, sizeTensor, factorArray, ALIGN_CORNERS, HALF_PIXEL_CENTERS, y, executor);
}

inline const aclTensor* Resize2d(const aclTensor* x, const aclIntArray& size, double scaleH, double scaleW,
                                 aclOpExecutor* executor)
{
    return PrefersExact3d(x, size) ? ThroughExact3d(x, size, scaleH, scaleW, executor)
                                   : ThroughResize(x, size, scaleH, scaleW, executor);
}

// A sequence is an image of one row.
inline const aclTensor* Resize1d(const aclTensor* x, const aclIntArray& size, double scale, aclOpExecutor* executor)
{
    const op::Shape& shape = x->GetViewShape();
    const aclTensor* image =
        IsChannelsFirst(x)
            ? View(x, {shape.GetDim(0), shape.GetDim(1), 1, shape.GetDim(2)}, op::Format::FORMAT_NCHW, executor)
            : View(x, {shape.GetDim(0), 1, shape.GetDim(1), shape.GetDim(2)}, op::Format::FORMAT_NHWC, executor);
    const int64_t sizes[] = {1, size[0]};
    const aclIntArray* imageSize = executor->AllocIntArray(sizes, 2);
    CHECK_RET(image != nullptr && imageSize != nullptr, nullptr);
    return ThroughResize(image, *imageSize, 1.0, scale, executor);
}
}  // namespace upsample::regbase

#else

namespace upsample::regbase {
inline const aclTensor* Unavailable()
{
    OP_LOGE(ACLNN_ERR_INNER_NULLPTR,
            "On this SoC the interface needs ResizeNearestNeighborV2, which only a build inside ops-cv has.");
    return nullptr;
}

inline const aclTensor* Resize2d(const aclTensor*, const aclIntArray&, double, double, aclOpExecutor*)
{
    return Unavailable();
}

inline const aclTensor* Resize1d(const aclTensor*, const aclIntArray&, double, aclOpExecutor*) { return Unavailable(); }
}  // namespace upsample::regbase

#endif

#endif  // OP_API_UPSAMPLE_NEAREST_REGBASE_H_
