// The kernel's UB: two queues, and the buffers that only the vector unit touches.
#ifndef UPSAMPLE_BILINEAR2D_BUFFERS_H
#define UPSAMPLE_BILINEAR2D_BUFFERS_H

#include "vector.h"

namespace upsample::bilinear {

struct Buffers {
    Floats window;  // the previous chunk's last row, if it is carried over, and then `lower`
    Floats lower;   // a chunk's lower taps, and then the chunk blended along W
    Floats upper;   // its upper taps, and then rows on their way into a tile
    Bytes spare;
    Bytes staged;  // a tile of image lanes, while it is still columns
    Floats lowerWeights;
    Floats upperWeights;
    Offsets lowerOffsets;
    Offsets upperOffsets;
    Floats ramp;  // 0, 1, ... 63
};

// Writes 0, 1, ... used - 1. The padding up to `count` repeats the last, so that offsets made from it are valid too.
__aicore__ inline void Number(const Floats& dst, const Buffers& b, int32_t used, int32_t count)
{
    for (int32_t at = 0; at < count; at += REPEAT_FLOATS) {
        AscendC::Adds(dst[at], b.ramp, static_cast<float>(at), Smaller(REPEAT_FLOATS, count - at));
    }
    Fence();
    AscendC::Mins(dst, dst, static_cast<float>(used - 1), count);
    Fence();
}

class Storage : public Buffers {
public:
    __aicore__ inline Storage(AscendC::TPipe& pipe, const Tiling& t, int32_t carriedFloats)
    {
        pipe.InitBuffer(window_, BufferBytes(t.ubEnds, WINDOW));
        pipe.InitBuffer(chunks_, QUEUE_BUFFERS, BufferBytes(t.ubEnds, CHUNKS) / QUEUE_BUFFERS);
        pipe.InitBuffer(between_, (t.ubEnds[TILES - 1] - t.ubEnds[CHUNKS]) * BLOCK_BYTES);
        pipe.InitBuffer(tiles_, QUEUE_BUFFERS, BufferBytes(t.ubEnds, TILES) / QUEUE_BUFFERS);
        window = window_.Get<float>();
        lower = window[carriedFloats];
        upper = Between<float>(t, UPPER);
        lowerWeights = Between<float>(t, LOWER_WEIGHTS);
        upperWeights = Between<float>(t, UPPER_WEIGHTS);
        ramp = Between<float>(t, RAMP);
        lowerOffsets = Between<uint32_t>(t, LOWER_OFFSETS);
        upperOffsets = Between<uint32_t>(t, UPPER_OFFSETS);
        spare = Between<uint8_t>(t, SPARE);
        staged = Between<uint8_t>(t, STAGED);
        WriteRamp(ramp);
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
    template <typename T>
    __aicore__ inline AscendC::LocalTensor<T> Between(const Tiling& t, Buffer buffer)
    {
        return between_.GetWithOffset<T>(BufferBytes(t.ubEnds, buffer) / sizeof(T),
                                         (t.ubEnds[buffer - 1] - t.ubEnds[CHUNKS]) * BLOCK_BYTES);
    }

    AscendC::TQue<AscendC::TPosition::VECIN, 2> chunks_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> tiles_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> window_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> between_;  // all that lies between the two queues
};

}  // namespace upsample::bilinear

#endif
