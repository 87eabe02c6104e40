// A tile's tables along H, for the strategy that cuts tiles into bands: where each output row's taps lie, and their
// weights. They are built for every tile, so all that tiles have in common is worked out once.
#ifndef UPSAMPLE_BILINEAR2D_BAND_TABLES_H
#define UPSAMPLE_BILINEAR2D_BAND_TABLES_H

#include "axis.h"
#include "buffers.h"

namespace upsample::bilinear {

// Consecutive output rows of one image, and the source rows that their taps fall on.
struct BandTile {
    int64_t image;
    int32_t y;
    int32_t rows;
    int32_t firstSource;
    int32_t lastSource;
};

// Entry r * columns + c of b.lower becomes c * rows + r. Overwrites b.upper.
__aicore__ inline void NumberTransposed(const Buffers& b, int32_t rows, int32_t columns, int32_t count)
{
    const Floats& dst = b.lower;
    const Floats& temp = b.upper;
    Number(dst, b, rows * columns, count);
    Quotients(temp, dst, temp, columns, count);
    AscendC::Muls(dst, dst, static_cast<float>(rows), count);
    Fence();
    AscendC::Axpy(dst, temp, static_cast<float>(1 - rows * columns), count);
    Fence();
}

class BandTables {
public:
    // Keeps two floats for each row of a tile at the start of the window.
    __aicore__ inline BandTables(const Tiling& t, const Buffers& b, const Axis& axis)
        : b_(b), axis_(axis), count_(t.tileRows), coarse_(b.window), fine_(b.window[count_])
    {
    }

    // Neighbouring entries are the same row of neighbouring bands.
    __aicore__ inline void Prepare(int32_t bands) const
    {
        Fence();
        NumberTransposed(b_, count_ / bands, bands, count_);
        axis_.SplitDistances(coarse_, fine_, b_.lower, b_.upper, count_);
    }

    // Whether some tap has to be clamped, to the image or to the rows that were loaded.
    __aicore__ inline bool MeetsBorder(const BandTile& tile) const
    {
        return tile.firstSource == 0 || tile.lastSource == axis_.Last() || tile.rows < count_;
    }

    // Offsets count from the tile's first source row. Away from a border the upper taps need no table, because each
    // lies one row after its lower tap. Overwrites the taps.
    __aicore__ inline void Build(const BandTile& tile, int32_t rowBytes) const
    {
        const bool border = MeetsBorder(tile);
        const Floats& pos = b_.upperWeights;
        const Floats& row = b_.upper;
        const Floats& offset = b_.lower;
        const Split start = axis_.SplitPosition(tile.y);
        AscendC::Adds(pos, coarse_, start.coarse, count_);
        AscendC::Adds(b_.lowerWeights, fine_, start.fine, count_);
        Fence();
        AscendC::Add(pos, pos, b_.lowerWeights, count_);
        Fence();
        if (border) {
            AscendC::Maxs(pos, pos, 0.0f, count_);
            Fence();
        }
        AscendC::Cast(row, pos, AscendC::RoundMode::CAST_FLOOR, count_);
        Fence();
        if (border) {
            AscendC::Mins(row, row, static_cast<float>(tile.lastSource), count_);
            Fence();
        }
        AscendC::Sub(b_.upperWeights, pos, row, count_);
        AscendC::Adds(offset, row, static_cast<float>(-tile.firstSource), count_);
        Fence();
        if (border) {
            AscendC::Mins(b_.upperWeights, b_.upperWeights, 1.0f, count_);
            Fence();
        }
        AscendC::Muls(b_.lowerWeights, b_.upperWeights, -1.0f, count_);
        AscendC::Muls(offset, offset, static_cast<float>(rowBytes), count_);
        Fence();
        AscendC::Adds(b_.lowerWeights, b_.lowerWeights, 1.0f, count_);
        AscendC::Cast(b_.lowerOffsets.ReinterpretCast<int32_t>(), offset, AscendC::RoundMode::CAST_RINT, count_);
        Fence();
        if (border) {
            WriteUpperOffsets(rowBytes, (tile.lastSource - tile.firstSource) * rowBytes);
        }
    }

private:
    __aicore__ inline void WriteUpperOffsets(int32_t rowBytes, int32_t lastOffset) const
    {
        const AscendC::LocalTensor<int32_t> upper = b_.upperOffsets.ReinterpretCast<int32_t>();
        AscendC::Adds(upper, b_.lowerOffsets.ReinterpretCast<int32_t>(), rowBytes, count_);
        Fence();
        AscendC::Mins(upper, upper, lastOffset, count_);
        Fence();
    }

    const Buffers& b_;
    const Axis& axis_;
    int32_t count_;
    Floats coarse_;
    Floats fine_;
};

}  // namespace upsample::bilinear

#endif
