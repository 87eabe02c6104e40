// Channels-last pixels of whole 32-byte blocks, as they are or padded on the way in: Gatherb picks the taps.
#ifndef UPSAMPLE_BILINEAR2D_BLOCKS_H
#define UPSAMPLE_BILINEAR2D_BLOCKS_H

#include "columns.h"

namespace upsample::bilinear {

struct BlocksStrategy {
    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t) / Lanes(t), BLOCK_BYTES, Lanes(t)}).Build(axis, strip);
        RepeatOffsets(t, b, t.pitch / Lanes(t), t.chunkRows, 1);
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        const int32_t count = rows * t.pitch;
        const int32_t blocks = count / Lanes(t);
        if (t.dtype == KIND_FLOAT32) {
            GatherBlocks(b.lower.ReinterpretCast<uint8_t>(), chunk, b.lowerOffsets, blocks);
            GatherBlocks(b.upper.ReinterpretCast<uint8_t>(), chunk, b.upperOffsets, blocks);
            return;
        }
        const Bytes upper = b.spare[blocks * BLOCK_BYTES];
        GatherBlocks(b.spare, chunk, b.lowerOffsets, blocks);
        GatherBlocks(upper, chunk, b.upperOffsets, blocks);
        Fence();
        Widen(t, b.lower, b.spare, OneRun(count));
        Widen(t, b.upper, upper, OneRun(count));
    }
};

}  // namespace upsample::bilinear

#endif
