// Restates a problem by the periods of its axes, after which their indices repeat.
#ifndef UPSAMPLE_HOST_NEAREST_PERIODS_H
#define UPSAMPLE_HOST_NEAREST_PERIODS_H

#include "problem.h"

namespace upsample::nearest {

constexpr NearestAxis POINT{1, 1, 1.0f, 0.0f};

inline bool IsPoint(const NearestAxis& axis) { return axis.in == 1 && axis.out == 1; }

// H is cut to one period, whose repetitions count as planes, and an axis that changes nothing is merged away.
struct Reduced {
    int64_t planes;
    NearestAxis h;
    NearestAxis w;
    NearestAxis periodW;
    int64_t pixelBytes;
};

Reduced Reduce(const Problem& problem);

}  // namespace upsample::nearest

#endif
