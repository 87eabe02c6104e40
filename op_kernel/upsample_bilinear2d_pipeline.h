// The loop that every strategy shares: load a chunk, blend it along W, blend tiles along H, store them.
//
// A strategy supplies Prepare, which builds a strip's tables, and Pick, which lays a chunk's taps out as float32 rows.
// Blends are (1 - w) * a + w * b, and a zero weight still multiplies, so NaN and Inf spread as they do in PyTorch.
#ifndef UPSAMPLE_BILINEAR2D_PIPELINE_H
#define UPSAMPLE_BILINEAR2D_PIPELINE_H

#include "upsample_bilinear2d_source.h"

namespace bilinear2d {

template <typename Strategy>
class Pipeline {
public:
    __aicore__ inline Pipeline(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
        : t_(t),
          images_(Strategy::kImageLanes ? DivideUp<int64_t>(t.images, ImageLanes(t)) : t.images),
          axisW_(t.inW, t.outW, t.mantissaW, t.shiftW, t.alignCorners != 0),
          source_(x, t, Strategy::kImageLanes ? images_ : 0),
          output_(y, t, t.outH, t.outW)
    {
        Allocate(pipe);
    }

    __aicore__ inline void Run()
    {
        const int64_t rows = images_ * t_.outH;
        const int64_t strips = StripCount(t_);
        const bool split = t_.splitStrips != 0;
        const Range share = CoreShare(split ? strips * rows : rows);
        const int64_t end = split ? DivideUp(share.end, rows) : strips;
        for (int64_t index = split ? share.begin / rows : 0; index < end; ++index) {
            const int64_t before = split ? index * rows : 0;
            RunStrip(StripAt(t_, axisW_, index),
                     {share.begin - Least(share.begin, before), Least(share.end - before, rows)});
        }
    }

private:
    using Scratch = AscendC::TBuf<AscendC::TPosition::VECCALC>;

    static __aicore__ inline Floats Reserve(AscendC::TPipe& pipe, Scratch& buffer, int32_t blocks)
    {
        pipe.InitBuffer(buffer, blocks * kBlockBytes);
        return buffer.Get<float>();
    }

    // The host sized the buffers so that, in this order, the operands of one instruction use different banks.
    __aicore__ inline void Allocate(AscendC::TPipe& pipe)
    {
        b_.carried = Reserve(pipe, window_, t_.windowBlocks);
        b_.lower = b_.carried[t_.pitch];
        pipe.InitBuffer(chunks_, 2, t_.inputBlocks * kBlockBytes);
        b_.upper = Reserve(pipe, upper_, t_.upperBlocks);
        b_.lowerWeights = Reserve(pipe, weights_, 2 * t_.weightBlocks);
        b_.upperWeights = b_.lowerWeights[t_.weightBlocks * kBlockFloats];
        b_.ramp = Reserve(pipe, offsets_, kRepeatBlocks + 2 * t_.offsetBlocks);
        b_.lowerOffsets = b_.ramp[kRepeatFloats].ReinterpretCast<uint32_t>();
        b_.upperOffsets = b_.lowerOffsets[t_.offsetBlocks * kBlockFloats];
        b_.spare = Reserve(pipe, spare_, t_.spareBlocks).template ReinterpretCast<uint8_t>();
        pipe.InitBuffer(tiles_, 2, t_.outputBlocks * kBlockBytes);
        AscendC::CreateVecIndex(b_.ramp, 0.0f, kRepeatFloats);
    }

    __aicore__ inline void RunStrip(const Strip& strip, const Range& rows)
    {
        const Range slots = source_.Slots(rows);
        Fetch(strip, slots.begin, slots.end);
        Fence();
        Strategy::Prepare(t_, b_, axisW_, strip);
        RowCursor cursor(t_, rows.begin);
        for (int64_t slot = slots.begin; slot < slots.end; slot += t_.chunkRows) {
            const Range chunk = {slot, Least(slot + t_.chunkRows, slots.end)};
            const bool more = chunk.end < slots.end;
            if (more) {
                Fetch(strip, chunk.end, slots.end);
            }
            BlendAlongW(static_cast<int32_t>(chunk.end - chunk.begin));
            while (PlanTile(cursor, rows.end, chunk)) {
                EmitTile(strip.output, cursor.row - tileRows_);
            }
            if (more && t_.rowPairs == 0) {
                AscendC::DataCopy(b_.carried, b_.carried[t_.chunkRows * t_.pitch], t_.pitch);
            }
            Fence();
        }
    }

    __aicore__ inline void Fetch(const Strip& strip, int64_t slot, int64_t end)
    {
        const Bytes chunk = chunks_.template AllocTensor<uint8_t>();
        source_.Load(chunk, strip.source, slot, static_cast<int32_t>(Least<int64_t>(t_.chunkRows, end - slot)));
        chunks_.EnQue(chunk);
    }

    __aicore__ inline void BlendAlongW(int32_t rows)
    {
        Bytes chunk = chunks_.template DeQue<uint8_t>();
        Strategy::Pick(t_, b_, chunk, rows);
        chunks_.FreeTensor(chunk);
        Fence();
        ScaleRows(b_.lower, b_.lowerWeights, rows, t_.pitch);
        ScaleRows(b_.upper, b_.upperWeights, rows, t_.pitch);
        Fence();
        AscendC::Add(b_.lower, b_.lower, b_.upper, rows * t_.pitch);
        Fence();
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

    // All the Muls go first, so that the vector pipe drains once a tile and not once a row.
    __aicore__ inline void BlendAlongH(const Floats& tile, int32_t length) const
    {
        Fence();
        for (int32_t i = 0; i < tileRows_; ++i) {
            AscendC::Muls(tile[i * length], b_.carried[taps_[i].lower], 1.0f - taps_[i].weight, length);
        }
        Fence();
        for (int32_t i = 0; i < tileRows_; ++i) {
            AscendC::Axpy(tile[i * length], b_.carried[taps_[i].upper], taps_[i].weight, length);
        }
        Fence();
    }

    __aicore__ inline void EmitTile(const Span& span, int64_t row)
    {
        const int32_t elements = span.width * PixelPitch(t_);
        if constexpr (Strategy::kImageLanes) {
            BlendAlongH(b_.upper, elements * ImageLanes(t_));
            Bytes tile = tiles_.template AllocTensor<uint8_t>();
            const int32_t lanePitch = Strategy::Unpack(t_, b_, tile, tileRows_);
            output_.CopyLanes(Finished(tile), lanePitch, row, tileRows_, images_ * t_.outH);
            tiles_.FreeTensor(tile);
        } else {
            const int32_t length = DivideUp(elements, Lanes(t_)) * Lanes(t_);
            Bytes tile = BlendAndRound(length);
            output_.CopySpan(Finished(tile), length * ElementBytes(t_), row, tileRows_, span, t_.slice);
            tiles_.FreeTensor(tile);
        }
    }

    __aicore__ inline Bytes BlendAndRound(int32_t length)
    {
        if (t_.dtype == kFloat32) {
            const Bytes tile = tiles_.template AllocTensor<uint8_t>();
            BlendAlongH(tile.ReinterpretCast<float>(), length);
            return tile;
        }
        BlendAlongH(b_.upper, length);  // before the tile is asked for: it may still be on its way out
        const Bytes tile = tiles_.template AllocTensor<uint8_t>();
        Narrow(t_, tile, b_.upper, tileRows_ * length);
        return tile;
    }

    __aicore__ inline Bytes Finished(const Bytes& tile)
    {
        tiles_.EnQue(tile);
        return tiles_.template DeQue<uint8_t>();
    }

    const Tiling& t_;
    int64_t images_;  // of one lane, where images lie side by side
    Axis axisW_;
    Source source_;
    Output output_;
    AscendC::TQue<AscendC::TPosition::VECIN, 2> chunks_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> tiles_;
    Scratch window_;
    Scratch upper_;
    Scratch weights_;
    Scratch offsets_;
    Scratch spare_;
    Buffers b_;
    int32_t tileRows_ = 0;
    Taps taps_[kMaxTileRows];
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_PIPELINE_H
