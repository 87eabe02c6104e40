// The ways to cut one problem into rows and lanes. A view is tiling data with only its geometry filled in.
#ifndef UPSAMPLE_NEAREST_TILING_VIEWS_H
#define UPSAMPLE_NEAREST_TILING_VIEWS_H

#include <vector>

#include "upsample_nearest_tiling_problem.h"

namespace optiling {
namespace nearest {

struct View {
    UpsampleNearestTilingData data;
    bool divisible;  // a row may be cut into segments
};

struct Views {
    std::vector<View> copied;    // for COMMON
    std::vector<View> expanded;  // for the other keys
};

Views ViewsOf(const Problem& problem);

}  // namespace nearest
}  // namespace optiling

#endif
