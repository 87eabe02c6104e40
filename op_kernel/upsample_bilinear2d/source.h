// The source rows that a core streams through UB. Their places in that stream are called slots: either every row in
// order, or two slots for each output row when most rows are skipped.
#ifndef UPSAMPLE_BILINEAR2D_SOURCE_H
#define UPSAMPLE_BILINEAR2D_SOURCE_H

#include "columns.h"
#include "transfer.h"

namespace upsample::bilinear {

class Source {
public:
    __aicore__ inline Source(GM_ADDR x, const Tiling& t)
        : t_(t), axis_(AxisH(t)), input_(x, t, t.inH, Folded(t) ? t.foldStep : t.inW)
    {
    }

    __aicore__ inline Taps TapsOf(const RowCursor& cursor) const { return axis_.At(cursor.y); }

    __aicore__ inline Range Slots(const Range& outputRows) const
    {
        if (t_.rowPairs != 0) {
            return {2 * outputRows.begin, 2 * outputRows.end};
        }
        const RowCursor first(t_, outputRows.begin);
        const RowCursor last(t_, outputRows.end - 1);
        return {first.imageTop + TapsOf(first).lower, last.imageTop + TapsOf(last).upper + 1};
    }

    // The taps of the next output rows, as offsets into the rows of `chunk`, which come after `lead` other rows. It
    // stops at `most` rows, or where the chunk does, and returns how many there are. `most` is above 0.
    __aicore__ inline int32_t TapOffsets(RowCursor& next, int32_t most, const Range& chunk, int32_t lead, int32_t pitch,
                                         Taps* offsets) const
    {
        // This runs once for every output row, so it has no branch but its own.
        const int64_t pairs = t_.rowPairs;
        const int64_t rows = chunk.end - chunk.begin;
        RowCursor cursor = next;
        int32_t count = 0;
        int32_t more = 0;
        do {
            const Taps taps = TapsOf(cursor);
            const int64_t base = pairs * (2 * cursor.row - PairTop(taps)) + (1 - pairs) * cursor.imageTop - chunk.begin;
            const int32_t fits = base + taps.upper < rows;
            offsets[count] = {static_cast<int32_t>((lead + base + taps.lower) * pitch),
                              static_cast<int32_t>((lead + base + taps.upper) * pitch), taps.weight};
            cursor.Advance(t_, fits);
            count += fits;
            more = fits * (most - count);
        } while (more > 0);
        next = cursor;
        return count;
    }

    // Starts to load the first chunk of these slots, if there are any.
    __aicore__ inline void Fetch(Storage& storage, const Span& span, const Range& slots) const
    {
        if (slots.begin < slots.end) {
            const Bytes chunk = storage.Chunks().AllocTensor<uint8_t>();
            Load(chunk, span, slots.begin,
                 static_cast<int32_t>(Smaller<int64_t>(t_.chunkRows, slots.end - slots.begin)));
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
        if (t_.laneGroups != 0 || t_.slice != 0) {
            for (int32_t pair = 0; pair < rows / 2; ++pair) {
                LoadRows(chunk[pair * pairBytes], span, NextPair(cursor), 2);
            }
            return;
        }
        const int32_t pixelBytes = PixelPitch(t_) * ElementBytes(t_);
        const int32_t joined = t_.runRows;
        const Bursts bursts = {2 / joined, joined * span.width * pixelBytes, t_.runBlocks * BLOCK_BYTES,
                               joined * input_.RowBytes()};
        for (int32_t pair = 0; pair < rows / 2; ++pair) {
            input_.Copy(chunk[pair * pairBytes], NextPair(cursor) * input_.RowBytes() + int64_t{span.x} * pixelBytes,
                        bursts);
        }
    }

    __aicore__ inline int64_t NextPair(RowCursor& cursor) const
    {
        const int64_t row = cursor.imageTop + PairTop(TapsOf(cursor));
        cursor.Advance(t_);
        return row;
    }

    // At the bottom edge both taps are the last row, and the pair starts one row earlier.
    __aicore__ inline int32_t PairTop(const Taps& taps) const { return Smaller(taps.lower, t_.inH - 2); }

    __aicore__ inline void LoadRows(const Bytes& ub, const Span& span, int64_t row, int32_t rows) const
    {
        const int32_t runPitch = t_.runBlocks * BLOCK_BYTES;
        if (t_.laneGroups != 0) {
            const int32_t rowBytes = static_cast<int32_t>(input_.RowBytes());
            input_.CopyLanes(ub, t_.laneBlocks * BLOCK_BYTES, row * rowBytes, rows * rowBytes,
                             t_.laneImages * t_.inH * rowBytes);
        } else if (WholeRows(t_)) {
            input_.CopyRows(ub, runPitch, {row, row + rows}, t_.runRows);
        } else {
            input_.CopySpan(ub, runPitch, row, rows, span, t_.slice);
        }
    }

    const Tiling& t_;
    Axis axis_;
    Input input_;
};

}  // namespace upsample::bilinear

#endif
