// What TilingParse keeps for UpsampleNearest's tiling.
#ifndef UPSAMPLE_NEAREST_TILING_H
#define UPSAMPLE_NEAREST_TILING_H

#include <cstdint>

namespace optiling {

struct UpsampleNearestCompileInfo {
    bool atlasA2A3 = true;  // the other SoCs have a kernel of their own
    uint32_t cores = 0;
    uint64_t ubBytes = 0;
};

}  // namespace optiling

#endif
