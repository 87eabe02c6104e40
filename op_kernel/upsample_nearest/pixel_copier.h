// COMMON: pixels are loaded and then stored as often as they repeat, with no vector work. It takes any shape.
#ifndef UPSAMPLE_NEAREST_PIXEL_COPIER_H
#define UPSAMPLE_NEAREST_PIXEL_COPIER_H

#include "kernel_operator.h"
#include "copy.h"

namespace upsample::nearest {

class PixelCopier {
public:
    __aicore__ inline PixelCopier(const UpsampleNearestTilingData& tiling, AscendC::TPipe& pipe, GM_ADDR x, GM_ADDR y)
        : tiling_(tiling), source_(x, tiling.inBytes), sink_(y, tiling.outBytes)
    {
        pipe.InitBuffer(queue_, QUEUE_BUFFERS, BufferBytes(tiling.ubEnds, INPUT) / QUEUE_BUFFERS);
    }

    __aicore__ inline void Process()
    {
        const int64_t core = AscendC::GetBlockIdx();
        const Range rows = Share(tiling_.rows.shares, tiling_.rowGroups, core / tiling_.columnGroups);
        // Columns count through all pixels of the first segment, then of the second.
        const int64_t pixels = tiling_.pixels.shares;
        const Range columns = Share(tiling_.segments * pixels, tiling_.columnGroups, core % tiling_.columnGroups);
        for (int64_t segment = columns.begin / pixels; segment * pixels < columns.end; ++segment) {
            const int64_t begin = columns.begin - segment * pixels;
            CopySegment(segment, rows, {begin > 0 ? begin : 0, Smaller(columns.end - segment * pixels, pixels)});
        }
    }

private:
    __aicore__ inline void CopySegment(int64_t segment, Range rows, Range pixels)
    {
        const int64_t start = segment * tiling_.segmentBytes;
        const uint32_t bytes =
            static_cast<uint32_t>(Smaller<int64_t>(tiling_.segmentBytes, tiling_.pixelBytes - start));
        Walker walker;
        Batch row;
        walker.Start(tiling_.rows, rows, {1, ANY_REPEAT, false});
        while (!walker.Done()) {
            walker.Next(row);
            CopyRow(row, {start, tiling_.pixelBytes, bytes, tiling_.inPitch}, pixels);
        }
    }

    __aicore__ inline void CopyRow(const Batch& row, const Strip& strip, Range pixels)
    {
        Strip from = strip;
        from.start += row.sources[0].first * tiling_.inRowBytes;
        Walker walker;
        Batch batch;
        walker.Start(tiling_.pixels, pixels, {tiling_.tileRows, ANY_REPEAT, false});
        while (!walker.Done()) {
            walker.Next(batch);
            Bytes tile = queue_.AllocTensor<uint8_t>();
            LoadBatch(source_, tile, from, batch);
            queue_.EnQue(tile);
            tile = queue_.DeQue<uint8_t>();
            Strip to = strip;
            to.start += row.firstOut * tiling_.outRowBytes;
            for (uint32_t copy = 0; copy < row.repeats[0].repeat; ++copy) {
                StoreBatch(sink_, tile, to, batch);
                to.start += tiling_.outRowBytes;
            }
            queue_.FreeTensor(tile);
        }
    }

    const UpsampleNearestTilingData& tiling_;
    Source source_;
    Sink sink_;
    AscendC::TQueBind<AscendC::TPosition::VECIN, AscendC::TPosition::VECOUT, 1> queue_;
};

}  // namespace upsample::nearest

#endif
