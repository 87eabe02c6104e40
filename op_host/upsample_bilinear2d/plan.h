// UpsampleBilinear2d's tiling as a pure function, which knows nothing of CANN.
#ifndef UPSAMPLE_HOST_BILINEAR2D_PLAN_H
#define UPSAMPLE_HOST_BILINEAR2D_PLAN_H

#include <optional>

#include "../../op_kernel/upsample_bilinear2d/tiling_data.h"
#include "../common/planning.h"

namespace upsample::bilinear {

struct Extent {
    int64_t in;
    int64_t out;
    float step;  // source pixels for each output pixel
};

// Channels-first data is N x C images of one channel.
struct Problem {
    int64_t images;
    int64_t channels;
    Extent h;
    Extent w;
    bool alignCorners;
    uint8_t dtype;
};

struct Plan {
    uint32_t key;
    int64_t blocks;
    Tiling data;
};

// A given step counts only if it is above 0, the corners are not aligned and the size changes.
Extent MakeExtent(int64_t in, int64_t out, float givenStep, bool alignCorners);

// Empty if UB is too small for any cut, or the platform forces a key that cannot serve the problem.
std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform);

}  // namespace upsample::bilinear

#endif
