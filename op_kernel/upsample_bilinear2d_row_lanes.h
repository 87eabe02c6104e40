// Long rows of small pixels: each lane holds a run of source rows. Transposed, a tap of every lane is one block, so
// Gatherb picks the taps, and a second transpose lays them out as rows again.
#ifndef UPSAMPLE_BILINEAR2D_ROW_LANES_H
#define UPSAMPLE_BILINEAR2D_ROW_LANES_H

#include "upsample_bilinear2d_columns.h"
#include "upsample_bilinear2d_transpose.h"

namespace bilinear2d {

struct RowLanesStrategy {
    static constexpr bool kImageLanes = false;

    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t), kBlockBytes, 1}).Build(axis, strip);
        RepeatOffsets(t, b, t.pitch, t.runRows, Lanes(t));
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        const int32_t sourcePitch = t.runBlocks * kBlockBytes;
        LanesToColumns(t, b.spare, chunk, {sourcePitch / ElementBytes(t), sourcePitch, kBlockBytes});
        Fence();

        const int32_t columns = t.runRows * t.pitch;
        const Bytes lowerColumns = b.lower.ReinterpretCast<uint8_t>();
        const Bytes upperColumns = b.upper.ReinterpretCast<uint8_t>();
        GatherBlocks(lowerColumns, b.spare, b.lowerOffsets, columns);
        GatherBlocks(upperColumns, b.spare, b.upperOffsets, columns);
        Fence();

        const int32_t lanePitch = LanePitch(t, columns);
        const Bytes upperLanes = b.spare[Lanes(t) * lanePitch];
        ColumnsToLanes(t, b.spare, lowerColumns, {columns, lanePitch, kBlockBytes});
        ColumnsToLanes(t, upperLanes, upperColumns, {columns, lanePitch, kBlockBytes});
        Fence();

        for (int32_t lane = 0; lane * t.runRows < rows; ++lane) {
            Widen(t, b.lower[lane * columns], b.spare[lane * lanePitch], columns);
            Widen(t, b.upper[lane * columns], upperLanes[lane * lanePitch], columns);
        }
    }
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_ROW_LANES_H
