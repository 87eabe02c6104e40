// Both sizes unchanged: the result is the input, bit for bit, and Inf does not turn into NaN.
#ifndef UPSAMPLE_BILINEAR2D_COPY_H
#define UPSAMPLE_BILINEAR2D_COPY_H

#include "transfer.h"

namespace upsample::bilinear {

__aicore__ inline void CopyThrough(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
{
    const Input input(x, t, t.inH, t.inW);
    const Output output(y, t, t.outH, t.outW);
    const int64_t tileBytes = BufferBytes(t.ubEnds, CHUNKS) / QUEUE_BUFFERS;
    AscendC::TQueBind<AscendC::TPosition::VECIN, AscendC::TPosition::VECOUT, 1> tiles;
    pipe.InitBuffer(tiles, QUEUE_BUFFERS, static_cast<uint32_t>(tileBytes));

    const int64_t total = t.images * t.inH * input.RowBytes();
    const Range lines = CoreShare(DivideUp<int64_t>(total, LINE_BYTES));
    const int64_t end = Smaller(lines.end * LINE_BYTES, total);
    for (int64_t at = lines.begin * LINE_BYTES; at < end; at += tileBytes) {
        const int32_t bytes = static_cast<int32_t>(Smaller(tileBytes, end - at));
        Bytes tile = tiles.AllocTensor<uint8_t>();
        input.CopyRun(tile, at, bytes);
        tiles.EnQue(tile);
        tile = tiles.DeQue<uint8_t>();
        output.CopyRun(tile, at, bytes);
        tiles.FreeTensor(tile);
    }
}

}  // namespace upsample::bilinear

#endif
