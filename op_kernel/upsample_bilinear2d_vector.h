// Small vector routines. Data moves as bits, so only Widen and Narrow know the dtype, and nothing is a template.
#ifndef UPSAMPLE_BILINEAR2D_VECTOR_H
#define UPSAMPLE_BILINEAR2D_VECTOR_H

#include "kernel_operator.h"
#include "upsample_bilinear2d_tiling_data.h"

namespace bilinear2d {

using Tiling = UpsampleBilinear2dTilingData;
using Bytes = AscendC::LocalTensor<uint8_t>;
using Floats = AscendC::LocalTensor<float>;
using Offsets = AscendC::LocalTensor<uint32_t>;

template <typename T>
__aicore__ inline T Least(T a, T b)
{
    return a < b ? a : b;
}

template <typename T>
__aicore__ inline T DivideUp(T a, T b)
{
    return (a + b - 1) / b;
}

__aicore__ inline int32_t ElementBytes(const Tiling& t) { return t.dtype == kFloat32 ? kFloatBytes : 2; }

// The elements of one block: the number of rows or images that a transposed block holds side by side.
__aicore__ inline int32_t Lanes(const Tiling& t) { return kBlockBytes / ElementBytes(t); }

__aicore__ inline int32_t ImageLanes(const Tiling& t) { return Lanes(t) * t.laneGroups; }

__aicore__ inline void Fence() { AscendC::PipeBarrier<PIPE_V>(); }

// Divides whole numbers, and rounds down. temp is overwritten, and dst may be src or temp.
__aicore__ inline void Quotients(const Floats& dst, const Floats& src, const Floats& temp, int32_t divisor,
                                 int32_t count)
{
    AscendC::Adds(temp, src, 0.5f, count);  // keeps the quotient clear of whole numbers
    Fence();
    AscendC::Muls(temp, temp, 1.0f / static_cast<float>(divisor), count);
    Fence();
    AscendC::Cast(dst, temp, AscendC::RoundMode::CAST_FLOOR, count);
}

__aicore__ inline void Widen(const Tiling& t, const Floats& dst, const Bytes& src, int32_t count)
{
    if (t.dtype == kFloat16) {
        AscendC::Cast(dst, src.ReinterpretCast<half>(), AscendC::RoundMode::CAST_NONE, count);
    } else if (t.dtype == kBfloat16) {
        AscendC::Cast(dst, src.ReinterpretCast<bfloat16_t>(), AscendC::RoundMode::CAST_NONE, count);
    } else {
        AscendC::DataCopy(dst, src.ReinterpretCast<float>(), count);
    }
}

// The one rounding to a 16-bit dtype.
__aicore__ inline void Narrow(const Tiling& t, const Bytes& dst, const Floats& src, int32_t count)
{
    if (t.dtype == kFloat16) {
        AscendC::Cast(dst.ReinterpretCast<half>(), src, AscendC::RoundMode::CAST_RINT, count);
    } else {
        AscendC::Cast(dst.ReinterpretCast<bfloat16_t>(), src, AscendC::RoundMode::CAST_RINT, count);
    }
}

__aicore__ inline void GatherBlocks(const Bytes& dst, const Bytes& src, const Offsets& offsets, int32_t blocks)
{
    AscendC::Gatherb(dst.ReinterpretCast<uint32_t>(), src.ReinterpretCast<uint32_t>(), offsets,
                     static_cast<uint8_t>(blocks / kRepeatBlocks), AscendC::GatherRepeatParams(1, kRepeatBlocks));
}

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_VECTOR_H
