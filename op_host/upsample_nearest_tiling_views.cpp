#include "upsample_nearest_tiling_views.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "upsample_nearest_tiling_layout.h"

namespace optiling {
namespace nearest {
namespace {

using UpsampleNearestOp::SourceIndex;

constexpr NearestAxis POINT{1, 1, 1.0f, 0.0f};
// Checking a longer axis position by position would cost the host more than the kernel can gain.
constexpr int32_t MAX_SCANNED_AXIS = 1 << 16;
// The table divides in float32, which is exact for fewer pixels than this.
constexpr int64_t MAX_FOLDED_PIXELS = int64_t{1} << 21;
constexpr int64_t MAX_LANE_BYTES = 32768;
constexpr int64_t LANE_BYTES[] = {256, 512, 1024, 1536, 2048, 3072, 4096, 8192};
// Cores take whole source items of an even walk. With fewer than this for a walk, sharing output items may be fairer.
constexpr int64_t FEW_SHARES = 512;

// Whether float32 provably gives the indices of exact arithmetic, for a ratio in / out in lowest terms.
bool RoundsHarmlessly(const NearestAxis& axis, int32_t in, int32_t out)
{
    constexpr int PRECISION = std::numeric_limits<float>::digits;
    const bool centred = axis.shift != 0.0f;
    if (centred && axis.out > 1 << (PRECISION - 1)) {
        return false;  // position + 0.5 is itself rounded
    }
    // True coordinates are whole numbers, or at least `clearance` from one. With an odd numerator no centre is whole.
    const bool neverWhole = centred && in % 2 == 1;
    const double clearance = (neverWhole ? 0.5 : 1.0) / out;
    const double stepError = (static_cast<double>(axis.step) * out - in) / in;
    const double productError = std::ldexp(1.0, std::ilogb(axis.in - 0.5) - PRECISION);
    // A product just under a whole number must round back up to it.
    const bool keepsWholeNumbers = neverWhole || stepError > -std::ldexp(1.0, -PRECISION - 1);
    return keepsWholeNumbers && std::fabs(stepError) * axis.in + productError < clearance;
}

bool Repeats(const NearestAxis& axis, int32_t in, int32_t out)
{
    for (int32_t position = out; position < axis.out; ++position) {
        if (SourceIndex(axis, position) != SourceIndex(axis, position - out) + in) {
            return false;
        }
    }
    return true;
}

// A short axis whose repetition gives the same indices, or the axis itself. The sizes alone do not settle that: the
// formula rounds, and a given scale need not be their ratio.
NearestAxis Period(const NearestAxis& axis)
{
    const int32_t periods = std::gcd(axis.in, axis.out);
    const int32_t in = axis.in / periods;
    const int32_t out = axis.out / periods;
    const bool repeats = RoundsHarmlessly(axis, in, out) || (axis.out <= MAX_SCANNED_AXIS && Repeats(axis, in, out));
    return repeats ? NearestAxis{in, out, axis.step, axis.shift} : axis;
}

bool IsPoint(const NearestAxis& axis) { return axis.in == 1 && axis.out == 1; }

// H is cut to one period, whose repetitions count as planes, and an axis that changes nothing is merged away.
struct Reduced {
    int64_t planes;
    NearestAxis h;
    NearestAxis w;
    NearestAxis periodW;
    int64_t pixelBytes;
    int64_t inRowBytes;
    int64_t outRowBytes;
};

Reduced Reduce(const Problem& problem)
{
    const NearestAxis periodH = Period(problem.h);
    Reduced reduced{problem.planes, periodH, problem.w, Period(problem.w), problem.pixelBytes, 0, 0};
    if (!IsPoint(reduced.periodW)) {
        reduced.planes *= problem.h.out / periodH.out;
    } else if (!IsPoint(periodH)) {
        reduced = {problem.planes, POINT, problem.h, periodH, problem.pixelBytes * problem.w.in, 0, 0};
    } else {
        reduced = {1, POINT, POINT, POINT, problem.planes * problem.h.in * problem.w.in * problem.pixelBytes, 0, 0};
    }
    reduced.inRowBytes = reduced.w.in * reduced.pixelBytes;
    reduced.outRowBytes = reduced.w.out * reduced.pixelBytes;
    return reduced;
}

NearestWalk UnevenWalk(const NearestAxis& axis, int64_t planes)
{
    const float repeat = std::min(std::max(1.0f / axis.step, 1.0f), static_cast<float>(axis.out));
    return {axis, planes * axis.out, 0, static_cast<uint32_t>(repeat)};
}

// The walks over `planes` repetitions of a period.
std::vector<NearestWalk> Walks(const NearestAxis& period, int64_t planes)
{
    std::vector<NearestWalk> walks;
    if (period.in == 1 || period.out == 1) {
        walks.push_back({period, planes, static_cast<uint32_t>(period.in), static_cast<uint32_t>(period.out)});
    }
    if (walks.empty() || (planes < FEW_SHARES && period.out > 1)) {
        walks.push_back(UnevenWalk(period, planes));
    }
    return walks;
}

UpsampleNearestTilingData Plain(const Reduced& reduced, const NearestWalk& rows)
{
    UpsampleNearestTilingData data{};
    data.inBytes = reduced.planes * reduced.h.in * reduced.inRowBytes;
    data.outBytes = reduced.planes * reduced.h.out * reduced.outRowBytes;
    data.inRowBytes = reduced.inRowBytes;
    data.outRowBytes = reduced.outRowBytes;
    data.pixelBytes = reduced.pixelBytes;
    data.rows = rows;
    data.pixels.axis = reduced.w;
    data.foldedH = POINT;
    return data;
}

// How many cells to put into a lane, for each size in LANE_BYTES: as many as fit, and as many as keep blocks whole.
std::vector<int64_t> CellCounts(int64_t inBytes, int64_t outBytes, int64_t cells)
{
    const int64_t wholeOut = BLOCK / std::gcd(BLOCK, outBytes);
    const int64_t wholeIn = BLOCK / std::gcd(BLOCK, inBytes);
    const int64_t larger = std::max(inBytes, outBytes);
    std::vector<int64_t> counts;
    for (const int64_t bytes : LANE_BYTES) {
        for (const int64_t multiple : {int64_t{1}, std::min(wholeIn, wholeOut), std::max(wholeIn, wholeOut)}) {
            // An odd number of blocks from lane to lane spreads the lanes over the UB banks.
            const int64_t fitting = std::max(bytes / (larger * multiple), int64_t{1});
            const int64_t count = std::min((multiple == 1 ? fitting : (fitting - 1) | 1) * multiple, cells);
            if (count * larger <= MAX_LANE_BYTES) {
                counts.push_back(count);
            }
        }
    }
    std::sort(counts.begin(), counts.end());
    counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
    return counts;
}

// The tensor is a sequence of equal cells: periods of H or, where H does not change, of W. A row becomes some of them.
void AddFolded(const Reduced& reduced, std::vector<View>& views)
{
    const NearestAxis& w = IsPoint(reduced.h) ? reduced.periodW : reduced.w;
    const int64_t cells = reduced.planes * (reduced.w.out / w.out);
    const int64_t inBytes = reduced.pixelBytes * w.in * reduced.h.in;
    const int64_t outBytes = reduced.pixelBytes * w.out * reduced.h.out;
    if (int64_t{w.out} * reduced.h.out >= MAX_FOLDED_PIXELS) {
        return;
    }
    const auto add = [&](int64_t count) {
        UpsampleNearestTilingData data = Plain(reduced, {POINT, DivideUp(cells, count), 1, 1});
        data.inRowBytes = count * inBytes;
        data.outRowBytes = count * outBytes;
        data.pixels.axis = w;
        data.foldedH = reduced.h;
        data.folded = count > 1 || !IsPoint(reduced.h);
        views.push_back({data, count == 1});
    };
    if (!IsPoint(reduced.h) || w.out != reduced.w.out) {
        add(1);
    }
    for (const int64_t count : CellCounts(inBytes, outBytes, cells)) {
        if (count > 1) {
            add(count);
        }
    }
}

// Rows of whole blocks lie back to back in UB, so any number of periods of W can be a lane.
void AddStreamed(const Reduced& reduced, const NearestWalk& rows, std::vector<View>& views)
{
    if (IsPoint(reduced.h) || reduced.inRowBytes % BLOCK != 0 || reduced.outRowBytes % BLOCK != 0) {
        return;
    }
    const int64_t inBytes = reduced.periodW.in * reduced.pixelBytes;
    const int64_t outBytes = reduced.periodW.out * reduced.pixelBytes;
    for (const int64_t count : CellCounts(inBytes, outBytes, MAX_LANE_BYTES)) {
        if (count * outBytes % BLOCK == 0) {
            UpsampleNearestTilingData data = Plain(reduced, rows);
            data.pixels.axis = reduced.periodW;
            data.folded = count > 1;
            data.streamed = 1;
            data.laneInPitch = static_cast<uint32_t>(count * inBytes);
            data.laneOutPitch = static_cast<uint32_t>(count * outBytes);
            views.push_back({data, false});
        }
    }
}

}  // namespace

Views ViewsOf(const Problem& problem)
{
    const Reduced reduced = Reduce(problem);
    Views views;
    for (const NearestWalk& rows : Walks(reduced.h, reduced.planes)) {
        views.expanded.push_back({Plain(reduced, rows), true});
        AddStreamed(reduced, rows, views.expanded);
        // Where H does not change, COMMON walks the pixels of all planes as one row.
        const int64_t planes = IsPoint(reduced.h) ? reduced.planes : 1;
        for (const NearestWalk& pixels : Walks(reduced.periodW, planes * (reduced.w.out / reduced.periodW.out))) {
            UpsampleNearestTilingData data = Plain(reduced, rows);
            data.rows.shares /= planes;
            data.pixels = pixels;
            views.copied.push_back({data, true});
        }
    }
    AddFolded(reduced, views.expanded);
    return views;
}

}  // namespace nearest
}  // namespace optiling
