// The general strategy: Gather picks the taps element by element, so rows and pixels may lie anywhere.
#ifndef UPSAMPLE_BILINEAR2D_GATHER_H
#define UPSAMPLE_BILINEAR2D_GATHER_H

#include "columns.h"

namespace upsample::bilinear {

struct GatherStrategy {
    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t), ElementBytes(t), 1}).Build(axis, strip);
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        if (t.dtype == KIND_FLOAT32) {
            PickRows(t, b, b.lower, b.upper, chunk.ReinterpretCast<float>(), rows);
            return;
        }
        const AscendC::LocalTensor<uint16_t> taps = b.spare.ReinterpretCast<uint16_t>();
        const int32_t count = rows * t.pitch;
        PickRows(t, b, taps, taps[count], chunk.ReinterpretCast<uint16_t>(), rows);
        Fence();
        Widen(t, b.lower, b.spare, OneRun(count));
        Widen(t, b.upper, b.spare[count * ElementBytes(t)], OneRun(count));
    }

private:
    template <typename T>
    static __aicore__ inline void PickRows(const Tiling& t, const Buffers& b, const AscendC::LocalTensor<T>& lower,
                                           const AscendC::LocalTensor<T>& upper, const AscendC::LocalTensor<T>& chunk,
                                           int32_t rows)
    {
        const int32_t rowBytes = RowOffset(t, 1);
        for (int32_t row = 0; row < rows; ++row) {
            const uint32_t base = row / t.runRows * t.runBlocks * BLOCK_BYTES + row % t.runRows * rowBytes;
            AscendC::Gather(lower[row * t.pitch], chunk, b.lowerOffsets, base, t.pitch);
            AscendC::Gather(upper[row * t.pitch], chunk, b.upperOffsets, base, t.pitch);
        }
    }
};

}  // namespace upsample::bilinear

#endif
