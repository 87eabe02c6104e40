// Collects output rows in a tile, and stores it in bursts that are as long as its layout allows.
#ifndef UPSAMPLE_BILINEAR2D_ROW_WRITER_H
#define UPSAMPLE_BILINEAR2D_ROW_WRITER_H

#include "blend.h"
#include "transfer.h"
#include "transpose.h"

namespace upsample::bilinear {

class RowWriter {
public:
    __aicore__ inline RowWriter(GM_ADDR y, const Tiling& t, Storage& b)
        : t_(t), b_(b), output_(y, t, t.outH, Folded(t) ? t.stripWidth : t.outW)
    {
    }

    // Returns the rows to compute.
    __aicore__ inline Range Start(const Span& span, const Range& rows)
    {
        span_ = span;
        rows_ = rows;
        elements_ = span.width * PixelPitch(t_);
        length_ = RoundUp(elements_, Lanes(t_));
        pitch_ = t_.packed != 0 ? LanePitch(t_, elements_) / ElementBytes(t_) : length_;
        return rows;
    }

    // How many rows Add may take.
    __aicore__ inline int32_t Room() const { return t_.tileRows - filled_; }

    __aicore__ inline void Add(const Taps* taps, int32_t count)
    {
        const Rows rows = {count, length_, pitch_};
        const bool narrow = t_.dtype != KIND_FLOAT32;
        if (narrow) {
            BlendWide(t_, b_, rows, taps);  // before a tile is asked for: that may still be on its way out
        }
        if (filled_ == 0) {
            tile_ = b_.Tiles().AllocTensor<uint8_t>();
        }
        const Bytes vacant = tile_[filled_ * pitch_ * ElementBytes(t_)];
        if (narrow) {
            NarrowBlended(t_, b_, rows, vacant);
        } else {
            BlendByScalars(vacant.ReinterpretCast<float>(), rows, b_.window, taps);
        }
        filled_ += count;
        if (filled_ == Smaller<int64_t>(t_.tileRows, rows_.end - rows_.begin)) {
            Flush();
        }
    }

    // Rows that need no company leave now, and keep the memory busy while the next chunk is blended.
    __aicore__ inline void EndChunk()
    {
        if (t_.packed == 0 && filled_ > 0) {
            Flush();
        }
    }

private:
    __aicore__ inline void Flush()
    {
        if (t_.packed != 0) {
            const int32_t runRows = t_.tileRows / Lanes(t_);
            const int32_t lanePitch = Pack(runRows);
            output_.CopyRows(b_.Finished(tile_), lanePitch, {rows_.begin, rows_.begin + filled_}, runRows);
        } else {
            output_.CopySpan(b_.Finished(tile_), pitch_ * ElementBytes(t_), rows_.begin, filled_, span_, t_.slice);
        }
        b_.Tiles().FreeTensor(tile_);
        rows_.begin += filled_;
        filled_ = 0;
    }

    // A vector operand starts on a block, so ragged rows have gaps between them. As columns, every element is a block
    // and a row can start anywhere. So each lane's run of rows is closed up there, and turned back as one.
    __aicore__ inline int32_t Pack(int32_t runRows) const
    {
        const Bytes columns = b_.upper.ReinterpretCast<uint8_t>();
        const int32_t rowBytes = pitch_ * ElementBytes(t_);
        for (int32_t row = 0; row < runRows; ++row) {
            Fence();  // a row overwrites the padding of the one before
            LanesToColumns(t_, columns[row * elements_ * BLOCK_BYTES], tile_[row * rowBytes],
                           {elements_, runRows * rowBytes, BLOCK_BYTES});
        }
        Fence();
        const int32_t lanePitch = LanePitch(t_, runRows * elements_);
        ColumnsToLanes(t_, tile_, columns, {runRows * elements_, lanePitch, BLOCK_BYTES});
        return lanePitch;
    }

    const Tiling& t_;
    Storage& b_;
    Output output_;
    Span span_;
    Range rows_;  // those not yet stored
    int32_t elements_;
    int32_t length_;  // floats in a row
    int32_t pitch_;
    int32_t filled_ = 0;
    Bytes tile_;
};

}  // namespace upsample::bilinear

#endif
