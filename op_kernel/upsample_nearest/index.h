// The index formula, for the kernels and for tiling. Integer arithmetic would pick other pixels than PyTorch does.
#ifndef UPSAMPLE_NEAREST_INDEX_H
#define UPSAMPLE_NEAREST_INDEX_H

#include "tiling_data.h"

namespace upsample::nearest {

// The sum comes before the product, so no compiler can fuse them. Tiling bounds the step, so the product fits 64 bits.
UPSAMPLE_INLINE int32_t SourceIndex(const NearestAxis& axis, int32_t position)
{
    const float source = (static_cast<float>(position) + axis.shift) * axis.step;
    return static_cast<int32_t>(Smaller<int64_t>(static_cast<int64_t>(source), axis.in - 1));
}

}  // namespace upsample::nearest

#endif
