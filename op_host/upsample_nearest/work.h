// Counts the work that a plan gives its busiest core.
#ifndef UPSAMPLE_HOST_NEAREST_WORK_H
#define UPSAMPLE_HOST_NEAREST_WORK_H

#include "../common/estimate.h"
#include "layout.h"

namespace upsample::nearest {

// One core's part of a walk.
struct Walked {
    Walked(const NearestWalk& walk, int64_t shares) : items(Real(shares)), repeat(walk.repeat), even(walk.stride > 0)
    {
        const NearestAxis& axis = walk.axis;
        if (!even) {
            const int32_t reached = SourceIndex(axis, axis.out - 1) - SourceIndex(axis, 0) + 1;
            repeat = Real(axis.out) / std::min(reached, axis.out);
            items = std::ceil(items / repeat);
        }
        adjacent = even ? walk.stride == 1 : axis.step <= 1.0f;
    }

    // The scalar work of finding `count` items, and of the copies that move them.
    void Step(Work& work, double count) const
    {
        const double runs = even ? 1 : 1 + count * 2 * std::fabs(repeat - std::round(repeat));
        const double copies = runs * repeat + (even || adjacent ? 1 : count / 2);
        work.Run(25 + (even ? 0 : 5 * count) + 4 * copies, 10 + copies);
    }

    double items;  // distinct source items
    double repeat;
    bool even;
    bool adjacent;
};

inline void Expand(Work& work, const Expander& expander, const Data& data, double lanes, int64_t laneInBytes)
{
    using namespace cycle_costs;
    const double units = Real(RoundUp(LaneOutBytes(data), BLOCK_BYTES) / data.unitBytes);
    if (expander.kind == Expander::TRANSPOSED) {
        const double groups = std::ceil(lanes / TRANSPOSE_SIDE);
        const double passes = std::ceil(lanes * data.unitBytes / BLOCK_BYTES);
        const double picks = std::ceil(units / data.pickedBlocks);
        work.Transpose(groups * Real(laneInBytes) / data.unitBytes / TRANSPOSE_SIDE, data.laneInPitch);
        work.Transpose(groups * units / TRANSPOSE_SIDE, data.laneOutPitch);
        work.vector += passes * units / REPEAT_BLOCKS * GATHERB_REPEAT;
        work.Wait(passes * (1 + 3 * picks));
        work.Run(groups * (1 + picks) * 8 / data.unitBytes, passes * 6 * picks);
        return;
    }
    if (expander.kind == Expander::BLOCKS) {
        work.vector += lanes * (GATHERB_FIXED + std::ceil(units / REPEAT_BLOCKS) * GATHERB_REPEAT);
    } else {
        work.vector += lanes * (GATHER32_FIXED + std::ceil(units / REPEAT_FLOATS) * GATHER32_REPEAT);
    }
    if (data.unitBytes == 1) {
        work.vector += lanes * (data.laneInPitch + data.laneOutPitch) * 2 / REPEAT_BYTES * PLAIN_REPEAT;
    }
    work.Wait(data.unitBytes == 1 ? 3 : 1);
    work.Run(2 * lanes, lanes);
}

inline Work Table(const Data& data)
{
    const double steps = 12 + (data.pixelBytes > data.unitBytes ? 6 : 0) + (data.folded ? 8 : 0);
    Work work;
    work.vector = steps * Real(LaneOutBytes(data) / data.unitBytes) / REPEAT_FLOATS * cycle_costs::PLAIN_REPEAT;
    work.Wait(steps);
    work.Run(2 * steps, 2 * steps);
    return work;
}

inline double ScoreRows(const Expander& expander, const Data& data)
{
    const Walked walk(data.rows, DivideUp(data.rows.shares, data.rowGroups));
    const double tiles = std::ceil(walk.items / data.tileRows);
    const double rows = walk.items / tiles;
    const bool whole = data.segments == 1;
    const int64_t inBytes = whole ? data.inRowBytes : MaxWindowBytes(data);
    Work tile;
    const bool oneLoad = whole && walk.adjacent && data.inPitch == inBytes;
    tile.Load(oneLoad ? 1 : rows, oneLoad ? std::llround(rows) * inBytes : inBytes, whole ? inBytes : data.pixelBytes);
    const double outRows = rows * walk.repeat;
    const bool oneStore = whole && walk.repeat == 1 && data.outPitch == data.outRowBytes;
    const double burstRows = data.packRows > 0 ? std::min<double>(data.packRows, outRows) : oneStore ? rows : 1;
    tile.Store(outRows / std::round(burstRows), std::llround(burstRows) * data.segmentBytes,
               data.outRowBytes | data.segmentBytes);
    if (data.packRows > 0) {
        tile.vector += outRows * data.segmentBytes / REPEAT_BYTES * cycle_costs::PLAIN_REPEAT;
    }
    walk.Step(tile, rows);
    Expand(tile, expander, data, std::ceil(rows * data.outPitch / data.laneOutPitch),
           data.streamed ? data.laneInPitch : inBytes);
    const double passes = Real(DivideUp(data.segments, data.columnGroups));
    const Work table = Table(data);
    return Score(Work().Add(tile, tiles * passes).Add(table, passes), Work(tile).Add(table, 1),
                 data.rowGroups * data.columnGroups);
}

inline double ScorePixels(const Data& data)
{
    const Walked rows(data.rows, DivideUp(data.rows.shares, data.rowGroups));
    const int64_t columns = DivideUp(data.segments * data.pixels.shares, data.columnGroups);
    const int64_t shares = std::min(columns, data.pixels.shares);
    const Walked walk(data.pixels, shares);
    const double tiles = std::ceil(walk.items / data.tileRows);
    const double pixels = walk.items / tiles;
    const int64_t offsets = data.pixelBytes | data.segmentBytes;
    const bool touch = data.inPitch == data.pixelBytes;
    const int64_t loadPixels = touch && walk.adjacent ? std::llround(pixels) : 1;
    const int64_t storePixels = touch && walk.repeat == 1 ? std::llround(pixels) : 1;
    Work row;
    row.Store(pixels * walk.repeat / Real(storePixels), storePixels * data.segmentBytes, offsets);
    walk.Step(row, pixels);
    Work tile;
    tile.Load(pixels / Real(loadPixels), loadPixels * data.segmentBytes, offsets);
    tile.Add(row, rows.repeat);
    // A buffer is loaded and stored in turn, so the latency of a load shows.
    tile.vector = cycle_costs::LOAD_LATENCY_COLD;
    return Score(Work().Add(tile, tiles * rows.items * Real(columns) / Real(shares)), tile,
                 data.rowGroups * data.columnGroups);
}

}  // namespace upsample::nearest

#endif
