// Checks a launch of UpsampleNearest and restates it without layouts: planes of rows of pixels.
#ifndef UPSAMPLE_HOST_NEAREST_PROBLEM_H
#define UPSAMPLE_HOST_NEAREST_PROBLEM_H

#include <cstdint>
#include <string>
#include <vector>

#include "../../op_kernel/upsample_nearest/tiling_data.h"

namespace upsample::nearest {

struct Request {
    std::vector<int64_t> xShape;
    std::vector<int64_t> yShape;
    std::vector<int64_t> outputSize;
    bool taggedNchw = false;
    float stepH = 0.0f;  // input pixels per output pixel; anything not above 0 means in / out
    float stepW = 0.0f;
    bool exact = false;
    uint32_t elementBytes = 0;
};

struct Problem {
    int64_t planes = 0;
    NearestAxis h{};
    NearestAxis w{};
    int64_t pixelBytes = 0;
    uint32_t elementBytes = 0;
    bool channelsFirst = false;
};

// Fills `problem`, or returns why the request is refused.
std::string Describe(const Request& request, Problem& problem);

}  // namespace upsample::nearest

#endif
