// The index formula, for the kernels and for tiling. Integer arithmetic would pick other pixels than PyTorch does.
#ifndef UPSAMPLE_NEAREST_INDEX_H
#define UPSAMPLE_NEAREST_INDEX_H

#include "upsample_nearest_tiling_data.h"

#ifdef __CCE_AICORE__
#define NEAREST_INLINE __aicore__ inline
#else
#define NEAREST_INLINE inline
#endif

namespace UpsampleNearestOp {

// The sum comes before the product, so no compiler can fuse them. Axes end at 2^24, so `in - 1` is exact as a float.
NEAREST_INLINE int32_t SourceIndex(const NearestAxis& axis, int32_t position)
{
    const float source = (static_cast<float>(position) + axis.shift) * axis.step;
    const float last = static_cast<float>(axis.in - 1);
    return static_cast<int32_t>(source < last ? source : last);
}

template <typename T>
NEAREST_INLINE T Smaller(T a, T b)
{
    return a < b ? a : b;
}

template <typename T>
NEAREST_INLINE T DivideUp(T value, T divisor)
{
    return (value + divisor - 1) / divisor;
}

template <typename T>
NEAREST_INLINE T RoundUp(T value, T multiple)
{
    return DivideUp(value, multiple) * multiple;
}

}  // namespace UpsampleNearestOp

#endif
