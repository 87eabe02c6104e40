// The offset table: for each unit of an output lane, where its source lies in the input lane.
#ifndef UPSAMPLE_NEAREST_TABLE_H
#define UPSAMPLE_NEAREST_TABLE_H

#include "../common/moves.h"
#include "window.h"

namespace upsample::nearest {

// Works in float32, which has the vector instructions for it. Apart from the index formula's own product, every value
// is a whole number below 2^24 or half way between two below 2^22, and so is exact.
class OffsetTable {
public:
    __aicore__ inline void Init(const UpsampleNearestTilingData& tiling, AscendC::TPipe& pipe)
    {
        pipe.InitBuffer(tableBuffer_, BufferBytes(tiling.ubEnds, TABLE));
        pipe.InitBuffer(rampBuffer_, BufferBytes(tiling.ubEnds, RAMP));
    }

    __aicore__ inline Offsets Entries() { return tableBuffer_.Get<uint32_t>(); }

    // Fills `entries` offsets that count `unitPitch` bytes for each source unit. Those past the window's end repeat a
    // valid one. `work` holds one more such array if a pixel has several units, and two more if rows are folded.
    __aicore__ inline void Build(const UpsampleNearestTilingData& tiling, const Window& window, uint32_t entries,
                                 uint32_t unitPitch, const Bytes& work)
    {
        count_ = static_cast<int32_t>(entries);
        const int32_t pixelUnits = static_cast<int32_t>(tiling.pixelBytes / tiling.unitBytes);
        const int64_t firstUnit = window.outStart / tiling.unitBytes;
        const int64_t firstPixel = firstUnit / pixelUnits;
        const int64_t firstSource = window.inStart / tiling.pixelBytes;
        const uint32_t arrayLength = BufferBytes(tiling.ubEnds, TABLE) / sizeof(float);
        const Floats spare = work.ReinterpretCast<float>();
        const Floats units = tableBuffer_.Get<float>();
        const Floats pixels = pixelUnits > 1 ? spare[tiling.folded ? 2 * arrayLength : 0] : units;

        const int32_t firstColumn = static_cast<int32_t>(firstPixel % tiling.pixels.axis.out);
        if (pixelUnits > 1) {
            Count(units, static_cast<int32_t>(firstUnit % pixelUnits));
            Divide(units, pixels, pixelUnits);
            Plus(pixels, firstColumn);
        } else {
            Count(pixels, firstColumn);
        }
        if (tiling.folded) {
            MapFolded(tiling, pixels, spare, spare[arrayLength], firstPixel, firstSource);
        } else {
            Map(pixels, tiling.pixels.axis);
            Plus(pixels, -firstSource);
        }
        if (pixelUnits > 1) {
            PlusTimes(units, pixels, pixelUnits);
        }
        if (entries * tiling.unitBytes > window.outBytes) {
            AtMost(units, static_cast<int32_t>(window.inBytes / tiling.unitBytes) - 1);
        }
        Times(units, static_cast<float>(static_cast<int32_t>(unitPitch)));
        AscendC::Cast(tableBuffer_.Get<int32_t>(), units, AscendC::RoundMode::CAST_FLOOR, count_);
        Fence();
    }

private:
    // `pixels` counts on from a column of row firstPixel / W, through later rows and periods.
    __aicore__ inline void MapFolded(const UpsampleNearestTilingData& tiling, const Floats& pixels, const Floats& rows,
                                     const Floats& periods, int64_t firstPixel, int64_t firstSource) const
    {
        const NearestAxis& w = tiling.pixels.axis;
        const NearestAxis& h = tiling.foldedH;
        const int64_t firstRow = firstPixel / w.out;
        Divide(pixels, rows, w.out);
        Map(pixels, w);
        Plus(rows, firstRow % h.out);
        if (h.in > 1) {
            Divide(rows, periods, h.out);
            Map(rows, h);
            PlusTimes(rows, periods, h.in);
        } else if (h.out > 1) {
            Quotient(rows, rows, h.out);
        }
        Plus(rows, firstRow / h.out * h.in - firstSource / w.in);
        PlusTimes(pixels, rows, w.in);
        Plus(pixels, -(firstSource % w.in));
    }

    // first, first + 1, ... by doubling: CreateVecIndex would take one dependent instruction for every repeat.
    __aicore__ inline void Count(const Floats& values, int32_t first)
    {
        const Floats ramp = rampBuffer_.Get<float>();
        if (!hasRamp_) {
            WriteRamp(ramp);
            hasRamp_ = true;
        }
        Fence();
        AscendC::Adds(values, ramp, static_cast<float>(first), Smaller(REPEAT_FLOATS, count_));
        Fence();
        for (int32_t done = REPEAT_FLOATS; done < count_; done *= 2) {
            AscendC::Adds(values[done], values, static_cast<float>(done), Smaller(done, count_ - done));
            Fence();
        }
    }

    // SourceIndex, for a whole array.
    __aicore__ inline void Map(const Floats& values, const NearestAxis& axis) const
    {
        if (axis.shift != 0.0f) {
            AscendC::Adds(values, values, axis.shift, count_);
            Fence();
        }
        Times(values, axis.step);
        AtMost(values, axis.in - 1);
        Floor(values);
    }

    // The added half keeps the rounded product clear of whole numbers.
    __aicore__ inline void Quotient(const Floats& values, const Floats& quotients, int32_t divisor) const
    {
        AscendC::Adds(quotients, values, 0.5f, count_);
        Fence();
        Times(quotients, 1.0f / static_cast<float>(divisor));
        Floor(quotients);
    }

    // Leaves the remainders in `values`.
    __aicore__ inline void Divide(const Floats& values, const Floats& quotients, int32_t divisor) const
    {
        Quotient(values, quotients, divisor);
        PlusTimes(values, quotients, -divisor);
    }

    __aicore__ inline void Plus(const Floats& values, int64_t term) const
    {
        if (term != 0) {
            AscendC::Adds(values, values, static_cast<float>(static_cast<int32_t>(term)), count_);
            Fence();
        }
    }

    __aicore__ inline void PlusTimes(const Floats& values, const Floats& terms, int32_t factor) const
    {
        AscendC::Axpy(values, terms, static_cast<float>(factor), count_);
        Fence();
    }

    __aicore__ inline void Times(const Floats& values, float factor) const
    {
        AscendC::Muls(values, values, factor, count_);
        Fence();
    }

    __aicore__ inline void AtMost(const Floats& values, int32_t limit) const
    {
        AscendC::Mins(values, values, static_cast<float>(limit), count_);
        Fence();
    }

    __aicore__ inline void Floor(const Floats& values) const
    {
        AscendC::Cast(values, values, AscendC::RoundMode::CAST_FLOOR, count_);
        Fence();
    }

    AscendC::TBuf<AscendC::TPosition::VECCALC> tableBuffer_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> rampBuffer_;
    int32_t count_ = 0;
    bool hasRamp_ = false;
};

// What an expander is given: `count` lanes, each to be rearranged by the same table. The barrier after its last
// instruction is the caller's.
struct Lanes {
    Bytes in;
    Bytes out;
    Bytes work;
    Offsets offsets;
    uint32_t count;
    uint32_t inPitch;
    uint32_t outPitch;
    uint32_t inBytes;
    uint32_t outBytes;
};

}  // namespace upsample::nearest

#endif
