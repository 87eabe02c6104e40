// The loop that most strategies share: load a chunk, blend it along W, blend tiles along H, store them.
//
// A strategy supplies Prepare, which builds a strip's tables, and Pick, which lays a chunk's taps out as float32 rows.
#ifndef UPSAMPLE_BILINEAR2D_WIDTH_FIRST_H
#define UPSAMPLE_BILINEAR2D_WIDTH_FIRST_H

#include "upsample_bilinear2d_blend.h"
#include "upsample_bilinear2d_source.h"

namespace bilinear2d {

template <typename Strategy>
class WidthFirst {
public:
    __aicore__ inline WidthFirst(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t),
          images_(Strategy::kImageLanes ? DivideUp<int64_t>(t.images, ImageLanes(t)) : t.images),
          source_(x, t, Strategy::kImageLanes ? images_ : 0),
          output_(y, t, t.outH, Folded(t) ? t.stripWidth : t.outW),
          b_(pipe, t, t.pitch)
    {
    }

    __aicore__ inline int64_t OutputRows() const { return images_ * t_.outH; }

    __aicore__ inline void RunStrip(const Axis& axisW, const Strip& strip, const Range& rows)
    {
        const Range slots = source_.Slots(rows);
        source_.Fetch(b_, strip.source, slots);
        Fence();
        Strategy::Prepare(t_, b_, axisW, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t slot = slots.begin; slot < slots.end; slot += t_.chunkRows) {
            const Range chunk = {slot, Least(slot + t_.chunkRows, slots.end)};
            source_.Fetch(b_, strip.source, {chunk.end, slots.end});
            FillWindow(static_cast<int32_t>(chunk.end - chunk.begin));
            while (PlanTile(cursor, rows.end, chunk)) {
                EmitTile(strip.output, cursor.row - tileRows_);
            }
            if (chunk.end < slots.end && t_.rowPairs == 0) {
                AscendC::DataCopy(b_.window, b_.window[t_.chunkRows * t_.pitch], t_.pitch);
            }
            Fence();
        }
    }

private:
    __aicore__ inline void FillWindow(int32_t rows)
    {
        Bytes chunk = b_.Chunks().template DeQue<uint8_t>();
        Strategy::Pick(t_, b_, chunk, rows);
        b_.Chunks().FreeTensor(chunk);
        BlendByTable(b_, rows, t_.pitch);
    }

    // Collects the next output rows whose taps are in the window, as offsets into it. False if there are none.
    __aicore__ inline bool PlanTile(RowCursor& cursor, int64_t endRow, const Range& chunk)
    {
        const int32_t most = static_cast<int32_t>(Least<int64_t>(t_.tileRows, endRow - cursor.row));
        int32_t count = 0;
        for (; count < most; ++count) {
            const Taps taps = source_.TapsOf(cursor);
            const int64_t base = source_.SlotBase(cursor, taps);
            if (base + taps.upper >= chunk.end) {
                break;
            }
            const int32_t shift = static_cast<int32_t>(base - chunk.begin) + 1;
            taps_[count] = {(shift + taps.lower) * t_.pitch, (shift + taps.upper) * t_.pitch, taps.weight};
            cursor.Advance(t_);
        }
        tileRows_ = count;
        return count > 0;
    }

    __aicore__ inline void EmitTile(const Span& span, int64_t row)
    {
        const int32_t elements = span.width * PixelPitch(t_);
        if constexpr (Strategy::kImageLanes) {
            Blend(b_.upper, elements * ImageLanes(t_));
            Bytes tile = NewTile();
            const int32_t lanePitch = Strategy::Unpack(t_, b_, tile, tileRows_);
            output_.CopyLanes(b_.Finished(tile), lanePitch, row, tileRows_, OutputRows());
            b_.Tiles().FreeTensor(tile);
        } else {
            const int32_t length = DivideUp(elements, Lanes(t_)) * Lanes(t_);
            Bytes tile = BlendAndRound(length);
            output_.CopySpan(b_.Finished(tile), length * ElementBytes(t_), row, tileRows_, span, t_.slice);
            b_.Tiles().FreeTensor(tile);
        }
    }

    __aicore__ inline Bytes BlendAndRound(int32_t length)
    {
        if (t_.dtype == kFloat32) {
            const Bytes tile = NewTile();
            Blend(tile.ReinterpretCast<float>(), length);
            return tile;
        }
        Blend(b_.upper, length);  // before the tile is asked for: it may still be on its way out
        const Bytes tile = NewTile();
        Narrow(t_, tile, b_.upper, tileRows_ * length);
        return tile;
    }

    __aicore__ inline void Blend(const Floats& tile, int32_t length) const
    {
        BlendByScalars(tile, {tileRows_, length, length}, b_.window, taps_);
    }

    __aicore__ inline Bytes NewTile() { return b_.Tiles().template AllocTensor<uint8_t>(); }

    const Tiling& t_;
    int64_t images_;  // of one lane, where images lie side by side
    Source source_;
    Output output_;
    Storage b_;
    int32_t tileRows_ = 0;
    Taps taps_[kMaxTileRows];
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_WIDTH_FIRST_H
