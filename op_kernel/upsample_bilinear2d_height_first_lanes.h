// Many small 16-bit images that lose rows and gain columns. They lie side by side, as in the image-lanes strategy, and
// their pairs of source rows are merged before they are stretched, as in the height-first one. Each tile has a chunk of
// its own: its row pairs, or every row from its first tap to its last where a pair is too short for a burst.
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
          images_(DivideUp<int64_t>(t.images, ImageLanes(t))),
          source_(x, t, images_),
          output_(y, t, t.outH, t.outW),
          b_(pipe, t, 0)
    {
        merged_.dtype = kFloat32;
        merged_.channels = t.channels * ImageLanes(t);
        merged_.runRows = t.chunkRows;
        merged_.chunkRows = t.tileRows;
    }

    __aicore__ inline int64_t OutputRows() const { return images_ * t_.outH; }

    __aicore__ inline void RunStrip(const Axis& axisW, const Strip& strip, const Range& rows)
    {
        Range next = FetchTile(strip.source, rows);
        Fence();
        BlocksStrategy::Prepare(merged_, b_, axisW, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t row = rows.begin; row < rows.end; row += t_.tileRows) {
            const int32_t count = static_cast<int32_t>(Least<int64_t>(t_.tileRows, rows.end - row));
            const Range slots = next;
            if (row + count < rows.end) {
                next = FetchTile(strip.source, {row + count, rows.end});
            }
            MergePairs(cursor, count, slots);
            BlocksStrategy::Pick(merged_, b_, b_.spare, count);
            BlendByTable(b_, count, t_.pitch);
            EmitTile(row, count);
        }
    }

private:
    // Starts to load the chunk for the first tile of these rows, and returns its slots.
    __aicore__ inline Range FetchTile(const Span& span, const Range& rows)
    {
        const Range slots = source_.Slots({rows.begin, Least(rows.begin + t_.tileRows, rows.end)});
        source_.Fetch(b_, span, slots);
        return slots;
    }

    // Leaves the next `count` rows of every lane, blended along H, in b_.spare.
    __aicore__ inline void MergePairs(RowCursor& cursor, int32_t count, const Range& slots)
    {
        const int32_t length = t_.inW * PixelPitch(merged_);
        if (t_.rowPairs != 0) {
            source_.PairOffsets(cursor, count, length, t_.runBlocks * Lanes(t_) * ImageLanes(t_), taps_);
        } else {
            source_.RowOffsets(cursor, count, length, slots.begin, taps_);
        }
        const int32_t loaded = RowOffset(t_, static_cast<int32_t>(slots.end - slots.begin)) / ElementBytes(t_);
        const Bytes columns = b_.upper.ReinterpretCast<uint8_t>();
        Bytes chunk = b_.Chunks().DeQue<uint8_t>();
        ImagesToColumns(t_, columns, chunk, loaded);
        b_.Chunks().FreeTensor(chunk);
        Fence();
        Widen(t_, b_.lower, columns, loaded * ImageLanes(t_));
        BlendByScalars(b_.spare.ReinterpretCast<float>(), {count, length, length}, b_.lower, taps_);
    }

    __aicore__ inline void EmitTile(int64_t row, int32_t count)
    {
        const int32_t length = t_.outW * PixelPitch(merged_);
        const int32_t packedRows = length == t_.pitch ? count : 1;
        for (int32_t i = 0; i < count; i += packedRows) {
            Narrow(t_, b_.spare[i * length * ElementBytes(t_)], b_.lower[i * t_.pitch], packedRows * length);
        }
        Fence();
        Bytes tile = b_.Tiles().AllocTensor<uint8_t>();
        const int32_t lanePitch = ColumnsToImages(t_, tile, b_.spare, count * t_.outW * PixelPitch(t_));
        output_.CopyLanes(b_.Finished(tile), lanePitch, row, count, OutputRows());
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
