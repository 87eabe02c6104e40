// How much UB a candidate needs.
#ifndef UPSAMPLE_NEAREST_TILING_LAYOUT_H
#define UPSAMPLE_NEAREST_TILING_LAYOUT_H

#include <algorithm>
#include <cmath>

#include "../op_kernel/upsample_nearest_index.h"

namespace optiling {
namespace nearest {

using UpsampleNearestOp::DivideUp;
using UpsampleNearestOp::RoundUp;

enum class Method { COPY, GATHER, BLOCKS, TRANSPOSED };

constexpr int64_t BLOCK = NEAREST_BLOCK_BYTES;
constexpr int64_t LANES = NEAREST_TRANSPOSE_LANES;
constexpr int64_t REPEAT_BYTES = 256;
constexpr int64_t LINE_BYTES = 512;
constexpr int64_t MAX_REPEATS = 255;
constexpr int64_t MAX_BURSTS = 4095;

inline int64_t Cores(const UpsampleNearestTilingData& data) { return int64_t{data.rowGroups} * data.columnGroups; }

inline int64_t LaneOutBytes(const UpsampleNearestTilingData& data)
{
    return data.streamed ? data.laneOutPitch : data.segmentBytes;
}

inline int64_t LaneCount(const UpsampleNearestTilingData& data, int64_t rows)
{
    return data.streamed ? DivideUp<int64_t>(rows * data.outPitch, data.laneOutPitch) : rows;
}

// No segment reads more of a source row than this.
inline int64_t MaxWindowBytes(const UpsampleNearestTilingData& data)
{
    if (data.segments == 1) {
        return data.inRowBytes;
    }
    const NearestAxis& w = data.pixels.axis;
    const NearestAxis& axis = data.folded ? data.foldedH : w;
    const int64_t outItem = data.pixelBytes * (data.folded ? w.out : 1);
    const int64_t bytes = data.segmentBytes;
    const int64_t further = bytes % outItem == 0 ? bytes / outItem - 1 : DivideUp(bytes - 1, outItem);
    // The formula rounds its product at both ends and, past 2^23, its sum as well.
    constexpr int32_t HALVES_END = 1 << 23;
    const double positions = static_cast<double>(further + (axis.out > HALVES_END ? 1 : 0));
    const double reach = further == 0 ? 0 : positions * axis.step + static_cast<double>(axis.in) / HALVES_END;
    const int64_t inItems = static_cast<int64_t>(std::min<double>(std::ceil(reach) + 1, axis.in));
    return inItems * data.pixelBytes * (data.folded ? w.in : 1);
}

// Whether each instruction stays within its 8-bit repeat count.
inline bool WithinRepeats(Method method, const UpsampleNearestTilingData& data, int64_t laneInBytes)
{
    if (method == Method::TRANSPOSED) {
        return laneInBytes <= MAX_REPEATS * BLOCK;
    }
    const int64_t widening = data.unitBytes == 1 ? 2 : 1;
    return LaneOutBytes(data) * widening <= MAX_REPEATS * REPEAT_BYTES;
}

// Sizes the buffers of a candidate whose tile shape is set.
inline void LayOut(Method method, UpsampleNearestTilingData& data, int64_t laneInBytes)
{
    const int64_t lanes = RoundUp(LaneCount(data, data.tileRows), method == Method::TRANSPOSED ? LANES : 1);
    const int64_t in = RoundUp(lanes * data.laneInPitch, BLOCK);
    const int64_t spill = method == Method::BLOCKS ? REPEAT_BYTES - BLOCK : 0;
    const int64_t expanded = lanes * data.laneOutPitch + spill;
    const int64_t entries = RoundUp(LaneOutBytes(data), BLOCK) / data.unitBytes;
    // An odd number of repeats, so that the table builder's arrays start in different bank groups.
    const int64_t table = (DivideUp<int64_t>(entries * sizeof(uint32_t), REPEAT_BYTES) | 1) * REPEAT_BYTES;

    int64_t work = std::max(BLOCK, table * ((data.pixelBytes > data.unitBytes ? 1 : 0) + (data.folded ? 2 : 0)));
    if (method == Method::TRANSPOSED) {
        work = std::max(work, (data.pickedBlocks + RoundUp(laneInBytes, BLOCK) / data.unitBytes) * BLOCK);
    } else if (data.unitBytes == 1) {
        work = std::max(work, 2 * (in + expanded));
    }
    data.inBufferBytes = static_cast<uint32_t>(in);
    data.expandedBytes = static_cast<uint32_t>(expanded);
    data.tableBytes = static_cast<uint32_t>(table);
    data.workBytes = static_cast<uint32_t>(work);
}

inline int64_t UsedBytes(const UpsampleNearestTilingData& data)
{
    const int64_t packed = data.packRows * data.outRowBytes;
    const int64_t expanded = data.expandedBytes;
    const int64_t out = packed > 0 ? expanded + NEAREST_BUFFERS * packed : NEAREST_BUFFERS * expanded;
    const int64_t ramp = NEAREST_RAMP_LENGTH * sizeof(float);
    return ramp + data.workBytes + data.tableBytes + NEAREST_BUFFERS * int64_t{data.inBufferBytes} + out;
}

// Reading and writing one bank at once is slow. The work buffer comes first in UB, so any room that is left can push
// the tiles out of its banks.
inline void SpreadOverBanks(UpsampleNearestTilingData& data, int64_t ubBytes)
{
    constexpr int64_t BANK_SPAN_BYTES = 65536;
    const int64_t wanted = BANK_SPAN_BYTES - data.workBytes % BANK_SPAN_BYTES;
    data.workBytes += static_cast<uint32_t>(std::min(wanted, ubBytes - UsedBytes(data)) / LINE_BYTES * LINE_BYTES);
}

}  // namespace nearest
}  // namespace optiling

#endif
