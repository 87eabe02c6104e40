// Fewer rows that get longer: blending along W first would stretch rows only to merge them. So eight output rows are
// blended along H from their pairs of source rows, and then along W side by side, as the lanes of float32 columns.
#ifndef UPSAMPLE_BILINEAR2D_HEIGHT_FIRST_H
#define UPSAMPLE_BILINEAR2D_HEIGHT_FIRST_H

#include "blend.h"
#include "blocks.h"
#include "source.h"
#include "transpose.h"

namespace upsample::bilinear {

class HeightFirst {
public:
    __aicore__ inline HeightFirst(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t), wide_(t), source_(x, t), output_(y, t, t.outH, t.outW), b_(pipe, t, 0)
    {
        wide_.dtype = KIND_FLOAT32;
    }

    __aicore__ inline void RunStrip(const Axis& axisW, const Strip& strip, const Range& rows)
    {
        const Range slots = source_.Slots(rows);
        source_.Fetch(b_, strip.source, slots);
        Fence();
        ColumnTables(t_, b_, {PixelPitch(t_), BLOCK_BYTES, BLOCK_FLOATS}).Build(axisW, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t row = rows.begin; row < rows.end; row += BLOCK_FLOATS) {
            const int32_t count = static_cast<int32_t>(Smaller<int64_t>(BLOCK_FLOATS, rows.end - row));
            source_.Fetch(b_, strip.source, {2 * (row + count), slots.end});
            MergePairs(cursor, count, strip.source.width * PixelPitch(t_));
            BlocksStrategy::Pick(wide_, b_, b_.spare, 1);
            BlendByTable(b_, 1, t_.pitch);
            EmitTile(strip.output, row, count);
        }
    }

private:
    // Leaves the next `count` rows, blended along H, as columns in b_.spare.
    __aicore__ inline void MergePairs(RowCursor& cursor, int32_t count, int32_t length)
    {
        const int32_t pitch = t_.runBlocks * Lanes(t_);
        Taps offsets[BLOCK_FLOATS];
        source_.TapOffsets(cursor, count, {2 * cursor.row, 2 * (cursor.row + count)}, 0, pitch, offsets);
        Bytes chunk = b_.Chunks().DeQue<uint8_t>();
        Floats pairs = chunk.ReinterpretCast<float>();
        if (t_.dtype != KIND_FLOAT32) {
            pairs = b_.spare.ReinterpretCast<float>();
            Widen(t_, pairs, chunk, OneRun(2 * count * pitch));
        }
        const int32_t lanePitch = LanePitch(wide_, length);
        BlendByScalars(b_.upper, {count, length, lanePitch / FLOAT_BYTES}, pairs, offsets);
        b_.Chunks().FreeTensor(chunk);
        LanesToColumns(wide_, b_.spare, b_.upper.ReinterpretCast<uint8_t>(), {length, lanePitch, BLOCK_BYTES});
        Fence();
    }

    __aicore__ inline void EmitTile(const Span& span, int64_t row, int32_t count)
    {
        const int32_t length = span.width * PixelPitch(t_);
        const Transposition shape = {length, LanePitch(wide_, length), BLOCK_BYTES};
        const bool narrow = t_.dtype != KIND_FLOAT32;
        if (narrow) {
            ColumnsToLanes(wide_, b_.upper.ReinterpretCast<uint8_t>(), b_.lower.ReinterpretCast<uint8_t>(), shape);
            Fence();
        }
        Bytes tile = b_.Tiles().AllocTensor<uint8_t>();
        if (narrow) {
            Narrow(t_, tile, b_.upper, OneRun(count * shape.lanePitch / FLOAT_BYTES));
        } else {
            ColumnsToLanes(wide_, tile, b_.lower.ReinterpretCast<uint8_t>(), shape);
        }
        output_.CopySpan(b_.Finished(tile), LanePitch(t_, length), row, count, span, 0);
        b_.Tiles().FreeTensor(tile);
    }

    const Tiling& t_;
    Tiling wide_;  // as the passes over float32 see it
    Source source_;
    Output output_;
    Storage b_;
};

}  // namespace upsample::bilinear

#endif
