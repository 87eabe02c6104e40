// Many small images: each lane holds a run of images. Transposed, they are one channels-last image whose pixels are
// whole blocks. Both passes work on that, and rows of any length stay back to back in GM and in UB. The narrowest
// images take several groups of lanes, so that a row is still worth an instruction.
#ifndef UPSAMPLE_BILINEAR2D_IMAGE_LANES_H
#define UPSAMPLE_BILINEAR2D_IMAGE_LANES_H

#include "blocks.h"
#include "transpose.h"

namespace upsample::bilinear {

struct ImageLanesStrategy {
    static __aicore__ inline void Prepare(const Tiling& t, const Buffers& b, const Axis& axis, const Strip& strip)
    {
        ColumnTables(t, b, {PixelPitch(t) * t.laneGroups, BLOCK_BYTES, Lanes(t)}).Build(axis, strip);
        RepeatOffsets(t, b, t.pitch / Lanes(t), t.chunkRows, ImageLanes(t));
    }

    static __aicore__ inline void Pick(const Tiling& t, const Buffers& b, const Bytes& chunk, int32_t rows)
    {
        // Whichever buffer Gatherb does not write.
        const Bytes columns = t.dtype == KIND_FLOAT32 ? b.spare : b.upper.ReinterpretCast<uint8_t>();
        ImagesToColumns(t, columns, chunk, RowOffset(t, rows) / ElementBytes(t));
        Fence();
        BlocksStrategy::Pick(t, b, columns, rows);
    }
};

}  // namespace upsample::bilinear

#endif
