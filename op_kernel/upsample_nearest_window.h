// Which part of a source row a segment of an output row needs. Tiling uses it too, to price the loads.
#ifndef UPSAMPLE_NEAREST_WINDOW_H
#define UPSAMPLE_NEAREST_WINDOW_H

#include "upsample_nearest_index.h"

namespace UpsampleNearestOp {

// A stretch of an output row, and the stretch of the source row that it reads. All in bytes.
struct Window {
    int64_t outStart;
    int64_t inStart;
    uint32_t outBytes;
    uint32_t inBytes;
};

// If each segment of a folded period is one of its rows, they all have the same offsets.
NEAREST_INLINE bool SegmentsAreRows(const UpsampleNearestTilingData& tiling)
{
    return tiling.folded && tiling.segmentBytes == tiling.pixelBytes * tiling.pixels.axis.out;
}

NEAREST_INLINE Window SegmentWindow(const UpsampleNearestTilingData& tiling, int64_t segment)
{
    if (tiling.segments == 1) {
        return {0, 0, static_cast<uint32_t>(tiling.outRowBytes), static_cast<uint32_t>(tiling.inRowBytes)};
    }
    // A segment reads whole pixels or, where rows are folded, whole rows.
    const NearestAxis& w = tiling.pixels.axis;
    const NearestAxis& axis = tiling.folded ? tiling.foldedH : w;
    const int64_t outItem = tiling.pixelBytes * (tiling.folded ? w.out : 1);
    const int64_t inItem = tiling.pixelBytes * (tiling.folded ? w.in : 1);
    const int64_t start = segment * tiling.segmentBytes;
    const int64_t bytes = Smaller<int64_t>(tiling.segmentBytes, tiling.outRowBytes - start);
    const int32_t first = SourceIndex(axis, static_cast<int32_t>(start / outItem));
    const int32_t last = SourceIndex(axis, static_cast<int32_t>((start + bytes - 1) / outItem));
    return {start, first * inItem, static_cast<uint32_t>(bytes), static_cast<uint32_t>((last - first + 1) * inItem)};
}

}  // namespace UpsampleNearestOp

#endif
