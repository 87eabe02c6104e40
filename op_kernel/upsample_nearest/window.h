// Which part of a source row a segment of an output row needs.
#ifndef UPSAMPLE_NEAREST_WINDOW_H
#define UPSAMPLE_NEAREST_WINDOW_H

#include "index.h"

namespace upsample::nearest {

// A stretch of an output row, and the stretch of the source row that it reads. All in bytes.
struct Window {
    int64_t outStart;
    int64_t inStart;
    uint32_t outBytes;
    uint32_t inBytes;
};

// SourceIndex, on an axis that starts again and again.
UPSAMPLE_INLINE int64_t SourceItem(const NearestAxis& axis, int64_t item)
{
    return item / axis.out * axis.in + SourceIndex(axis, static_cast<int32_t>(item % axis.out));
}

UPSAMPLE_INLINE Window SegmentWindow(const UpsampleNearestTilingData& tiling, int64_t segment)
{
    if (tiling.segments == 1) {
        return {0, 0, static_cast<uint32_t>(tiling.outRowBytes), static_cast<uint32_t>(tiling.inRowBytes)};
    }
    // A segment reads whole pixels or, where it may go back to the start of a source row, whole rows.
    const NearestAxis& w = tiling.pixels.axis;
    const bool byRows = tiling.foldedH.in > 1 || tiling.foldedH.out > 1;
    const NearestAxis& axis = byRows ? tiling.foldedH : w;
    const int64_t outItem = tiling.pixelBytes * (byRows ? w.out : 1);
    const int64_t inItem = tiling.pixelBytes * (byRows ? w.in : 1);
    const int64_t start = segment * tiling.segmentBytes;
    const int64_t bytes = Smaller<int64_t>(tiling.segmentBytes, tiling.outRowBytes - start);
    const int64_t first = SourceItem(axis, start / outItem);
    const int64_t last = SourceItem(axis, (start + bytes - 1) / outItem);
    return {start, first * inItem, static_cast<uint32_t>(bytes), static_cast<uint32_t>((last - first + 1) * inItem)};
}

}  // namespace upsample::nearest

#endif
