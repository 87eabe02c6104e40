// How the output is cut into strips and rows, and which of them a core takes.
#ifndef UPSAMPLE_BILINEAR2D_WORK_H
#define UPSAMPLE_BILINEAR2D_WORK_H

#include "axis.h"

namespace upsample::bilinear {

// A span of pixels in a row, and a span of channels in each.
struct Span {
    int32_t x;
    int32_t width;
    int64_t channel;
    int32_t channels;
    int64_t origin;  // the pixel of the tensor from which rows are counted
};

struct Strip {
    Span output;
    Span source;  // the pixels that the output's taps fall on
};

__aicore__ inline Strip StripAt(const Tiling& t, const Axis& axisW, int64_t index)
{
    const int64_t slices = SliceCount(t);
    const int32_t x = static_cast<int32_t>(index / slices) * t.stripWidth;
    const int32_t width = Smaller<int32_t>(t.stripWidth, t.outW - x);
    const int64_t channel = index % slices * t.slice;
    const int32_t channels = static_cast<int32_t>(Smaller<int64_t>(PixelPitch(t), t.channels - channel));
    const int32_t first = WholeRows(t) ? 0 : axisW.At(x).lower;
    const int32_t last = WholeRows(t) ? axisW.Last() : axisW.At(x + width - 1).upper;
    return {{x, width, channel, channels, 0}, {first, last - first + 1, channel, channels, 0}};
}

// The host found that the taps repeat from strip to strip, and that the height is unchanged. So the strips of a row
// share one set of tables, as if they were the rows of one strip. Those that meet a border are run alone.
template <typename Worker>
__aicore__ inline void RunFolded(Worker& worker, const Tiling& t, const Axis& axisW)
{
    const int64_t strips = StripCount(t);
    const int64_t innerEnd = Smaller(axisW.Last() / t.foldStep, t.outW / t.stripWidth);
    const Range share = CoreShare(OutputRows(t) * strips);
    for (int64_t item = share.begin; item < share.end;) {
        const int64_t row = item / strips;
        const int64_t index = item % strips;
        const int64_t count = index > 0 && index < innerEnd ? Smaller(innerEnd - index, share.end - item) : 1;
        Strip strip = StripAt(t, axisW, index);
        strip.source.origin = row * t.inW;
        strip.output.origin = row * t.outW;
        worker.RunStrip(axisW, strip, {0, count});
        item += count;
    }
}

// Runs this core's rows of each strip that it has a part in.
template <typename Worker>
__aicore__ inline void RunStrips(GM_ADDR x, GM_ADDR y, const Tiling& t, AscendC::TPipe& pipe)
{
    Worker worker(x, y, t, pipe);
    const Axis axisW = AxisW(t);
    if (Folded(t)) {
        RunFolded(worker, t, axisW);
        return;
    }
    const int64_t rows = OutputRows(t);
    const int64_t strips = StripCount(t);
    const bool split = t.splitStrips != 0;
    const Range share = CoreShare(split ? strips * rows : rows);
    const int64_t end = split ? DivideUp(share.end, rows) : strips;
    for (int64_t index = split ? share.begin / rows : 0; index < end; ++index) {
        const int64_t before = split ? index * rows : 0;
        worker.RunStrip(axisW, StripAt(t, axisW, index),
                        {share.begin - Smaller(share.begin, before), Smaller(share.end - before, rows)});
    }
}

// Walks the output rows of consecutive images without dividing.
struct RowCursor {
    __aicore__ inline RowCursor(const Tiling& t, int64_t start)
        : row(start), imageTop(start / t.outH * t.inH), y(static_cast<int32_t>(start % t.outH))
    {
    }

    // By one row or by none, without a branch.
    __aicore__ inline void Advance(const Tiling& t, int32_t rows = 1)
    {
        const int32_t wraps = y + rows == t.outH;
        row += rows;
        y += rows - wraps * t.outH;
        imageTop += wraps * t.inH;
    }

    int64_t row;       // among the output rows of all images
    int64_t imageTop;  // its image's first row, among the source rows of all images
    int32_t y;
};

}  // namespace upsample::bilinear

#endif
