// UpsampleBilinear2d's tiling as pure functions, which know nothing of CANN.
#ifndef UPSAMPLE_BILINEAR2D_TILING_PLAN_H
#define UPSAMPLE_BILINEAR2D_TILING_PLAN_H

#include <cstdint>
#include "../op_kernel/upsample_bilinear2d_tiling_data.h"

namespace bilinear2d {

// Up to here float32 holds every pixel index.
constexpr int64_t kMaxAxis = int64_t{1} << 24;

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

    int64_t ElementBytes() const { return dtype == kFloat32 ? 4 : 2; }
    int64_t Lanes() const { return kBlockBytes / ElementBytes(); }
    int64_t PixelBytes() const { return channels * ElementBytes(); }
};

struct Platform {
    int64_t cores;
    int64_t ubBytes;
};

struct Plan {
    uint64_t key;
    int64_t blocks;
    UpsampleBilinear2dTilingData data;
};

// One way to cut a problem. The members mean what they do in the tiling data.
struct Cut {
    uint64_t key = 0;
    bool rowPairs = false;
    int64_t slice = 0;
    bool wholeRows = false;  // source rows are loaded back to back, which needs a single strip
    int64_t stripWidth = 0;
    int64_t imageLanes = 1;  // images side by side
    int64_t chunkRows = 0;
    int64_t tileRows = 0;
    int64_t foldStep = 0;

    bool HasImageLanes() const { return imageLanes > 1; }
    bool IsHeightFirst() const
    {
        return key == BILINEAR2D_KEY_HEIGHT_FIRST || key == BILINEAR2D_KEY_HEIGHT_FIRST_LANES;
    }
};

constexpr int64_t CeilDiv(int64_t a, int64_t b) { return (a + b - 1) / b; }
constexpr int64_t AlignUp(int64_t a, int64_t b) { return CeilDiv(a, b) * b; }

// A given step counts only if it is above 0, the corners are not aligned and the size changes.
Extent MakeExtent(int64_t in, int64_t out, float givenStep, bool alignCorners);

// The most source pixels that `count` neighbouring output pixels can touch.
int64_t SourceSpan(const Extent& extent, int64_t count);

// Fills in the cut's members of `data`, buffer sizes included. False if the cut does not fit in UB or in an
// instruction.
bool LayOut(const Problem& problem, const Cut& cut, int64_t ubBytes, UpsampleBilinear2dTilingData& data);

// Sets the plan's blocks and its way of sharing strips, and returns a rough time in cycles, for ranking cuts.
double ShareOut(const Problem& problem, const Cut& cut, int64_t cores, Plan& plan);

// The same two steps for the bands strategy, which has one choice to make: the output rows of a tile.
bool LayOutBands(const Problem& problem, int64_t tileRows, int64_t ubBytes, UpsampleBilinear2dTilingData& data);
double ShareOutBands(const Problem& problem, int64_t cores, Plan& plan);

// False if UB is too small for any cut.
bool MakePlan(const Problem& problem, const Platform& platform, Plan& plan);

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_TILING_PLAN_H
