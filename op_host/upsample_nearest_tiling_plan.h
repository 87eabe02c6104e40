// Tiling proper: a pure function from a problem and a platform to a key, a core count and the kernel's data.
#ifndef UPSAMPLE_NEAREST_TILING_PLAN_H
#define UPSAMPLE_NEAREST_TILING_PLAN_H

#include <optional>

#include "upsample_nearest_tiling_problem.h"

namespace optiling {
namespace nearest {

struct Platform {
    uint32_t cores;
    uint64_t ubBytes;
};

struct Plan {
    uint32_t key;
    uint32_t blocks;
    UpsampleNearestTilingData data;
};

// The plan with the lowest estimate among those that fit. There is one unless the platform has no core or no UB.
std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform);

}  // namespace nearest
}  // namespace optiling

#endif
