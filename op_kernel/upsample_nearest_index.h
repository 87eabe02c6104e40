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

// The sum comes before the product, so no compiler can fuse them. Tiling bounds the step, so the product fits 64 bits.
NEAREST_INLINE int32_t SourceIndex(const NearestAxis& axis, int32_t position)
{
    const float source = (static_cast<float>(position) + axis.shift) * axis.step;
    return static_cast<int32_t>(Smaller<int64_t>(static_cast<int64_t>(source), axis.in - 1));
}

}  // namespace UpsampleNearestOp

#endif
