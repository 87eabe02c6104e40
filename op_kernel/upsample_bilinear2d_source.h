// The source rows that a core streams through UB. Their places in that stream are called slots: either every row in
// order, or two slots for each output row when most rows are skipped.
#ifndef UPSAMPLE_BILINEAR2D_SOURCE_H
#define UPSAMPLE_BILINEAR2D_SOURCE_H

#include "upsample_bilinear2d_columns.h"
#include "upsample_bilinear2d_transfer.h"

namespace bilinear2d {

class Source {
public:
    // laneImages is the number of images in a lane, or 0 if images are not put side by side.
    __aicore__ inline Source(GM_ADDR x, const Tiling& t, int64_t laneImages)
        : t_(t), axis_(AxisH(t)), input_(x, t, t.inH, Folded(t) ? t.foldStep : t.inW), laneRows_(laneImages * t.inH)
    {
    }

    __aicore__ inline Taps TapsOf(const RowCursor& cursor) const { return axis_.At(cursor.y); }

    // What to add to a tap of this output row to get its slot.
    __aicore__ inline int64_t SlotBase(const RowCursor& cursor, const Taps& taps) const
    {
        return t_.rowPairs != 0 ? 2 * cursor.row - PairTop(taps) : cursor.imageTop;
    }

    __aicore__ inline Range Slots(const Range& outputRows) const
    {
        if (t_.rowPairs != 0) {
            return {2 * outputRows.begin, 2 * outputRows.end};
        }
        const RowCursor first(t_, outputRows.begin);
        const RowCursor last(t_, outputRows.end - 1);
        return {first.imageTop + TapsOf(first).lower, last.imageTop + TapsOf(last).upper + 1};
    }

    // The taps of the next `count` output rows, as offsets into a chunk of their row pairs.
    __aicore__ inline void PairOffsets(RowCursor& cursor, int32_t count, int32_t rowPitch, int32_t pairPitch,
                                       Taps* offsets) const
    {
        for (int32_t i = 0; i < count; ++i) {
            const Taps taps = TapsOf(cursor);
            const int32_t top = PairTop(taps);
            offsets[i] = {i * pairPitch + (taps.lower - top) * rowPitch, i * pairPitch + (taps.upper - top) * rowPitch,
                          taps.weight};
            cursor.Advance(t_);
        }
    }

    // The same for a chunk of all the rows from `slot` on.
    __aicore__ inline void RowOffsets(RowCursor& cursor, int32_t count, int32_t rowPitch, int64_t slot,
                                      Taps* offsets) const
    {
        for (int32_t i = 0; i < count; ++i) {
            const Taps taps = TapsOf(cursor);
            const int32_t shift = static_cast<int32_t>(cursor.imageTop - slot);
            offsets[i] = {(shift + taps.lower) * rowPitch, (shift + taps.upper) * rowPitch, taps.weight};
            cursor.Advance(t_);
        }
    }

    // Starts to load the first chunk of these slots, if there are any.
    __aicore__ inline void Fetch(Storage& storage, const Span& span, const Range& slots) const
    {
        if (slots.begin < slots.end) {
            const Bytes chunk = storage.Chunks().AllocTensor<uint8_t>();
            Load(chunk, span, slots.begin, static_cast<int32_t>(Least<int64_t>(t_.chunkRows, slots.end - slots.begin)));
            storage.Chunks().EnQue(chunk);
        }
    }

private:
    __aicore__ inline void Load(const Bytes& chunk, const Span& span, int64_t slot, int32_t rows) const
    {
        if (t_.rowPairs == 0) {
            LoadRows(chunk, span, slot, rows);
            return;
        }
        const int32_t pairBytes = RowOffset(t_, 2);
        RowCursor cursor(t_, slot / 2);
        for (int32_t pair = 0; pair < rows / 2; ++pair) {
            LoadRows(chunk[pair * pairBytes], span, cursor.imageTop + PairTop(TapsOf(cursor)), 2);
            cursor.Advance(t_);
        }
    }

    // At the bottom edge both taps are the last row, and the pair starts one row earlier.
    __aicore__ inline int32_t PairTop(const Taps& taps) const { return Least(taps.lower, t_.inH - 2); }

    __aicore__ inline void LoadRows(const Bytes& ub, const Span& span, int64_t row, int32_t rows) const
    {
        const int32_t runPitch = t_.runBlocks * kBlockBytes;
        if (laneRows_ != 0) {
            input_.CopyLanes(ub, t_.laneBlocks * kBlockBytes, row, rows, laneRows_);
        } else if (WholeRows(t_)) {
            input_.CopyRuns(ub, runPitch, {row, row + rows}, t_.runRows, t_.runRows);
        } else {
            input_.CopySpan(ub, runPitch, row, rows, span, t_.slice);
        }
    }

    const Tiling& t_;
    Axis axis_;
    Input input_;
    int64_t laneRows_;
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_SOURCE_H
