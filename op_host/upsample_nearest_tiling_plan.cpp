#include "upsample_nearest_tiling_plan.h"

#include <limits>
#include <numeric>

#include "upsample_nearest_tiling_cost.h"
#include "upsample_nearest_tiling_options.h"
#include "upsample_nearest_tiling_views.h"

namespace optiling {
namespace nearest {
namespace {

using Data = UpsampleNearestTilingData;

constexpr int64_t TILE_BYTES[] = {2048, 8192, 16384, 32768, 65536};
constexpr int64_t TILE_LANES[] = {LANES, 2 * LANES, 4 * LANES, 16 * LANES};
constexpr int64_t PACK_BYTES[] = {16384, 32768};
constexpr int64_t MAX_PICKED_BLOCKS = 768;
constexpr double LAUNCH_CYCLES_PER_CORE = 92;
// With this much to move for each core, all of them are offered the work. With less than the second, a core is not.
constexpr int64_t BUSY_CORE_BYTES = 16384;
constexpr int64_t IDLE_CORE_BYTES = 1024;
// UB is never this large, and the 32-bit fields hold any size up to it.
constexpr int64_t MAX_UB_BYTES = 1 << 20;

// What a search minimises.
struct Goal {
    bool countsLaunch;
    double hotLimit;  // launch included

    double Score(const Time& time, int64_t cores) const
    {
        constexpr double HOT_WEIGHT = 0.3;
        constexpr double EXCESS_WEIGHT = 5;
        const double launch = LAUNCH_CYCLES_PER_CORE * static_cast<double>(cores);
        const double excess = std::max(time.hot + launch - hotLimit, 0.0);
        return time.cold + HOT_WEIGHT * time.hot + (countsLaunch ? (1 + HOT_WEIGHT) * launch : 0) +
               EXCESS_WEIGHT * excess;
    }
};

struct Choice {
    double score = std::numeric_limits<double>::infinity();
    Time time{};
    Method method = Method::COPY;
    Data data{};

    double HotWithLaunch() const { return time.hot + LAUNCH_CYCLES_PER_CORE * static_cast<double>(Cores(data)); }
};

// Tries candidates from the outside in: method, view, segments, pitches, tile, packing, grid of cores.
class Search {
public:
    Search(int64_t cores, int64_t ubBytes, const Goal& goal, Ladder ladder)
        : cores_(cores), ubBytes_(ubBytes), goal_(goal), ladder_(ladder)
    {
    }

    Choice Run(const Views& views)
    {
        for (const View& view : views.copied) {
            TryCopies(view.data);
        }
        const int64_t pixelBytes = views.copied.front().data.pixelBytes;
        for (const View& view : views.expanded) {
            if (pixelBytes % BLOCK == 0) {
                TryView(Method::BLOCKS, BLOCK, view);
            } else {
                TryView(Method::GATHER, std::gcd(pixelBytes, int64_t{4}), view);
                TryView(Method::TRANSPOSED, std::gcd(pixelBytes, int64_t{2}), view);
            }
        }
        return best_;
    }

private:
    void TryCopies(Data data)
    {
        method_ = Method::COPY;
        const int64_t bufferBytes = ubBytes_ / NEAREST_BUFFERS / BLOCK * BLOCK;
        for (const int64_t size : SegmentSizes(data.pixelBytes, data, cores_, ladder_)) {
            data.segmentBytes = static_cast<uint32_t>(size);
            data.segments = DivideUp(data.pixelBytes, size);
            data.inPitch = static_cast<uint32_t>(RoundUp(size, BLOCK));
            grids_ = ColumnGroups(data.segments * data.pixels.shares, data.rows.shares, cores_);
            Options tiles;
            for (const int64_t bytes : TILE_BYTES) {
                tiles.Add(std::max<int64_t>(std::min(bytes, bufferBytes) / data.inPitch, 1));
            }
            for (const int64_t pixels : tiles) {
                data.tileRows = static_cast<uint32_t>(pixels);
                data.inBufferBytes = data.tileRows * data.inPitch;
                if (data.inBufferBytes <= bufferBytes) {
                    TryGrids(data);
                }
            }
        }
    }

    void TryView(Method kind, int64_t unitBytes, const View& view)
    {
        method_ = kind;
        Data data = view.data;
        data.unitBytes = static_cast<uint8_t>(unitBytes);
        if (view.divisible) {
            for (const int64_t size : SegmentSizes(data.outRowBytes, data, cores_, ladder_)) {
                TrySegments(data, size);
            }
            // One row of every period at a time: the rows are then evenly spaced, however uneven H is.
            const int64_t rowBytes = data.pixelBytes * data.pixels.axis.out;
            if (data.foldedH.out > 1 && rowBytes <= ubBytes_) {
                TrySegments(data, rowBytes);
            }
        } else if (data.outRowBytes <= ubBytes_) {
            TrySegments(data, data.outRowBytes);
        }
    }

    void TrySegments(Data data, int64_t segmentBytes)
    {
        data.segmentBytes = static_cast<uint32_t>(segmentBytes);
        data.segments = DivideUp(data.outRowBytes, segmentBytes);
        const int64_t inBytes = MaxWindowBytes(data);
        laneInBytes_ = data.streamed ? data.laneInPitch : inBytes;
        if (inBytes > ubBytes_ || !WithinRepeats(method_, data, laneInBytes_)) {
            return;
        }
        grids_ = ColumnGroups(data.segments, data.rows.shares, cores_);
        if (data.streamed) {
            if (method_ == Method::GATHER || data.laneInPitch % BLOCK == 0) {
                data.inPitch = static_cast<uint32_t>(inBytes);
                data.outPitch = data.segmentBytes;
                TryTiles(data);
            }
            return;
        }
        const bool wholeRows = data.segments == 1;
        Options inPitches = Pitches(method_, inBytes, wholeRows);
        // Gather reads from any unit, so rows that follow each other in GM can stay that way.
        const bool adjacent = data.rows.stride == 1 || (data.rows.stride == 0 && data.rows.axis.step <= 1.0f);
        if (method_ == Method::GATHER && wholeRows && adjacent) {
            inPitches = Options();
            inPitches.Add(inBytes);
        }
        for (const int64_t inPitch : inPitches) {
            for (const int64_t outPitch : Pitches(method_, segmentBytes, wholeRows)) {
                data.inPitch = data.laneInPitch = static_cast<uint32_t>(inPitch);
                data.outPitch = data.laneOutPitch = static_cast<uint32_t>(outPitch);
                TryTiles(data);
            }
        }
    }

    void TryTiles(Data& data)
    {
        const int64_t rowsAtMost = std::min(data.rows.shares, MAX_BURSTS);
        Options tiles;
        if (method_ == Method::TRANSPOSED) {
            const int64_t columns = RoundUp(LaneOutBytes(data), BLOCK) / data.unitBytes;
            data.pickedBlocks = RoundUp(DivideUp(columns, DivideUp(columns, MAX_PICKED_BLOCKS)), BLOCK);
            for (const int64_t lanes : TILE_LANES) {
                tiles.Add(std::clamp<int64_t>(lanes * data.laneOutPitch / data.outPitch, 1, rowsAtMost));
            }
        } else {
            for (const int64_t bytes : TILE_BYTES) {
                tiles.Add(std::clamp<int64_t>(bytes / std::max(data.inPitch, data.outPitch), 1, rowsAtMost));
            }
        }
        for (const int64_t rows : tiles) {
            data.tileRows = static_cast<uint32_t>(rows);
            TryPacking(data);
        }
    }

    void TryPacking(Data& data)
    {
        LayOut(method_, data, laneInBytes_);
        Options packs;
        packs.Add(0);
        const bool oneBurst = data.outPitch == data.outRowBytes && data.rows.repeat == 1 && data.rows.axis.step >= 1.0f;
        if (data.segments == 1 && data.outRowBytes % BLOCK == 0 && data.outRowBytes % LINE_BYTES != 0 && !oneBurst) {
            const int64_t least = data.rows.stride > 0 ? data.rows.repeat : 1;
            for (const int64_t bytes : PACK_BYTES) {
                packs.Add(bytes / data.outRowBytes / least * least);
            }
        }
        for (const int64_t rows : packs) {
            data.packRows = static_cast<uint32_t>(rows);
            if (UsedBytes(data) <= ubBytes_) {
                TryGrids(data);
            }
        }
    }

    void TryGrids(Data& data)
    {
        for (const int64_t columnGroups : grids_) {
            data.columnGroups = static_cast<uint16_t>(columnGroups);
            data.rowGroups = static_cast<uint16_t>(std::min(data.rows.shares, cores_ / columnGroups));
            const Time time = Estimate(method_, data);
            const double score = goal_.Score(time, Cores(data));
            if (score < best_.score) {
                best_ = {score, time, method_, data};
            }
        }
    }

    int64_t cores_;
    int64_t ubBytes_;
    Goal goal_;
    Ladder ladder_;
    Choice best_;
    Method method_ = Method::COPY;
    int64_t laneInBytes_ = 0;
    Options grids_;
};

Choice Choose(const Problem& problem, int64_t cores, int64_t ubBytes, double hotLimit)
{
    const Views views = ViewsOf(problem);
    const int64_t rowsRead = std::min(problem.h.in, problem.h.out);
    const int64_t pixels = rowsRead * problem.w.in + int64_t{problem.h.out} * problem.w.out;
    const int64_t bytes = problem.planes * pixels * problem.pixelBytes;
    // Each core adds to the launch time, so a small problem is quicker on fewer.
    const bool small = bytes < cores * BUSY_CORE_BYTES;
    const int64_t usable = std::min(cores, DivideUp(bytes, IDLE_CORE_BYTES));
    Choice best;
    const auto improves = [&](int64_t offered, Ladder ladder) {
        const Choice choice = Search(offered, ubBytes, {small, hotLimit}, ladder).Run(views);
        const bool better = choice.score < best.score;
        if (better) {
            best = choice;
        }
        return better;
    };
    bool halve = improves(usable, USUAL_LADDER) && small;
    while (halve && Cores(best.data) > 1) {
        halve = improves(Cores(best.data) / 2, USUAL_LADDER);
    }
    // Segments that fill UB, and a count of cores that the work divides into, gain a few percent. Finding them takes
    // several more searches, so only a plan that is over its limit pays for that.
    const int64_t around = small ? std::min(usable, Cores(best.data) * 3 / 2) : usable;
    for (const Ladder ladder : FINER_LADDERS) {
        if (best.HotWithLaunch() > hotLimit) {
            improves(around, ladder);
            improves(DivideUp<int64_t>(around * ladder.eighths, 8), USUAL_LADDER);
        }
    }
    return best;
}

// UINT8 must not be slower than FLOAT16. From HBM its fewer bytes see to that, but from L2 the vector work decides.
double HotLimit(Problem problem, int64_t cores, int64_t ubBytes)
{
    constexpr double NONE = std::numeric_limits<double>::infinity();
    if (problem.elementBytes != 1) {
        return NONE;
    }
    problem.elementBytes *= 2;
    problem.pixelBytes *= 2;
    return Choose(problem, cores, ubBytes, NONE).HotWithLaunch();
}

uint32_t KeyOf(Method method, const Problem& problem, const Data& data)
{
    switch (method) {
        case Method::COPY:
            return NEAREST_KEY_COMMON;
        case Method::BLOCKS:
            return NEAREST_KEY_BLOCKS;
        case Method::TRANSPOSED:
            return NEAREST_KEY_TRANSPOSED;
        default:
            if (problem.channelsFirst) {
                return NEAREST_KEY_SMALL_NCH;
            }
            return data.segments == 1 ? NEAREST_KEY_SMALL_CW : NEAREST_KEY_SMALL_C;
    }
}

}  // namespace

std::optional<Plan> MakePlan(const Problem& problem, const Platform& platform)
{
    const int64_t cores = std::min<int64_t>(platform.cores, std::numeric_limits<uint16_t>::max());
    const int64_t ubBytes = static_cast<int64_t>(std::min<uint64_t>(platform.ubBytes, MAX_UB_BYTES));
    if (cores == 0 || ubBytes < NEAREST_BUFFERS * BLOCK) {
        return std::nullopt;
    }
    Choice best = Choose(problem, cores, ubBytes, HotLimit(problem, cores, ubBytes));
    best.data.dataType = static_cast<uint8_t>(problem.elementBytes);
    if (best.method != Method::COPY) {
        SpreadOverBanks(best.data, ubBytes);
    }
    return Plan{KeyOf(best.method, problem, best.data), static_cast<uint32_t>(Cores(best.data)), best.data};
}

}  // namespace nearest
}  // namespace optiling
