// Many small 16-bit images that lose rows and gain columns. They lie side by side, as in the image-lanes strategy, and
// their pairs of source rows are merged before they are stretched, as in the height-first one.
#ifndef UPSAMPLE_BILINEAR2D_HEIGHT_FIRST_LANES_H
#define UPSAMPLE_BILINEAR2D_HEIGHT_FIRST_LANES_H

#include "upsample_bilinear2d_blend.h"
#include "upsample_bilinear2d_blocks.h"
#include "upsample_bilinear2d_source.h"
#include "upsample_bilinear2d_transpose.h"

namespace bilinear2d {

class HeightFirstLanes {
public:
    __aicore__ inline HeightFirstLanes(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t),
          merged_(t),
          images_(DivideUp<int64_t>(t.images, Lanes(t))),
          source_(x, t, images_),
          output_(y, t, t.outH, t.outW),
          b_(pipe, t, 0)
    {
        merged_.dtype = kFloat32;
        merged_.channels = t.channels * Lanes(t);
        merged_.runRows = t.chunkRows;
        merged_.chunkRows = t.tileRows;
    }

    __aicore__ inline int64_t OutputRows() const { return images_ * t_.outH; }

    __aicore__ inline void RunStrip(const Axis& axisW, const Strip& strip, const Range& rows)
    {
        const Range slots = source_.Slots(rows);
        source_.Fetch(b_, strip.source, slots);
        Fence();
        BlocksStrategy::Prepare(merged_, b_, axisW, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t row = rows.begin; row < rows.end; row += t_.tileRows) {
            const int32_t count = static_cast<int32_t>(Least<int64_t>(t_.tileRows, rows.end - row));
            source_.Fetch(b_, strip.source, {2 * (row + count), slots.end});
            MergePairs(cursor, count);
            BlocksStrategy::Pick(merged_, b_, b_.spare, count);
            BlendAlongW(b_, count, t_.pitch);
            EmitTile(row, count);
        }
    }

private:
    // Leaves the next `count` rows of every lane, blended along H, in b_.spare.
    __aicore__ inline void MergePairs(RowCursor& cursor, int32_t count)
    {
        const int32_t length = t_.inW * PixelPitch(merged_);
        const int32_t pairColumns = t_.runBlocks * Lanes(t_);
        source_.PairOffsets(cursor, count, length, pairColumns * Lanes(t_), taps_);
        const Bytes columns = b_.upper.ReinterpretCast<uint8_t>();
        Bytes chunk = b_.Chunks().DeQue<uint8_t>();
        LanesToColumns(t_, columns, chunk, {count * pairColumns, t_.laneBlocks * kBlockBytes, kBlockBytes});
        b_.Chunks().FreeTensor(chunk);
        Fence();
        Widen(t_, b_.lower, columns, count * pairColumns * Lanes(t_));
        BlendAlongH(b_.spare.ReinterpretCast<float>(), {count, length, length}, b_.lower, taps_);
    }

    __aicore__ inline void EmitTile(int64_t row, int32_t count)
    {
        const int32_t columns = t_.outW * PixelPitch(t_);
        for (int32_t i = 0; i < count; ++i) {
            Narrow(t_, b_.spare[i * columns * kBlockBytes], b_.lower[i * t_.pitch], columns * Lanes(t_));
        }
        Fence();
        const Transposition shape = {count * columns, LanePitch(t_, count * columns), kBlockBytes};
        Bytes tile = b_.Tiles().AllocTensor<uint8_t>();
        ColumnsToLanes(t_, tile, b_.spare, shape);
        output_.CopyLanes(b_.Finished(tile), shape.lanePitch, row, count, OutputRows());
        b_.Tiles().FreeTensor(tile);
    }

    const Tiling& t_;
    Tiling merged_;   // the merged rows: one run of float32 pixels that hold every lane
    int64_t images_;  // of one lane
    Source source_;
    Output output_;
    Storage b_;
    Taps taps_[kMaxTileRows];
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_HEIGHT_FIRST_LANES_H
