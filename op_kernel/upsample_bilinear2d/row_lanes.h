// Long rows of small pixels: each lane holds a run of source rows. Transposed, a tap of every lane is one block, so
// Gatherb picks the taps, and a second transpose lays them out as rows again.
#ifndef UPSAMPLE_BILINEAR2D_ROW_LANES_H
#define UPSAMPLE_BILINEAR2D_ROW_LANES_H

#include "columns.h"
#include "transpose.h"

namespace upsample::bilinear {

struct RowLanesStrategy {
    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t), BLOCK_BYTES, 1}).Build(axis, strip);
        RepeatOffsets(t, b, t.pitch, t.runRows, Lanes(t));
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        const int32_t sourcePitch = t.runBlocks * BLOCK_BYTES;
        LanesToColumns(t, b.spare, chunk, {sourcePitch / ElementBytes(t), sourcePitch, BLOCK_BYTES});
        Fence();

        const int32_t columns = t.runRows * t.pitch;
        const Bytes lowerColumns = b.lower.ReinterpretCast<uint8_t>();
        const Bytes upperColumns = b.upper.ReinterpretCast<uint8_t>();
        GatherBlocks(lowerColumns, b.spare, b.lowerOffsets, columns);
        GatherBlocks(upperColumns, b.spare, b.upperOffsets, columns);
        Fence();

        // Each step writes a buffer that the one before has finished reading.
        const Transposition shape = {columns, LanePitch(t, columns), BLOCK_BYTES};
        const Runs runs = {DivideUp(rows, t.runRows), columns, shape.lanePitch / ElementBytes(t), columns};
        ColumnsToLanes(t, b.spare, upperColumns, shape);
        Fence();
        ColumnsToLanes(t, upperColumns, lowerColumns, shape);
        Fence();
        Widen(t, b.lower, upperColumns, runs);
        Fence();
        Widen(t, b.upper, b.spare, runs);
    }
};

}  // namespace upsample::bilinear

#endif
