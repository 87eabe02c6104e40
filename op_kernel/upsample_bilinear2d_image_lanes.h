// Many small images: each lane holds a run of images. Transposed, they are one channels-last image whose pixels are
// whole blocks. Both passes work on that, and rows of any length stay back to back in GM and in UB.
#ifndef UPSAMPLE_BILINEAR2D_IMAGE_LANES_H
#define UPSAMPLE_BILINEAR2D_IMAGE_LANES_H

#include "upsample_bilinear2d_blocks.h"
#include "upsample_bilinear2d_transpose.h"

namespace bilinear2d {

struct ImageLanesStrategy {
    static constexpr bool kImageLanes = true;

    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t), kBlockBytes, Lanes(t)}).Build(axis, strip);
        RepeatOffsets(t, b, t.pitch / Lanes(t), t.chunkRows, Lanes(t));
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        // Whichever buffer Gatherb does not write.
        const Bytes columns = t.dtype == kFloat32 ? b.spare : b.upper.ReinterpretCast<uint8_t>();
        LanesToColumns(t, columns, chunk, t.laneBlocks * kBlockBytes, RowOffset(t, rows) / ElementBytes(t));
        Fence();
        BlocksStrategy::Pick(t, b, columns, rows);
    }

    // Turns the tile in b.upper back into lanes, and returns their pitch.
    static __aicore__ inline int32_t Unpack(const Tiling& t, const Buffers& b, const Bytes& tile, int32_t rows)
    {
        const int32_t columns = rows * t.outW * PixelPitch(t);
        const int32_t lanePitch = LanePitch(t, columns);
        if (t.dtype == kFloat32) {
            ColumnsToLanes(t, tile, b.upper.ReinterpretCast<uint8_t>(), lanePitch, columns);
        } else {
            Narrow(t, b.spare, b.upper, columns * Lanes(t));
            Fence();
            ColumnsToLanes(t, tile, b.spare, lanePitch, columns);
        }
        return lanePitch;
    }
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_IMAGE_LANES_H
