// A few tall, narrow images, whose rows are too short to be worth an instruction each. So vectors run down the columns:
// Gather picks the taps along H, and Muls and Axpy blend whole columns along W. A tile's rows are cut into one band for
// each lane, so that a transpose turns the columns back into rows that lie back to back.
#ifndef UPSAMPLE_BILINEAR2D_BANDS_H
#define UPSAMPLE_BILINEAR2D_BANDS_H

#include "band_tables.h"
#include "blend.h"
#include "transfer.h"
#include "transpose.h"

namespace upsample::bilinear {

class Bands {
public:
    __aicore__ inline Bands(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t),
          axis_(AxisH(t)),
          input_(x, t, t.inH, t.inW),
          output_(y, t, t.outH, t.outW),
          sourceColumns_(t.inW * PixelPitch(t)),
          columns_(t.outW * PixelPitch(t)),
          bandRows_(t.tileRows / Lanes(t)),
          orderCount_(DivideUp(bandRows_ * columns_, REPEAT_FLOATS) * REPEAT_FLOATS),
          b_(pipe, t, 2 * t.tileRows + orderCount_),
          order_(b_.window[2 * t.tileRows].ReinterpretCast<uint32_t>()),
          tables_(t, b_, axis_)
    {
    }

    __aicore__ inline void Run()
    {
        const Range share = CoreShare(t_.images * DivideUp<int32_t>(t_.outH, t_.tileRows));
        BandTile next = Fetch(share.begin);
        Prepare();
        for (int64_t index = share.begin; index < share.end; ++index) {
            const BandTile tile = next;
            if (index + 1 < share.end) {
                next = Fetch(index + 1);
            }
            tables_.Build(tile, sourceColumns_ * FLOAT_BYTES);
            Pick(tile);
            BlendByTable(b_, sourceColumns_, t_.tileRows);
            Emit(tile);
            Fence();
        }
    }

private:
    // Starts to load a tile's source rows.
    __aicore__ inline BandTile Fetch(int64_t index)
    {
        const int32_t perImage = DivideUp<int32_t>(t_.outH, t_.tileRows);
        const int32_t y = static_cast<int32_t>(index % perImage) * t_.tileRows;
        const int32_t rows = Smaller<int32_t>(t_.tileRows, t_.outH - y);
        const BandTile tile = {index / perImage, y, rows, axis_.At(y).lower, axis_.At(y + rows - 1).upper};
        const Bytes chunk = b_.Chunks().AllocTensor<uint8_t>();
        input_.CopyRun(chunk, (tile.image * t_.inH + tile.firstSource) * input_.RowBytes(),
                       SourceElements(tile) * ElementBytes(t_));
        b_.Chunks().EnQue(chunk);
        return tile;
    }

    __aicore__ inline int32_t SourceElements(const BandTile& tile) const
    {
        return (tile.lastSource - tile.firstSource + 1) * sourceColumns_;
    }

    __aicore__ inline void Prepare()
    {
        const Axis axisW = AxisW(t_);
        const int32_t channels = PixelPitch(t_);
        for (int32_t x = 0; x < t_.outW; ++x) {
            const Taps taps = axisW.At(x);
            for (int32_t c = 0; c < channels; ++c) {
                taps_[x * channels + c] = {(taps.lower * channels + c) * t_.tileRows,
                                           (taps.upper * channels + c) * t_.tileRows, taps.weight};
            }
        }
        tables_.Prepare(columns_ == 1 ? 1 : Lanes(t_));
        if (columns_ > 1) {
            NumberTransposed(b_, bandRows_, columns_, orderCount_);
            AscendC::Muls(b_.lower, b_.lower, static_cast<float>(BLOCK_BYTES), orderCount_);
            Fence();
            AscendC::Cast(order_.ReinterpretCast<int32_t>(), b_.lower, AscendC::RoundMode::CAST_RINT, orderCount_);
            Fence();
        }
    }

    // Lays the taps out a source column at a time.
    __aicore__ inline void Pick(const BandTile& tile)
    {
        Bytes chunk = b_.Chunks().DeQue<uint8_t>();
        Floats source = chunk.ReinterpretCast<float>();
        if (t_.dtype != KIND_FLOAT32) {
            source = b_.spare.ReinterpretCast<float>();
            Widen(t_, source, chunk, OneRun(SourceElements(tile)));
            Fence();
        }
        const bool border = tables_.MeetsBorder(tile);
        const Offsets& upperOffsets = border ? b_.upperOffsets : b_.lowerOffsets;
        const int32_t upperStart = border ? 0 : sourceColumns_;
        for (int32_t column = 0; column < sourceColumns_; ++column) {
            const int32_t at = column * t_.tileRows;
            AscendC::Gather(b_.lower[at], source, b_.lowerOffsets, column * FLOAT_BYTES, t_.tileRows);
            AscendC::Gather(b_.upper[at], source, upperOffsets, (upperStart + column) * FLOAT_BYTES, t_.tileRows);
        }
        b_.Chunks().FreeTensor(chunk);
    }

    __aicore__ inline void Emit(const BandTile& tile)
    {
        const int64_t row = tile.image * t_.outH + tile.y;
        Bytes out = b_.Tiles().AllocTensor<uint8_t>();
        if (columns_ == 1) {
            BlendColumns(out);
            output_.CopyRun(b_.Finished(out), row * ElementBytes(t_), tile.rows * ElementBytes(t_));
        } else {
            const Bytes columns = t_.dtype == KIND_FLOAT32 ? b_.upper.ReinterpretCast<uint8_t>() : b_.spare;
            const Bytes ordered = b_.lower.ReinterpretCast<uint8_t>();
            const Transposition shape = {bandRows_ * columns_, LanePitch(t_, bandRows_ * columns_), BLOCK_BYTES};
            BlendColumns(columns);
            Fence();
            GatherBlocks(ordered, columns, order_, shape.columns);
            Fence();
            ColumnsToLanes(t_, out, ordered, shape);
            output_.CopyRows(b_.Finished(out), shape.lanePitch, {row, row + tile.rows}, bandRows_);
        }
        b_.Tiles().FreeTensor(out);
    }

    // Blends along W and rounds.
    __aicore__ inline void BlendColumns(const Bytes& dst) const
    {
        const bool narrow = t_.dtype != KIND_FLOAT32;
        BlendByScalars(narrow ? b_.upper : dst.ReinterpretCast<float>(), {columns_, t_.tileRows, t_.tileRows}, b_.lower,
                       taps_);
        if (narrow) {
            Narrow(t_, dst, b_.upper, OneRun(columns_ * t_.tileRows));
        }
    }

    const Tiling& t_;
    Axis axis_;
    Input input_;
    Output output_;
    int32_t sourceColumns_;  // elements in a row
    int32_t columns_;
    int32_t bandRows_;
    int32_t orderCount_;
    Storage b_;
    Offsets order_;  // takes blocks from column order to row order
    BandTables tables_;
    Taps taps_[MAX_BAND_COLUMNS];
};

}  // namespace upsample::bilinear

#endif
