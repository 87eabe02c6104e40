// The segment sizes, pitches and grids of cores that are worth trying.
#ifndef UPSAMPLE_NEAREST_TILING_OPTIONS_H
#define UPSAMPLE_NEAREST_TILING_OPTIONS_H

#include <iterator>
#include <limits>

#include "upsample_nearest_tiling_layout.h"

namespace optiling {
namespace nearest {

constexpr int64_t SEGMENT_BYTES[] = {32, 256, 512, 768, 1024, 1536, 2048, 3072, 4096, 8192, 16384, 32768};

// A variation of SEGMENT_BYTES: each is scaled, and segments of over half a line are rounded up to `grain`.
struct Ladder {
    int64_t eighths;
    int64_t grain;
};

constexpr Ladder USUAL_LADDER{8, LINE_BYTES};
constexpr Ladder FINER_LADDERS[] = {{8, BLOCK}, {7, BLOCK}, {6, BLOCK}, {5, BLOCK}};

// A handful of options, without repetitions.
class Options {
public:
    void Add(int64_t value)
    {
        if (std::find(begin(), end(), value) == end()) {
            values_[count_++] = value;
        }
    }
    const int64_t* begin() const { return values_; }
    const int64_t* end() const { return values_ + count_; }

private:
    int64_t values_[2 * std::size(SEGMENT_BYTES)]{};
    size_t count_ = 0;
};

// The next count that divides the cores, or that they divide.
inline int64_t FittingCount(int64_t count, int64_t cores)
{
    while (count < cores && cores % count != 0) {
        ++count;
    }
    return count <= cores ? count : RoundUp(count, cores);
}

// Sizes that cut `bytes` into nearly equal segments. Whole lines of GM only help where the rows start on them.
inline Options SegmentSizes(int64_t bytes, const UpsampleNearestTilingData& data, int64_t cores, Ladder ladder)
{
    const bool startsOnLines = bytes % LINE_BYTES == 0 || bytes == data.outBytes;
    Options sizes;
    for (const int64_t most : SEGMENT_BYTES) {
        const int64_t least = DivideUp(bytes, RoundUp(most * ladder.eighths / 8, BLOCK));
        for (const int64_t count : {least, FittingCount(least, cores)}) {
            const int64_t size = DivideUp(bytes, count);
            const bool lines = size > LINE_BYTES / 2 && startsOnLines;
            sizes.Add(std::min(bytes, RoundUp(size, lines ? ladder.grain : BLOCK)));
        }
    }
    return sizes;
}

// Pitches for lanes of `bytes`. Transposing is slow where lanes lie a multiple of four blocks apart, but a pitch
// without padding lets neighbouring rows share a burst.
inline Options Pitches(Method method, int64_t bytes, bool wholeRows)
{
    Options pitches;
    const int64_t padded = RoundUp(bytes, BLOCK);
    pitches.Add(method == Method::TRANSPOSED && padded % (4 * BLOCK) == 0 ? padded + BLOCK : padded);
    if (wholeRows && bytes == padded) {
        pitches.Add(bytes);
    }
    return pitches;
}

// How many groups to cut the columns into: as many as possible, as few, and what leaves the busiest core the least.
inline Options ColumnGroups(int64_t columns, int64_t rows, int64_t cores)
{
    Options grids;
    grids.Add(std::min(columns, cores));
    grids.Add(std::clamp<int64_t>(cores / rows, 1, columns));
    int64_t fairest = 1;
    int64_t least = std::numeric_limits<int64_t>::max();
    for (int64_t groups = std::min(columns, cores); groups > 0; groups = cores / (cores / groups + 1)) {
        const int64_t work = DivideUp(columns, groups) * DivideUp(rows, cores / groups);
        // Each further group of rows builds the same tables again, so it has to gain something.
        if (work + work / 16 < least) {
            least = work;
            fairest = groups;
        }
    }
    grids.Add(fairest);
    return grids;
}

}  // namespace nearest
}  // namespace optiling

#endif
