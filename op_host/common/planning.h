// What both tilings plan with: the platform, a key that the user forces, and the layout of UB.
#ifndef UPSAMPLE_HOST_COMMON_PLANNING_H
#define UPSAMPLE_HOST_COMMON_PLANNING_H

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <string>

#include "../../op_kernel/common/sizes.h"
#include "cycle_costs.h"

namespace upsample {

// Past this, float32 cannot tell neighbouring positions apart.
constexpr int64_t MAX_AXIS = int64_t{1} << 24;
// Buffers in different spans of UB never share a bank.
constexpr int64_t BANK_SPAN = static_cast<int64_t>(cycle_costs::BANK_SPAN_BYTES);

inline double Real(int64_t value) { return static_cast<double>(value); }

struct Platform {
    // No UB is larger, and this keeps every size within the tiling data's 16 bits.
    static constexpr uint64_t MAX_UB_BYTES = 256 * 1024;

    Platform(uint32_t vectorCores, uint64_t ub)
        : cores(std::min<int64_t>(vectorCores, UINT16_MAX)), ubBytes(static_cast<int64_t>(std::min(ub, MAX_UB_BYTES)))
    {
        const char* text = std::getenv("FORCED_TILING_KEY");
        forcedKey = text == nullptr ? "" : text;
    }

    bool Allows(uint32_t key) const { return forcedKey.empty() || forcedKey == std::to_string(key); }

    // Each core lengthens the launch, so the best count grows as the root of the work. It is all at 16 KiB for each.
    int64_t CoresFor(double bytes) const
    {
        constexpr double BUSY_CORE_BYTES = 16 * 1024;
        const double all = static_cast<double>(cores);
        return static_cast<int64_t>(std::clamp(std::sqrt(bytes / BUSY_CORE_BYTES * all), 1.0, all));
    }

    std::string NoPlan() const
    {
        return (forcedKey.empty() ? "No tiling" : "No tiling with FORCED_TILING_KEY=" + forcedKey) +
               " fits this shape on " + std::to_string(cores) + " vector cores with " + std::to_string(ubBytes) +
               " bytes of UB.";
    }

    int64_t cores;
    int64_t ubBytes;
    std::string forcedKey;  // lets a test or a board compare strategies
};

// The first tile overlaps nothing, and every tile has a fixed cost. Their sum is least near the root of a core's bytes.
inline int64_t BalancedTileBytes(double coreBytes) { return static_cast<int64_t>(64 * std::sqrt(coreBytes)); }

// The next count that divides the cores, or that they divide.
inline int64_t FittingCount(int64_t count, int64_t cores)
{
    while (count < cores && cores % count != 0) {
        ++count;
    }
    return count <= cores ? count : RoundUp(count, cores);
}

// The fewest items of `bytes` that make a whole number of `grain`, which is a power of two.
inline int64_t ItemsFilling(int64_t grain, int64_t bytes) { return grain / std::min(bytes & -bytes, grain); }

// The bytes of each buffer of UB, in address order. A queue's entry counts both its buffers.
template <size_t COUNT>
struct UbLayout : std::array<int64_t, COUNT> {
    int64_t Start(size_t buffer) const { return std::accumulate(this->begin(), this->begin() + buffer, int64_t{0}); }

    int64_t Total() const { return Start(COUNT); }

    // Grows a buffer by whole lines, as far as UB has room.
    void Pad(size_t buffer, int64_t bytes, int64_t ubBytes)
    {
        (*this)[buffer] +=
            std::clamp<int64_t>(DivideUp(bytes, LINE_BYTES), 0, (ubBytes - Total()) / LINE_BYTES) * LINE_BYTES;
    }

    void WriteEnds(uint16_t (&ends)[COUNT]) const
    {
        int64_t end = 0;
        for (size_t buffer = 0; buffer < COUNT; ++buffer) {
            end += (*this)[buffer];
            ends[buffer] = static_cast<uint16_t>(end / BLOCK_BYTES);
        }
    }
};

}  // namespace upsample

#endif
