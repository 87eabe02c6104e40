// Collects the rows of image lanes while they are still columns. There a burst can end at any element, so it ends on a
// block of GM, and what is left of a ragged row waits for the next one.
#ifndef UPSAMPLE_BILINEAR2D_LANE_WRITER_H
#define UPSAMPLE_BILINEAR2D_LANE_WRITER_H

#include "blend.h"
#include "transfer.h"
#include "transpose.h"

namespace upsample::bilinear {

class LaneWriter {
public:
    __aicore__ inline LaneWriter(GM_ADDR y, const Tiling& t, Storage& b)
        : t_(t),
          b_(b),
          output_(y, t, t.outH, t.outW),
          elements_(t.outW * PixelPitch(t)),
          columnBytes_(t.laneGroups * BLOCK_BYTES)
    {
    }

    // Returns the rows to compute. Cores part on a burst's boundary too, so two of them may need one row.
    __aicore__ inline Range Start(const Span&, const Range& rows)
    {
        first_ = rows.begin * elements_;
        pending_ = {RoundUp(first_, t_.burstGrain),
                    Smaller(RoundUp(rows.end * elements_, t_.burstGrain), LaneElements())};
        // Nothing is stored until the first tile is full, so a long one starts short.
        room_ = t_.burstGrain == 1 ? DivideUp(t_.tileRows, 3) : t_.tileRows;
        held_ = 0;
        return {rows.begin, DivideUp(pending_.end, elements_)};
    }

    __aicore__ inline int32_t Room() const { return room_; }

    __aicore__ inline void Add(const Taps* taps, int32_t count)
    {
        const int32_t length = elements_ * ImageLanes(t_);
        const Rows rows = {count, length, length};
        const Bytes vacant = b_.staged[held_ * columnBytes_];
        if (t_.dtype == KIND_FLOAT32) {
            BlendByScalars(vacant.ReinterpretCast<float>(), rows, b_.window, taps);
        } else {
            BlendWide(t_, b_, rows, taps);
            NarrowBlended(t_, b_, rows, vacant);
        }
        held_ += count * elements_;
        room_ -= count;
        if (room_ == 0 || first_ + held_ >= pending_.end) {
            Flush();
            room_ = t_.tileRows;
        }
    }

    __aicore__ inline void EndChunk() const {}

private:
    __aicore__ inline int64_t LaneElements() const { return t_.laneImages * t_.outH * elements_; }

    __aicore__ inline void Flush()
    {
        const int64_t end = Smaller(pending_.end, (first_ + held_) / t_.burstGrain * t_.burstGrain);
        if (end <= pending_.begin) {
            return;
        }
        const int32_t skipped = static_cast<int32_t>(pending_.begin - first_);
        const int32_t count = static_cast<int32_t>(end - pending_.begin);
        Fence();
        Bytes tile = b_.Tiles().AllocTensor<uint8_t>();
        const int32_t lanePitch = ColumnsToImages(t_, tile, b_.staged[skipped * columnBytes_], count);
        const int32_t size = ElementBytes(t_);
        output_.CopyLanes(b_.Finished(tile), lanePitch, pending_.begin * size, count * size, LaneElements() * size);
        b_.Tiles().FreeTensor(tile);
        held_ -= skipped + count;
        first_ = pending_.begin = end;
        if (held_ > 0 && end < pending_.end) {
            Fence();
            AscendC::DataCopy(b_.staged, b_.staged[(skipped + count) * columnBytes_], held_ * columnBytes_);
        }
    }

    const Tiling& t_;
    Storage& b_;
    Output output_;
    int32_t elements_;  // of one lane's row
    int32_t columnBytes_;
    Range pending_;  // the elements of a lane that this core has yet to store
    int64_t first_;  // the element in the first staged column
    int32_t held_;   // staged columns
    int32_t room_;   // rows until the next burst
};

}  // namespace upsample::bilinear

#endif
