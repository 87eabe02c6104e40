// Small vector routines. Data moves as bits, so only Widen and Narrow know the dtype.
#ifndef UPSAMPLE_BILINEAR2D_VECTOR_H
#define UPSAMPLE_BILINEAR2D_VECTOR_H

#include "../common/moves.h"
#include "tiling_data.h"

namespace upsample::bilinear {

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

// Evenly spaced runs of elements. Pitches count elements.
struct Runs {
    int32_t count;
    int32_t length;
    int32_t sourcePitch;
    int32_t pitch;
};

template <typename To, typename From>
__aicore__ inline void Convert(const AscendC::LocalTensor<To>& dst, const AscendC::LocalTensor<From>& src,
                               const Runs& runs)
{
    constexpr auto MODE = sizeof(To) < sizeof(From) ? AscendC::RoundMode::CAST_RINT : AscendC::RoundMode::CAST_NONE;
    for (int32_t i = 0; i < runs.count; ++i) {
        if constexpr (sizeof(To) == sizeof(From)) {
            AscendC::DataCopy(dst[i * runs.pitch], src[i * runs.sourcePitch], runs.length);
        } else {
            AscendC::Cast(dst[i * runs.pitch], src[i * runs.sourcePitch], MODE, runs.length);
        }
    }
}

__aicore__ inline void Widen(const Tiling& t, const Floats& dst, const Bytes& src, const Runs& runs)
{
    if (t.dtype == KIND_FLOAT16) {
        Convert(dst, src.ReinterpretCast<half>(), runs);
    } else if (t.dtype == KIND_BFLOAT16) {
        Convert(dst, src.ReinterpretCast<bfloat16_t>(), runs);
    } else {
        Convert(dst, src.ReinterpretCast<float>(), runs);
    }
}

// The one rounding to a 16-bit dtype.
__aicore__ inline void Narrow(const Tiling& t, const Bytes& dst, const Floats& src, const Runs& runs)
{
    if (t.dtype == KIND_FLOAT16) {
        Convert(dst.ReinterpretCast<half>(), src, runs);
    } else {
        Convert(dst.ReinterpretCast<bfloat16_t>(), src, runs);
    }
}

__aicore__ inline Runs OneRun(int32_t length) { return {1, length, 0, 0}; }

}  // namespace upsample::bilinear

#endif
