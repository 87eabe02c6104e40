// The pitches and UB buffers that a cut needs.
#include <algorithm>
#include <cmath>
#include "upsample_bilinear2d_tiling_plan.h"

namespace bilinear2d {
namespace {

constexpr int64_t kRepeatBytes = kRepeatBlocks * kBlockBytes;
constexpr int64_t kMaxGatherBlocks = kMaxRepeats * kRepeatBlocks;
constexpr int64_t kBankSpan = 64 * 1024;  // buffers in different spans of UB never share a bank
constexpr int64_t kLongPitch = 1024;      // floats; padding such a row to whole lines costs little

struct Geometry {
    int64_t pixel;    // elements from one pixel to the next
    int64_t columns;  // elements in a strip's output row
    int64_t pitch;    // floats in a row of the window
    int64_t offsets;  // entries in each offset table
    int64_t runRows;
    int64_t runBytes;
    int64_t laneBytes;
};

// In bytes, of one buffer where there are two.
struct Sizes {
    int64_t window;
    int64_t input;
    int64_t upper;
    int64_t weights;
    int64_t offsets;
    int64_t spare;
    int64_t output;

    int64_t UpperStart() const { return window + 2 * input; }
    int64_t SpareStart() const { return UpperStart() + upper + 2 * weights + kRepeatBytes + 2 * offsets; }
    int64_t Total() const { return SpareStart() + spare + 2 * output; }
};

// As the kernel's function of this name.
int64_t LanePitch(const Problem& p, int64_t columns)
{
    return (CeilDiv(columns, kTransposeColumns) | 1) * kTransposeColumns * p.ElementBytes();
}

int64_t WindowPitch(const Problem& p, const Cut& cut, int64_t columns)
{
    if (cut.key == BILINEAR2D_KEY_HEIGHT_FIRST) {
        return AlignUp(columns, kTransposeColumns) * cut.tileRows;
    }
    if (cut.key == BILINEAR2D_KEY_HEIGHT_FIRST_LANES) {
        return AlignUp(columns * cut.imageLanes, kRepeatFloats);
    }
    const bool blocks = cut.key == BILINEAR2D_KEY_BLOCKS || cut.key == BILINEAR2D_KEY_IMAGE_LANES;
    const int64_t pitch = AlignUp(columns * cut.imageLanes, blocks ? kRepeatBlocks * p.Lanes() : kRepeatFloats);
    return pitch < kLongPitch ? pitch : AlignUp(pitch, kLineBytes / kFloatBytes);
}

int64_t RunRows(const Problem& p, const Cut& cut)
{
    if (!cut.wholeRows || cut.rowPairs) {
        return cut.wholeRows ? 2 : 1;
    }
    // The kernel takes a run of one row to mean that rows are cut to the strip.
    return std::max<int64_t>(2, cut.key == BILINEAR2D_KEY_ROW_LANES ? cut.chunkRows / p.Lanes() : cut.chunkRows);
}

Geometry Measure(const Problem& p, const Cut& cut)
{
    Geometry g{};
    g.pixel = cut.slice != 0 ? cut.slice : p.channels;
    g.columns = cut.stripWidth * g.pixel;
    g.pitch = WindowPitch(p, cut, g.columns);
    g.runRows = RunRows(p, cut);
    const int64_t run = g.runRows * (cut.wholeRows ? p.w.in : SourceSpan(p.w, cut.stripWidth)) * g.pixel;
    g.runBytes = cut.key == BILINEAR2D_KEY_ROW_LANES ? LanePitch(p, run) : AlignUp(run * p.ElementBytes(), kBlockBytes);
    g.laneBytes = CeilDiv(cut.chunkRows, g.runRows) * g.runBytes;
    if (cut.HasImageLanes()) {
        g.laneBytes = LanePitch(p, g.laneBytes / p.ElementBytes());
    }
    g.offsets = cut.key == BILINEAR2D_KEY_GATHER         ? g.pitch
                : cut.key == BILINEAR2D_KEY_HEIGHT_FIRST ? g.pitch / cut.tileRows
                : cut.IsHeightFirst()                    ? cut.tileRows * g.pitch * kFloatBytes / kBlockBytes
                                                         : cut.chunkRows * g.pitch / p.Lanes();
    return g;
}

Sizes HeightFirstNeeds(const Problem& p, const Cut& cut, const Geometry& g)
{
    const int64_t widening = kFloatBytes / p.ElementBytes();
    const int64_t merged = cut.tileRows * LanePitch(p, g.runBytes / p.ElementBytes()) * widening;
    Sizes s{};
    s.window = g.pitch * kFloatBytes;
    s.input = g.laneBytes;
    s.output = cut.tileRows * LanePitch(p, g.columns);
    s.upper = std::max(merged, s.output * widening);
    s.weights = s.window;
    s.offsets = g.offsets * kFloatBytes;
    s.spare = std::max(merged, p.dtype == kFloat32 ? 0 : s.input * widening);
    return s;
}

Sizes HeightFirstLanesNeeds(const Problem& p, const Cut& cut, const Geometry& g)
{
    const int64_t taps = cut.tileRows * g.pitch * kFloatBytes;
    Sizes s{};
    s.input = cut.imageLanes * g.laneBytes;
    s.output = cut.imageLanes * LanePitch(p, cut.tileRows * g.columns);
    s.window = std::max(taps, 2 * s.input);
    s.upper = std::max(taps, s.input);
    s.weights = g.pitch * kFloatBytes;
    s.offsets = g.offsets * kFloatBytes;
    s.spare = std::max(cut.tileRows * p.w.in * p.channels * cut.imageLanes * kFloatBytes, s.output);
    return s;
}

Sizes WidthFirstNeeds(const Problem& p, const Cut& cut, const Geometry& g)
{
    const bool narrow = p.dtype != kFloat32;
    const int64_t taps = cut.chunkRows * g.pitch;
    Sizes s{};
    s.window = (taps + g.pitch) * kFloatBytes;
    s.input = g.laneBytes;
    s.upper = taps * kFloatBytes;
    s.weights = g.pitch * kFloatBytes;
    s.offsets = g.offsets * kFloatBytes;
    s.spare = narrow ? 2 * taps * p.ElementBytes() : 0;
    s.output = cut.tileRows * AlignUp(g.columns, p.Lanes()) * p.ElementBytes();
    if (cut.key == BILINEAR2D_KEY_ROW_LANES) {
        s.spare = std::max(s.input, 2 * p.Lanes() * LanePitch(p, g.runRows * g.pitch));
    } else if (cut.key == BILINEAR2D_KEY_IMAGE_LANES) {
        s.input *= cut.imageLanes;
        s.output = cut.imageLanes * LanePitch(p, cut.tileRows * g.columns);
        s.upper = std::max(s.upper, narrow ? s.input : s.output);
        s.spare = std::max(s.spare, narrow ? s.output : s.input);
    }
    if (narrow) {
        s.upper = std::max(s.upper, s.output / p.ElementBytes() * kFloatBytes);
    }
    return s;
}

// The blocks of transposed output in one tile of the bands strategy.
int64_t BandBlocks(const Problem& p, int64_t tileRows) { return tileRows / p.Lanes() * p.w.out * p.channels; }

// The floats that the bands strategy keeps at the start of the window: two for each row, and the order of blocks.
int64_t BandTableFloats(const Problem& p, int64_t tileRows)
{
    return 2 * tileRows + AlignUp(BandBlocks(p, tileRows), kRepeatFloats);
}

Sizes BandNeeds(const Problem& p, int64_t tileRows)
{
    const int64_t source = SourceSpan(p.h, tileRows) * p.w.in * p.channels;
    const int64_t columns = p.w.out * p.channels;
    const int64_t taps = tileRows * p.w.in * p.channels * kFloatBytes;
    Sizes s{};
    s.input = source * p.ElementBytes();
    s.output = p.Lanes() * LanePitch(p, BandBlocks(p, tileRows));
    s.window = BandTableFloats(p, tileRows) * kFloatBytes + std::max(taps, s.output);
    s.upper = std::max(taps, tileRows * columns * kFloatBytes);
    s.weights = tileRows * kFloatBytes;
    s.offsets = s.weights;
    s.spare = p.dtype == kFloat32 ? 0 : std::max(source * kFloatBytes, s.output);
    return s;
}

// The least size from `bytes` up that leaves `rest` when divided by a line.
int64_t WithRest(int64_t bytes, int64_t rest)
{
    return AlignUp(bytes + kLineBytes - rest, kLineBytes) - kLineBytes + rest;
}

// Two sources of one instruction are read in one cycle only if they lie half a line apart. That is arranged here for
// the lower taps against the upper taps and the output, and for both against their weights.
void Stagger(Sizes& s, int64_t carriedFloats)
{
    constexpr int64_t kHalf = kLineBytes / 2;
    s.window = WithRest(s.window, (carriedFloats * kFloatBytes + kHalf) % kLineBytes);
    s.input = AlignUp(s.input, kHalf);
    s.upper = AlignUp(s.upper, kLineBytes);
    s.weights = WithRest(s.weights, kHalf);
    s.offsets = AlignUp(s.offsets, kHalf);
    s.spare = WithRest(s.spare, kHalf);
    s.output = AlignUp(s.output, kLineBytes);
}

// A Cast stalls when it reads and writes one bank, so room that is left over pushes its operands into different spans.
void Spread(Sizes& s, int64_t ubBytes)
{
    const auto pad = [&](int64_t& buffer, int64_t missing) {
        const int64_t room = (ubBytes - s.Total()) / kLineBytes * kLineBytes;
        buffer += std::min(room, AlignUp(std::max<int64_t>(missing, 0), kLineBytes));
    };
    Sizes both = s;
    both.window += std::max<int64_t>(kBankSpan - s.UpperStart(), 0);
    both.upper += std::max<int64_t>(2 * kBankSpan - both.SpareStart(), 0);
    if (both.Total() + 2 * kLineBytes <= ubBytes) {
        pad(s.window, kBankSpan - s.UpperStart());
    }
    pad(s.upper, AlignUp(s.UpperStart() + s.upper, kBankSpan) - s.SpareStart());
}

uint16_t Blocks(int64_t bytes) { return static_cast<uint16_t>(bytes / kBlockBytes); }

// False if the buffers do not fit.
bool Place(Sizes s, int64_t carriedFloats, int64_t ubBytes, UpsampleBilinear2dTilingData& data)
{
    Stagger(s, carriedFloats);
    if (s.Total() > ubBytes) {
        return false;
    }
    Spread(s, ubBytes);
    data.windowBlocks = Blocks(s.window);
    data.inputBlocks = Blocks(s.input);
    data.upperBlocks = Blocks(s.upper);
    data.weightBlocks = Blocks(s.weights);
    data.offsetBlocks = Blocks(s.offsets);
    data.spareBlocks = Blocks(s.spare);
    data.outputBlocks = Blocks(s.output);
    return true;
}

}  // namespace

int64_t SourceSpan(const Extent& extent, int64_t count)
{
    // Past 2^23, dst + 0.5 rounds by up to a half. A position rounds by up to half a unit in its last place.
    const double steps = static_cast<double>(extent.out > kMaxAxis / 2 ? count : count - 1);
    const double rounding = static_cast<double>(extent.in) / static_cast<double>(kMaxAxis / 2);
    const double span = std::floor(steps * extent.step + rounding) + 3;
    return static_cast<int64_t>(std::min(span, static_cast<double>(extent.in)));
}

bool LayOut(const Problem& problem, const Cut& cut, int64_t ubBytes, UpsampleBilinear2dTilingData& data)
{
    const Geometry g = Measure(problem, cut);
    const Sizes s = !cut.IsHeightFirst()  ? WidthFirstNeeds(problem, cut, g)
                    : cut.HasImageLanes() ? HeightFirstLanesNeeds(problem, cut, g)
                                          : HeightFirstNeeds(problem, cut, g);
    if ((cut.key != BILINEAR2D_KEY_GATHER && g.offsets > kMaxGatherBlocks) ||
        !Place(s, cut.IsHeightFirst() ? 0 : g.pitch, ubBytes, data)) {
        return false;
    }
    data.rowPairs = cut.rowPairs;
    data.stripWidth = static_cast<uint16_t>(cut.stripWidth);
    data.foldStep = static_cast<uint16_t>(cut.foldStep);
    data.slice = static_cast<uint16_t>(cut.slice);
    data.pitch = static_cast<uint16_t>(g.pitch);
    data.chunkRows = static_cast<uint16_t>(cut.chunkRows);
    data.runRows = static_cast<uint16_t>(g.runRows);
    data.runBlocks = Blocks(g.runBytes);
    data.laneBlocks = Blocks(g.laneBytes);
    data.laneGroups = static_cast<uint16_t>(cut.imageLanes / problem.Lanes());
    data.tileRows = static_cast<uint16_t>(cut.tileRows);
    return true;
}

bool LayOutBands(const Problem& problem, int64_t tileRows, int64_t ubBytes, UpsampleBilinear2dTilingData& data)
{
    data.tileRows = static_cast<uint16_t>(tileRows);
    return BandBlocks(problem, tileRows) <= kMaxGatherBlocks &&
           Place(BandNeeds(problem, tileRows), BandTableFloats(problem, tileRows), ubBytes, data);
}

}  // namespace bilinear2d
