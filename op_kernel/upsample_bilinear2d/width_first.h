// The loop that most strategies share: load a chunk, blend it along W, blend tiles along H, store them.
//
// A strategy supplies Prepare, which builds a strip's tables, and Pick, which lays a chunk's taps out as float32 rows.
// A writer blends rows along H and stores them.
#ifndef UPSAMPLE_BILINEAR2D_WIDTH_FIRST_H
#define UPSAMPLE_BILINEAR2D_WIDTH_FIRST_H

#include "blend.h"
#include "source.h"

namespace upsample::bilinear {

template <typename Strategy, typename Writer>
class WidthFirst {
public:
    __aicore__ inline WidthFirst(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t), source_(x, t), b_(pipe, t, t.pitch), writer_(y, t, b_)
    {
    }

    __aicore__ inline void RunStrip(const Axis& axisW, const Strip& strip, const Range& share)
    {
        const Range rows = writer_.Start(strip.output, share);
        const Range slots = source_.Slots(rows);
        source_.Fetch(b_, strip.source, slots);
        Fence();
        Strategy::Prepare(t_, b_, axisW, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t slot = slots.begin; slot < slots.end; slot += t_.chunkRows) {
            const Range chunk = {slot, Smaller(slot + t_.chunkRows, slots.end)};
            source_.Fetch(b_, strip.source, {chunk.end, slots.end});
            FillWindow(static_cast<int32_t>(chunk.end - chunk.begin));
            while (cursor.row < rows.end) {
                const int64_t most =
                    Smaller<int64_t>(Smaller<int32_t>(writer_.Room(), t_.blendRows), rows.end - cursor.row);
                const int32_t count = source_.TapOffsets(cursor, static_cast<int32_t>(most), chunk, 1, t_.pitch, taps_);
                if (count == 0) {
                    break;
                }
                writer_.Add(taps_, count);
            }
            writer_.EndChunk();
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

    const Tiling& t_;
    Source source_;
    Storage b_;
    Writer writer_;
    Taps taps_[MAX_BLEND_ROWS];
};

}  // namespace upsample::bilinear

#endif
