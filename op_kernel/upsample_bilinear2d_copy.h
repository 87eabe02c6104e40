// Both sizes unchanged: the result is the input, bit for bit, and Inf does not turn into NaN.
#ifndef UPSAMPLE_BILINEAR2D_COPY_H
#define UPSAMPLE_BILINEAR2D_COPY_H

#include "upsample_bilinear2d_transfer.h"

namespace bilinear2d {

__aicore__ inline void CopyThrough(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
{
    const Input input(x, t, t.inH, t.inW);
    const Output output(y, t, t.outH, t.outW);
    const int64_t tileBytes = t.inputBlocks * kBlockBytes;
    AscendC::TQueBind<AscendC::TPosition::VECIN, AscendC::TPosition::VECOUT, 1> tiles;
    pipe.InitBuffer(tiles, 2, static_cast<uint32_t>(tileBytes));

    const int64_t total = t.images * t.inH * input.RowBytes();
    const Range lines = CoreShare(DivideUp<int64_t>(total, kLineBytes));
    const int64_t end = Least(lines.end * kLineBytes, total);
    for (int64_t at = lines.begin * kLineBytes; at < end; at += tileBytes) {
        const int32_t bytes = static_cast<int32_t>(Least(tileBytes, end - at));
        Bytes tile = tiles.AllocTensor<uint8_t>();
        input.CopyRun(tile, at, bytes);
        tiles.EnQue(tile);
        tile = tiles.DeQue<uint8_t>();
        output.CopyRun(tile, at, bytes);
        tiles.FreeTensor(tile);
    }
}

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_COPY_H
