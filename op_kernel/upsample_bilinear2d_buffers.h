// The kernel's UB: two queues, and the buffers that only the vector unit touches.
#ifndef UPSAMPLE_BILINEAR2D_BUFFERS_H
#define UPSAMPLE_BILINEAR2D_BUFFERS_H

#include "upsample_bilinear2d_vector.h"

namespace bilinear2d {

struct Buffers {
    Floats window;  // the previous chunk's last row, if it is carried over, and then `lower`
    Floats lower;   // a chunk's lower taps, and then the chunk blended along W
    Floats upper;   // its upper taps, and then a tile on its way out
    Bytes spare;
    Floats lowerWeights;
    Floats upperWeights;
    Offsets lowerOffsets;
    Offsets upperOffsets;
    Floats ramp;  // 0, 1, ... 63
};

// Writes 0, 1, ... used - 1. The padding up to `count` repeats the last, so that offsets made from it are valid too.
__aicore__ inline void Number(const Floats& dst, const Buffers& b, int32_t used, int32_t count)
{
    for (int32_t at = 0; at < count; at += kRepeatFloats) {
        AscendC::Adds(dst[at], b.ramp, static_cast<float>(at), Least(kRepeatFloats, count - at));
    }
    Fence();
    AscendC::Mins(dst, dst, static_cast<float>(used - 1), count);
    Fence();
}

class Storage : public Buffers {
public:
    // The host sized the buffers so that, in this order, the operands of one instruction use different banks.
    __aicore__ inline Storage(AscendC::TPipe& pipe, const Tiling& t, int32_t carriedFloats)
    {
        window = Reserve(pipe, window_, t.windowBlocks);
        lower = window[carriedFloats];
        pipe.InitBuffer(chunks_, 2, t.inputBlocks * kBlockBytes);
        upper = Reserve(pipe, upper_, t.upperBlocks);
        lowerWeights = Reserve(pipe, weights_, 2 * t.weightBlocks);
        upperWeights = lowerWeights[t.weightBlocks * kBlockFloats];
        ramp = Reserve(pipe, offsets_, kRepeatBlocks + 2 * t.offsetBlocks);
        lowerOffsets = ramp[kRepeatFloats].ReinterpretCast<uint32_t>();
        upperOffsets = lowerOffsets[t.offsetBlocks * kBlockFloats];
        spare = Reserve(pipe, spare_, t.spareBlocks).ReinterpretCast<uint8_t>();
        pipe.InitBuffer(tiles_, 2, t.outputBlocks * kBlockBytes);
        AscendC::CreateVecIndex(ramp, 0.0f, kRepeatFloats);
    }

    __aicore__ inline AscendC::TQue<AscendC::TPosition::VECIN, 2>& Chunks() { return chunks_; }

    __aicore__ inline AscendC::TQue<AscendC::TPosition::VECOUT, 1>& Tiles() { return tiles_; }

    // Hands a tile from the vector pipe to the store pipe.
    __aicore__ inline Bytes Finished(const Bytes& tile)
    {
        tiles_.EnQue(tile);
        return tiles_.DeQue<uint8_t>();
    }

private:
    using Scratch = AscendC::TBuf<AscendC::TPosition::VECCALC>;

    static __aicore__ inline Floats Reserve(AscendC::TPipe& pipe, Scratch& buffer, int32_t blocks)
    {
        pipe.InitBuffer(buffer, blocks * kBlockBytes);
        return buffer.Get<float>();
    }

    AscendC::TQue<AscendC::TPosition::VECIN, 2> chunks_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> tiles_;
    Scratch window_;
    Scratch upper_;
    Scratch weights_;
    Scratch offsets_;
    Scratch spare_;
};

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_BUFFERS_H
