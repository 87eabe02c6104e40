// The two blends. Both are (1 - w) * a + w * b, and a zero weight still multiplies, so NaN and Inf spread as they do
// in PyTorch.
#ifndef UPSAMPLE_BILINEAR2D_BLEND_H
#define UPSAMPLE_BILINEAR2D_BLEND_H

#include "axis.h"
#include "buffers.h"

namespace upsample::bilinear {

// Multiplies each row by the same weights, walking rows or columns, whichever takes fewer instructions.
__aicore__ inline void ScaleRows(const Floats& data, const Floats& weights, int32_t rows, int32_t pitch)
{
    const int32_t stride = pitch / BLOCK_FLOATS;
    if (stride > MAX_REPEATS || rows * REPEAT_FLOATS <= pitch) {
        for (int32_t at = 0; at < rows * pitch; at += pitch) {
            AscendC::Mul(data[at], data[at], weights, pitch);
        }
        return;
    }
    const AscendC::BinaryRepeatParams down(1, 1, 1, static_cast<uint8_t>(stride), static_cast<uint8_t>(stride), 0);
    for (int32_t at = 0; at < pitch; at += REPEAT_FLOATS) {
        AscendC::Mul(data[at], data[at], weights[at], static_cast<uint64_t>(REPEAT_FLOATS), static_cast<uint8_t>(rows),
                     down);
    }
}

// Blends the taps in b.lower and b.upper into b.lower, with a weight for each place in a row. Usually along W.
__aicore__ inline void BlendByTable(const Buffers& b, int32_t rows, int32_t pitch)
{
    Fence();
    ScaleRows(b.lower, b.lowerWeights, rows, pitch);
    ScaleRows(b.upper, b.upperWeights, rows, pitch);
    Fence();
    AscendC::Add(b.lower, b.lower, b.upper, rows * pitch);
    Fence();
}

struct Rows {
    int32_t count;
    int32_t length;
    int32_t pitch;
};

// Blends whole rows, each with one weight. Usually along H. The taps are offsets into `source`. All the Muls go first,
// so that the pipe drains once a tile and not once a row.
__aicore__ inline void BlendByScalars(const Floats& tile, const Rows& rows, const Floats& source, const Taps* taps)
{
    Fence();
    for (int32_t i = 0; i < rows.count; ++i) {
        AscendC::Muls(tile[i * rows.pitch], source[taps[i].lower], 1.0f - taps[i].weight, rows.length);
    }
    Fence();
    for (int32_t i = 0; i < rows.count; ++i) {
        AscendC::Axpy(tile[i * rows.pitch], source[taps[i].upper], taps[i].weight, rows.length);
    }
    Fence();
}

// 16-bit rows are blended into b.upper. At the window's pitch they meet fewer bank conflicts, which repays a Cast for
// each of them if they are long.
__aicore__ inline int32_t WidePitch(const Tiling& t, const Rows& rows)
{
    return rows.length >= 8 * REPEAT_FLOATS ? t.pitch : rows.pitch;
}

__aicore__ inline void BlendWide(const Tiling& t, const Buffers& b, const Rows& rows, const Taps* taps)
{
    BlendByScalars(b.upper, {rows.count, rows.length, WidePitch(t, rows)}, b.window, taps);
}

__aicore__ inline void NarrowBlended(const Tiling& t, const Buffers& b, const Rows& rows, const Bytes& dst)
{
    const Runs each = {rows.count, rows.length, WidePitch(t, rows), rows.pitch};
    Narrow(t, dst, b.upper, each.sourcePitch == each.pitch ? OneRun(rows.count * rows.pitch) : each);
}

}  // namespace upsample::bilinear

#endif
