// A strip's tables along W: where each output's two taps lie in a source row, and their weights.
#ifndef UPSAMPLE_BILINEAR2D_COLUMNS_H
#define UPSAMPLE_BILINEAR2D_COLUMNS_H

#include "buffers.h"
#include "work.h"

namespace upsample::bilinear {

// What one table entry moves: an element or a block.
struct Units {
    int32_t perPixel;
    int32_t bytes;
    int32_t floats;  // that it fills in a row of the window: 1, or a whole block's elements
};

class ColumnTables {
public:
    __aicore__ inline ColumnTables(const Tiling& t, const Buffers& buffers, const Units& units)
        : b_(buffers),
          units_(units),
          count_(t.pitch / units.floats),
          pos_(buffers.window),
          within_(buffers.window[count_]),
          temp_(buffers.upper),
          lower_(buffers.lowerOffsets.ReinterpretCast<float>()),
          upper_(buffers.upperOffsets.ReinterpretCast<float>())
    {
    }

    // Overwrites the window and the upper taps.
    __aicore__ inline void Build(const Axis& axis, const Strip& strip) const
    {
        Number(pos_, b_, strip.output.width * units_.perPixel, count_);
        FindPixels(strip.output.x);
        axis.Positions(pos_, lower_, upper_, temp_, count_);
        FindTaps(axis);
        WriteWeights();
        WriteOffsets(strip.source.x);
    }

private:
    // Splits unit numbers into an output pixel and a unit within it.
    __aicore__ inline void FindPixels(int32_t firstPixel) const
    {
        if (units_.perPixel > 1) {
            AscendC::Adds(within_, pos_, 0.0f, count_);
            Quotients(pos_, pos_, temp_, units_.perPixel, count_);
            Fence();
            AscendC::Axpy(within_, pos_, static_cast<float>(-units_.perPixel), count_);
        } else {
            AscendC::Duplicate(within_, 0.0f, count_);
        }
        Fence();
        AscendC::Adds(pos_, pos_, static_cast<float>(firstPixel), count_);
        AscendC::Muls(within_, within_, static_cast<float>(units_.bytes), count_);
        Fence();
    }

    // Leaves the taps' pixels in lower_ and upper_, the upper weight in pos_ and the lower weight in temp_.
    __aicore__ inline void FindTaps(const Axis& axis) const
    {
        const float last = static_cast<float>(axis.Last());
        AscendC::Cast(lower_, pos_, AscendC::RoundMode::CAST_FLOOR, count_);
        Fence();
        AscendC::Mins(lower_, lower_, last, count_);
        Fence();
        AscendC::Sub(pos_, pos_, lower_, count_);
        AscendC::Adds(upper_, lower_, static_cast<float>(axis.Reach()), count_);
        Fence();
        AscendC::Mins(pos_, pos_, 1.0f, count_);
        AscendC::Mins(upper_, upper_, last, count_);
        AscendC::Duplicate(temp_, 1.0f, count_);
        Fence();
        AscendC::Sub(temp_, temp_, pos_, count_);
        Fence();
    }

    __aicore__ inline void WriteWeights() const
    {
        if (units_.floats == 1) {
            AscendC::DataCopy(b_.lowerWeights, temp_, count_);
            AscendC::DataCopy(b_.upperWeights, pos_, count_);
            return;
        }
        const uint16_t blocks = static_cast<uint16_t>(units_.floats / BLOCK_FLOATS);
        const AscendC::BrcbRepeatParams spread(blocks, blocks * REPEAT_BLOCKS);
        const uint8_t repeats = static_cast<uint8_t>(count_ / REPEAT_BLOCKS);
        for (int32_t at = 0; at < units_.floats; at += BLOCK_FLOATS) {
            AscendC::Brcb(b_.lowerWeights[at], temp_, repeats, spread);
            AscendC::Brcb(b_.upperWeights[at], pos_, repeats, spread);
        }
    }

    // Every value is a whole number below 2^24, so float32 is exact.
    __aicore__ inline void WriteOffsets(int32_t firstPixel) const
    {
        const float pixelBytes = static_cast<float>(units_.perPixel * units_.bytes);
        AscendC::Adds(lower_, lower_, static_cast<float>(-firstPixel), count_);
        AscendC::Adds(upper_, upper_, static_cast<float>(-firstPixel), count_);
        Fence();
        AscendC::DataCopy(temp_, within_, count_);
        Fence();
        AscendC::Axpy(within_, lower_, pixelBytes, count_);
        AscendC::Axpy(temp_, upper_, pixelBytes, count_);
        Fence();
        AscendC::Cast(lower_.ReinterpretCast<int32_t>(), within_, AscendC::RoundMode::CAST_RINT, count_);
        AscendC::Cast(upper_.ReinterpretCast<int32_t>(), temp_, AscendC::RoundMode::CAST_RINT, count_);
        Fence();
    }

    const Buffers& b_;
    Units units_;
    int32_t count_;
    Floats pos_;
    Floats within_;
    Floats temp_;
    Floats lower_;
    Floats upper_;
};

// Bytes from a chunk's first row to another, in the input buffer or in one lane of it.
__aicore__ inline int32_t RowOffset(const Tiling& t, int32_t row)
{
    const int32_t rowBytes = WholeRows(t) ? t.inW * PixelPitch(t) * ElementBytes(t) : 0;
    return row / t.runRows * t.runBlocks * BLOCK_BYTES + row % t.runRows * rowBytes;
}

// Extends one row of offsets to `rows` rows, so that one Gatherb serves them all. Transposing stretches distances by
// `stretch`. Doubling is valid because a run has one row, two, or all that the table covers.
__aicore__ inline void RepeatOffsets(const Tiling& t, const Buffers& b, int32_t rowUnits, int32_t rows, int32_t stretch)
{
    const AscendC::LocalTensor<int32_t> lower = b.lowerOffsets.ReinterpretCast<int32_t>();
    const AscendC::LocalTensor<int32_t> upper = b.upperOffsets.ReinterpretCast<int32_t>();
    for (int32_t done = 1; done < rows; done *= 2) {
        const int32_t count = Smaller(done, rows - done) * rowUnits;
        const int32_t distance = RowOffset(t, done) * stretch;
        AscendC::Adds(lower[done * rowUnits], lower, distance, count);
        AscendC::Adds(upper[done * rowUnits], upper, distance, count);
        Fence();
    }
}

}  // namespace upsample::bilinear

#endif
