// The UB that a tile needs.
#ifndef UPSAMPLE_HOST_NEAREST_LAYOUT_H
#define UPSAMPLE_HOST_NEAREST_LAYOUT_H

#include "../../op_kernel/upsample_nearest/index.h"
#include "../common/planning.h"

namespace upsample::nearest {

using Data = UpsampleNearestTilingData;

// How lanes are rearranged. One pass takes `lanes` of them.
struct Expander {
    enum { GATHER, BLOCKS, TRANSPOSED } kind;
    int64_t unitBytes;
    int64_t lanes;
};

inline int64_t LaneOutBytes(const Data& data) { return data.streamed ? data.laneOutPitch : data.segmentBytes; }

inline int64_t LaneCount(const Data& data, int64_t rows) { return DivideUp(rows * data.outPitch, data.laneOutPitch); }

// The most source items that `further` + 1 neighbouring output items read. With `wraps`, the axis starts again.
inline int64_t Reach(const NearestAxis& axis, int64_t further, bool wraps)
{
    // The formula rounds its product at both ends and, past 2^23, its sum as well.
    constexpr int32_t HALVES_END = 1 << 23;
    const int64_t seams = wraps ? DivideUp(further, axis.out) : 0;
    const int64_t jump = axis.in - SourceIndex(axis, axis.out - 1) + SourceIndex(axis, 0);
    const double slack = (axis.out > HALVES_END ? axis.step : 0) + static_cast<double>(axis.in) / HALVES_END;
    const double steps = further == 0 ? 0 : std::ceil(further * double{axis.step} + (seams + 1) * slack);
    return static_cast<int64_t>(std::min<double>(steps + 1 + seams * (jump + 1), (seams + 1) * axis.in));
}

// No segment reads more of a source row than this.
inline int64_t MaxWindowBytes(const Data& data)
{
    if (data.segments == 1) {
        return data.inRowBytes;
    }
    const NearestAxis& w = data.pixels.axis;
    const bool byRows = data.foldedH.in > 1 || data.foldedH.out > 1;
    const NearestAxis& axis = byRows ? data.foldedH : w;
    const int64_t outItem = data.pixelBytes * (byRows ? w.out : 1);
    const int64_t bytes = data.segmentBytes;
    const int64_t further = bytes % outItem == 0 ? bytes / outItem - 1 : DivideUp(bytes - 1, outItem);
    return Reach(axis, further, data.outRowBytes > axis.out * outItem) * data.pixelBytes * (byRows ? w.in : 1);
}

// Sizes the buffers of a tile whose shape is set. False if they exceed UB, or an instruction its repeat count.
inline bool LayOut(const Expander& expander, Data& data, int64_t laneInBytes, int64_t ubBytes)
{
    constexpr int64_t MAX_PICKED_BLOCKS = 768;
    const bool transposed = expander.kind == Expander::TRANSPOSED;
    const int64_t lanes = RoundUp(LaneCount(data, data.tileRows), transposed ? TRANSPOSE_SIDE : 1);
    const int64_t in = RoundUp(lanes * data.laneInPitch, BLOCK_BYTES);
    const int64_t spill = expander.kind == Expander::BLOCKS ? REPEAT_BYTES - BLOCK_BYTES : 0;
    const int64_t expanded = lanes * data.laneOutPitch + spill;
    const int64_t entries = RoundUp(LaneOutBytes(data), BLOCK_BYTES) / data.unitBytes;

    UbLayout<BUFFER_COUNT> ub{};
    // An odd number of repeats, so that the table builder's arrays start in different bank groups.
    ub[TABLE] = (DivideUp(entries, REPEAT_FLOATS) | 1) * REPEAT_BYTES;
    ub[WORK] = std::max<int64_t>(BLOCK_BYTES, ub[TABLE] * ((data.pixelBytes > data.unitBytes) + 2 * data.folded));
    if (transposed) {
        const int64_t picked = RoundUp(DivideUp(entries, DivideUp(entries, MAX_PICKED_BLOCKS)), BLOCK_BYTES);
        data.pickedBlocks = static_cast<uint16_t>(picked);
        ub[WORK] = std::max(ub[WORK], (picked + RoundUp(laneInBytes, BLOCK_BYTES) / data.unitBytes) * BLOCK_BYTES);
    } else if (data.unitBytes == 1) {
        ub[WORK] = std::max(ub[WORK], 2 * (in + expanded));
    }
    ub[RAMP] = REPEAT_BYTES;
    ub[INPUT] = QUEUE_BUFFERS * in;
    ub[EXPANDED] = data.packRows > 0 ? expanded : 0;
    ub[OUTPUT] = QUEUE_BUFFERS * (data.packRows > 0 ? data.packRows * data.outRowBytes : expanded);
    const int64_t repeats = transposed ? DivideUp(laneInBytes, BLOCK_BYTES)
                                       : DivideUp(entries * std::max<int64_t>(data.unitBytes, 2), REPEAT_BYTES);
    if (ub.Total() > ubBytes || repeats > MAX_REPEATS) {
        return false;
    }
    // Reading and writing one bank at once is slow, so room that is left pushes the tiles out of the work's banks.
    ub.Pad(WORK, BANK_SPAN - ub[WORK] % BANK_SPAN, ubBytes);
    ub.WriteEnds(data.ubEnds);
    return true;
}

}  // namespace upsample::nearest

#endif
