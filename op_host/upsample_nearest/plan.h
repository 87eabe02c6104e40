// Tiling proper: a pure function from a problem and a platform to a key, a core count and the kernel's data.
#ifndef UPSAMPLE_HOST_NEAREST_PLAN_H
#define UPSAMPLE_HOST_NEAREST_PLAN_H

#include <optional>

#include "../common/planning.h"
#include "problem.h"

namespace upsample::nearest {

struct Plan {
    uint32_t key;
    uint32_t blocks;
    UpsampleNearestTilingData data;
};

// There is one unless the platform has no core or no UB, or forces a key that cannot serve the problem.
std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform);

}  // namespace upsample::nearest

#endif
