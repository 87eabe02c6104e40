// Plans the UpsampleNearest kernel of 310P and the Kirin chips. It knows nothing of CANN.
#ifndef UPSAMPLE_HOST_NEAREST_WHOLE_BLOCKS_H
#define UPSAMPLE_HOST_NEAREST_WHOLE_BLOCKS_H

#include <algorithm>
#include <cstdint>
#include <optional>

#include "../../op_kernel/upsample_nearest/whole_blocks_tiling_data.h"

namespace upsample::nearest::whole_blocks {

struct Plan {
    UpsampleNearest310pTilingData data;
    uint32_t blocks;
};

// The most output pixels whose source fits `window` pixels. Rounding to float32 moves a position by up to half a step
// and its product by up to a pixel, at each end.
inline int64_t PixelsFitting(const NearestAxis& axis, int64_t window)
{
    const double fitting = axis.in <= window ? axis.out : static_cast<double>(window - 4) / axis.step;
    return static_cast<int64_t>(std::clamp<double>(fitting, 1, axis.out));
}

// For elements of 2 or 4 bytes. Empty if UB is too small.
inline std::optional<Plan> MakePlan(int64_t planes, const NearestAxis& rows, const NearestAxis& pixels,
                                    int64_t channels, int64_t elementBytes, int64_t cores, int64_t ubBytes)
{
    // Kirin's headers stop 10 KiB short of the size that the platform reports, and some APIs take 8 KiB as scratch.
    constexpr int64_t RESERVED_BYTES = 18 * 1024;
    // Of 12 equal parts of UB, the window takes 3, each of two tiles 2, the tables 2, and their three helpers 1 each.
    constexpr int64_t PARTS = 12;
    constexpr int64_t MAX_LANES = MAX_REPEATS * REPEAT_FLOATS;  // Gather keeps 8 bits of its repeat count
    constexpr int64_t MIN_BYTES_PER_CORE = 1024;
    constexpr int64_t SHORT_ROW_BYTES = 512;

    const int64_t partBytes = (ubBytes - RESERVED_BYTES) / PARTS / REPEAT_BYTES * REPEAT_BYTES;
    if (partBytes <= 0 || cores == 0) {
        return std::nullopt;
    }
    const int64_t block = BLOCK_BYTES / elementBytes;
    const int64_t lanes = std::min(partBytes / int64_t{sizeof(uint32_t)}, MAX_LANES);
    const int64_t window = 3 * partBytes / elementBytes - 2 * block;
    const int64_t groupPixels =
        std::clamp<int64_t>((lanes - block) / channels, 1, PixelsFitting(pixels, window / channels));
    const int64_t piece = std::min(groupPixels * channels, lanes - block);
    const int64_t table = (piece + 2 * block - 1) / block * block;

    Plan plan = {};
    plan.data.rows = rows;
    plan.data.pixels = pixels;
    plan.data.channels = channels;
    plan.data.outLength = planes * rows.out * pixels.out * channels;
    plan.data.groupLength = groupPixels * channels;
    plan.data.pieceLength = static_cast<int32_t>(piece);
    plan.data.windowLength = static_cast<int32_t>(window);
    plan.data.tileLength = static_cast<int32_t>(2 * partBytes / elementBytes);
    plan.data.tableLength = static_cast<int32_t>(table);
    plan.data.tables = static_cast<int32_t>(std::min(2 * lanes / table, block));
    plan.data.dataType = static_cast<uint8_t>(elementBytes);
    plan.data.readAhead = rows.step * pixels.in * channels * elementBytes <= SHORT_ROW_BYTES ||
                          (rows.step <= 2 && (pixels.step <= 2 || groupPixels == pixels.out));
    plan.blocks =
        static_cast<uint32_t>(std::clamp<int64_t>(plan.data.outLength * elementBytes / MIN_BYTES_PER_CORE, 1, cores));
    return plan;
}

}  // namespace upsample::nearest::whole_blocks

#endif
