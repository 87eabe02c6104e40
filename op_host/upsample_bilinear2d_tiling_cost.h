// The costs from which tiling estimates a plan's time, in core cycles, with the data not in L2.
#ifndef UPSAMPLE_BILINEAR2D_TILING_COST_H
#define UPSAMPLE_BILINEAR2D_TILING_COST_H

#include <algorithm>
#include <cmath>
#include "upsample_bilinear2d_tiling_plan.h"

namespace bilinear2d {

constexpr double kChipBytesPerCycle = 805;
constexpr double kCoreBytesPerCycle = 45;
constexpr double kBurstCycles = 8.3;
constexpr double kCopyCycles = 21;
constexpr double kLoadLatency = 430;
constexpr double kStoreLatency = 200;
constexpr double kLaunchPerCore = 92;
constexpr double kDrain = 22;  // before an instruction that depends on the last
constexpr int64_t kRequestBytes = 128;

// Vector cycles for 64 elements
constexpr double kGather = 12;
constexpr double kGatherbPerByte = 0.75;   // times the bytes of an element
constexpr double kTransposePerByte = 0.5;  // the same

// Scalar cycles
constexpr double kIssue = 6;
constexpr double kPerOutputRow = 30;
constexpr double kPerChunk = 100;
constexpr double kPerTile = 70;
constexpr double kPerTranspose = 70;

// A cut that leaves a core's output in pieces has to be clearly faster than one that keeps it contiguous.
constexpr double kScatterPenalty = 1.05;

// No timing of TransDataTo5HD is published, so a near tie goes to a cut without it.
constexpr double kTransposePenalty = 1.02;

inline double Real(int64_t value) { return static_cast<double>(value); }

// The cost of one chunk or one tile.
struct Step {
    double bytes;  // of bandwidth
    double copy;   // the least cycles for which it holds its copy pipe
    double vector;
    double scalar;
};

// A short burst pays for the requests it touches and a long one for the lines, on average over starts on `grid`.
inline double BurstBytes(int64_t bytes, int64_t grid)
{
    const int64_t unit = bytes < kLineBytes ? kRequestBytes : kLineBytes;
    const int64_t alignment = std::min(grid & -grid, unit);
    return Real(AlignUp(bytes, alignment) + unit - alignment);
}

inline Step Copies(int64_t copies, int64_t bursts, int64_t bytes, int64_t grid)
{
    return {Real(copies * bursts) * BurstBytes(bytes, grid),
            Real(copies) * std::max(kCopyCycles, Real(bursts) * kBurstCycles), 0, Real(copies) * 3 * kIssue};
}

// One more core shortens the work but lengthens the launch. The sum is least at the square root.
inline int64_t UsefulCores(double serialCycles, int64_t cores)
{
    return static_cast<int64_t>(std::min(std::ceil(std::sqrt(serialCycles / kLaunchPerCore)), Real(cores)));
}

inline double BytesPerCycle(int64_t blocks) { return std::min(kChipBytesPerCycle / Real(blocks), kCoreBytesPerCycle); }

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_TILING_COST_H
