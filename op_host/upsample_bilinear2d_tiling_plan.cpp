// Chooses a plan: lists the cuts that suit a problem, and keeps the one with the least estimated time.
#include "upsample_bilinear2d_tiling_plan.h"

#include <algorithm>
#include <cmath>

namespace bilinear2d {
namespace {

constexpr int64_t kMaxUbBytes = 256 * 1024;  // keeps every size within the tiling data's 16 bits
constexpr int64_t kMaxColumns = 4096;        // elements in a strip's row; more leave no room for rows
constexpr int64_t kShortRow = 256;           // floats; instructions on less are bound by the scalar unit
constexpr int64_t kMaxChunkRows = 128;
constexpr int64_t kMaxBandTileRows = 4096;  // keeps the products in the kernel's SplitDistances exact
constexpr int64_t kStripTries = 5;          // narrower strips than the widest few that fit only add borders
constexpr int64_t kTileTries = 3;
constexpr int64_t kCopyTileBytes = 32 * 1024;
constexpr int64_t kCopyBytesPerCore = 16 * 1024;

// Beyond these steps every position is past the last pixel, or before the first.
constexpr float kMaxStep = 33554432.0f;  // 2^25
constexpr float kMinStep = 0.5f / kMaxStep;

void EncodeStep(float step, int32_t& mantissa, uint8_t& shift)
{
    constexpr int kMantissaBits = 24;
    int exponent = 0;
    mantissa = static_cast<int32_t>(std::ldexp(std::frexp(step, &exponent), kMantissaBits));
    shift = static_cast<uint8_t>(kMantissaBits + 2 - exponent);
}

UpsampleBilinear2dTilingData Describe(const Problem& p)
{
    UpsampleBilinear2dTilingData data{};
    data.images = p.images;
    data.channels = p.channels;
    data.inH = static_cast<int32_t>(p.h.in);
    data.inW = static_cast<int32_t>(p.w.in);
    data.outH = static_cast<int32_t>(p.h.out);
    data.outW = static_cast<int32_t>(p.w.out);
    EncodeStep(p.h.step, data.mantissaH, data.shiftH);
    EncodeStep(p.w.step, data.mantissaW, data.shiftW);
    data.alignCorners = p.alignCorners;
    data.dtype = p.dtype;
    return data;
}

// Also serves an empty batch, as a copy of no bytes.
bool PlanCopy(const Problem& p, const Platform& platform, Plan& plan)
{
    const int64_t bytes = p.images * p.h.in * p.w.in * p.PixelBytes();
    const int64_t tile = std::min(kCopyTileBytes, platform.ubBytes / 2 / kLineBytes * kLineBytes);
    plan.key = BILINEAR2D_KEY_COPY;
    plan.blocks = std::max<int64_t>(1, std::min(platform.cores, bytes / kCopyBytesPerCore));
    plan.data.inputBlocks = static_cast<uint16_t>(tile / kBlockBytes);
    return tile > 0;
}

// The output pixels after which the weights repeat and the taps have moved on by whole pixels, or 0 if that is not
// certain. With a step of advance / period, positions are multiples of 1 / (2 * period). None is rounded while those
// multiples stay within 2^24.
int64_t TapPeriod(const Extent& extent)
{
    for (int64_t period = 1; period <= kMaxColumns; period *= 2) {
        const double advance = static_cast<double>(period) * extent.step;
        if (advance >= 1 && advance == std::floor(advance)) {
            return 2 * advance * static_cast<double>(extent.out) <= kMaxAxis ? period : 0;
        }
    }
    return 0;
}

struct Best {
    double cycles;
    Plan plan;

    void Offer(const Plan& trial, double trialCycles)
    {
        if (trialCycles < cycles) {
            *this = {trialCycles, trial};
        }
    }
};

class Search {
public:
    Search(const Problem& problem, const Platform& platform, Best& best)
        : p_(problem), platform_(platform), best_(best), trial_{0, 0, Describe(problem)}
    {
    }

    void Run()
    {
        TryStrategies(false);
        // With more than two source rows for each output row, some are never needed.
        if (p_.h.in > 2 * p_.h.out) {
            TryStrategies(true);
        }
        if (p_.h.in >= std::max<int64_t>(p_.h.out, 2) && p_.w.in < p_.w.out && p_.channels <= kMaxColumns) {
            TryStrips({BILINEAR2D_KEY_HEIGHT_FIRST, true});
            TryHeightFirstLanes();
        }
        if (p_.h.in == p_.h.out) {
            TryFolds();
        }
    }

    void RunImageLanes()
    {
        if (p_.channels <= kMaxColumns) {
            TryImageLanes(false);
        }
    }

private:
    void TryStrategies(bool rowPairs)
    {
        const bool wholeBlocks = p_.PixelBytes() % kBlockBytes == 0;
        if (p_.channels <= kMaxColumns && wholeBlocks) {
            TryStrips({BILINEAR2D_KEY_BLOCKS, rowPairs});
        } else if (p_.channels <= kMaxColumns) {
            TryStrips({BILINEAR2D_KEY_GATHER, rowPairs});
            TryStrips({BILINEAR2D_KEY_ROW_LANES, rowPairs});
        }
        if (p_.channels <= kMaxColumns && p_.images > 1) {
            TryImageLanes(rowPairs);
        }
        if (p_.PixelBytes() > (wholeBlocks ? kLineBytes : kBlockBytes)) {
            TrySlices(rowPairs);
        }
    }

    // More groups of lanes lengthen a short row, but shorten each lane's bursts.
    bool WantsMoreLanes(const Cut& cut) const
    {
        return cut.imageLanes < p_.images && cut.imageLanes * p_.w.out * p_.channels < kShortRow;
    }

    void TryImageLanes(bool rowPairs)
    {
        Cut cut = {BILINEAR2D_KEY_IMAGE_LANES, rowPairs, 0, true, p_.w.out, p_.Lanes()};
        while (TryChunks(cut) && WantsMoreLanes(cut)) {
            cut.imageLanes *= 2;
        }
    }

    // Float32 has twice the time for each element, and does without.
    void TryHeightFirstLanes()
    {
        if (p_.images == 1 || p_.dtype == kFloat32 || p_.w.out * p_.channels > kMaxColumns) {
            return;
        }
        for (const bool rowPairs : {true, false}) {
            Cut cut = {BILINEAR2D_KEY_HEIGHT_FIRST_LANES, rowPairs, 0, true, p_.w.out, p_.Lanes()};
            while (TryLaneTiles(cut) && WantsMoreLanes(cut)) {
                cut.imageLanes *= 2;
            }
        }
    }

    // Without row pairs, a chunk has room for every image that its tile may touch.
    bool TryLaneTiles(Cut cut)
    {
        for (cut.tileRows = 1; cut.tileRows <= kMaxTileRows; cut.tileRows = NextCount(cut.tileRows)) {
            cut.chunkRows = cut.rowPairs ? 2 * cut.tileRows : (CeilDiv(cut.tileRows - 1, p_.h.out) + 1) * p_.h.in;
            if (!Try(cut)) {
                break;
            }
        }
        return cut.tileRows > 1;
    }

    // With too few rows to pay for the tables, strips whose taps repeat serve as rows.
    void TryFolds()
    {
        const int64_t period = TapPeriod(p_.w);
        for (int64_t width = period; width != 0 && width < p_.w.out && width <= kMaxColumns / p_.channels; width *= 2) {
            Cut cut;
            cut.stripWidth = width;
            cut.foldStep = static_cast<int64_t>(static_cast<float>(width) * p_.w.step);
            for (const uint64_t key : {BILINEAR2D_KEY_GATHER, BILINEAR2D_KEY_ROW_LANES}) {
                cut.key = key;
                if (width * p_.channels >= kRepeatFloats && cut.foldStep <= UINT16_MAX) {
                    TryChunks(cut);
                }
            }
        }
    }

    // Wide pixels are padded to whole blocks, or cut into slices of whole lines.
    void TrySlices(bool rowPairs)
    {
        const int64_t padded = AlignUp(p_.channels, p_.Lanes());
        if (padded != p_.channels && padded <= kMaxColumns) {
            TryStrips({BILINEAR2D_KEY_BLOCKS, rowPairs, padded});
        }
        for (int64_t slice = kLineBytes / p_.ElementBytes(); slice < std::min(p_.channels, kMaxColumns); slice *= 2) {
            TryStrips({BILINEAR2D_KEY_BLOCKS, rowPairs, slice});
        }
    }

    // Strips of equal width, from the widest down.
    void TryStrips(Cut cut)
    {
        const int64_t pixel = cut.slice != 0 ? cut.slice : p_.channels;
        int64_t strips = CeilDiv(p_.w.out, kMaxColumns / pixel);
        for (int64_t fitted = 0; fitted < kStripTries;) {
            cut.stripWidth = CeilDiv(p_.w.out, strips);
            cut.wholeRows = strips == 1 && cut.slice == 0 && cut.key != BILINEAR2D_KEY_HEIGHT_FIRST;
            bool fits = cut.wholeRows && TryChunks(cut);
            if (!fits || cut.key == BILINEAR2D_KEY_ROW_LANES) {
                cut.wholeRows = false;
                fits = TryChunks(cut) || fits;
            }
            fitted += fits;
            if (cut.stripWidth == 1) {
                return;
            }
            strips = std::max(NextCount(strips), CeilDiv(p_.w.out, cut.stripWidth - 1));
        }
    }

    // The next of 1, 2, 3, 4, 6, 8, 12, 16, ...
    static int64_t NextCount(int64_t count)
    {
        int64_t power = 1;
        while (power <= count) {
            power *= 2;
        }
        return count < power / 4 * 3 ? power / 4 * 3 : power;
    }

    // False if not even the smallest chunk fits.
    bool TryChunks(Cut cut)
    {
        if (cut.key == BILINEAR2D_KEY_HEIGHT_FIRST) {
            cut.tileRows = kBlockFloats;
            cut.chunkRows = 2 * cut.tileRows;
            return Try(cut);
        }
        int64_t unit = cut.rowPairs ? 2 : 1;
        int64_t most = kMaxChunkRows;
        if (cut.key == BILINEAR2D_KEY_ROW_LANES) {
            unit = p_.Lanes();
            most = !cut.wholeRows ? unit : cut.rowPairs ? 2 * unit : most;
        }
        bool fits = false;
        int64_t count = cut.key == BILINEAR2D_KEY_ROW_LANES && cut.wholeRows ? 2 : 1;
        for (; count * unit <= most; count = NextCount(count)) {
            cut.chunkRows = count * unit;
            if (!TryTiles(cut)) {
                break;
            }
            fits = true;
        }
        return fits;
    }

    // A chunk's output rows go into equal tiles: as few as fit, or a few more.
    bool TryTiles(Cut cut)
    {
        const int64_t rows = cut.rowPairs ? cut.chunkRows / 2 : CeilDiv(cut.chunkRows * p_.h.out, p_.h.in);
        cut.tileRows = 1;
        if (!LayOut(p_, cut, platform_.ubBytes, trial_.data)) {
            return false;
        }
        int64_t fitted = 0;
        for (int64_t tiles = CeilDiv(rows, kMaxTileRows); fitted < kTileTries; tiles = NextCount(tiles)) {
            cut.tileRows = CeilDiv(rows, tiles);
            fitted += Try(cut);
            if (cut.tileRows == 1) {
                break;
            }
        }
        return true;
    }

    bool Try(const Cut& cut)
    {
        if (!LayOut(p_, cut, platform_.ubBytes, trial_.data)) {
            return false;
        }
        trial_.key = cut.key;
        const double cycles = ShareOut(p_, cut, platform_.cores, trial_);
        best_.Offer(trial_, cycles);
        return true;
    }

    const Problem& p_;
    const Platform platform_;
    Best& best_;
    Plan trial_;
};

// Beyond these limits the kernel's split positions are no longer exact.
void TryBands(const Problem& p, const Platform& platform, Best& best)
{
    if (p.h.in == p.h.out || p.h.out > kMaxAxis / 2 || p.h.step >= kMaxAxis / 2 ||
        std::max(p.w.in, p.w.out) * p.channels > kMaxBandColumns) {
        return;
    }
    Plan trial = {BILINEAR2D_KEY_BANDS, 0, Describe(p)};
    const int64_t most = std::min(AlignUp(p.h.out, kRepeatFloats), kMaxBandTileRows);
    for (int64_t rows = kRepeatFloats; rows <= most && LayOutBands(p, rows, platform.ubBytes, trial.data);
         rows += kRepeatFloats) {
        const double cycles = ShareOutBands(p, platform.cores, trial);
        best.Offer(trial, cycles);
    }
}

}  // namespace

Extent MakeExtent(int64_t in, int64_t out, float givenStep, bool alignCorners)
{
    if (in == out) {
        return {in, out, 1.0f};
    }
    if (alignCorners) {
        return {in, out, out > 1 ? static_cast<float>(in - 1) / static_cast<float>(out - 1) : 0.0f};
    }
    const float step = givenStep > 0 ? givenStep : static_cast<float>(in) / static_cast<float>(out);
    return {in, out, std::min(std::max(step, kMinStep), kMaxStep)};
}

bool MakePlan(const Problem& problem, const Platform& platform, Plan& plan)
{
    const Platform usable = {platform.cores, std::min(platform.ubBytes, kMaxUbBytes)};
    plan = {0, 0, Describe(problem)};
    if (problem.images == 0 || (problem.h.in == problem.h.out && problem.w.in == problem.w.out)) {
        return PlanCopy(problem, usable, plan);
    }
    Best best = {HUGE_VAL, plan};
    Search(problem, usable, best).Run();
    TryBands(problem, usable, best);
    const Extent one = MakeExtent(1, 1, 0, false);
    if (problem.h.in == problem.h.out) {
        // Rows that do not mix are images of their own: many short ones, or a few tall ones that are one pixel wide.
        Problem rows = problem;
        rows.images *= problem.h.in;
        rows.h = one;
        if (problem.h.in > 1) {
            Search(rows, usable, best).RunImageLanes();
        }
        std::swap(rows.h, rows.w);
        TryBands(rows, usable, best);
    }
    if (problem.w.in == problem.w.out && problem.w.in * problem.channels <= kShortRow) {
        // Short rows that keep their width are the pixels of a single row.
        const Problem turned = {problem.images, problem.w.in * problem.channels, one, problem.h, problem.alignCorners,
                                problem.dtype};
        Search(turned, usable, best).Run();
    }
    plan = best.plan;
    return best.cycles < HUGE_VAL;
}

}  // namespace bilinear2d
