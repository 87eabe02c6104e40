// A rough time for a cut, in core cycles, with the data not in L2. It only has to rank cuts.
#include <algorithm>
#include <cmath>
#include "upsample_bilinear2d_tiling_plan.h"

namespace bilinear2d {
namespace {

constexpr double kChipBytesPerCycle = 805;
constexpr double kCoreBytesPerCycle = 45;
constexpr double kBurstCycles = 8.3;
constexpr double kCopyCycles = 21;
constexpr double kLoadLatency = 430;
constexpr double kLaunchPerCore = 92;
constexpr double kDrain = 22;  // before an instruction that depends on the last
constexpr int64_t kRequestBytes = 128;

// Vector cycles for 64 elements
constexpr double kGather = 12;
constexpr double kGatherbPerByte = 0.75;   // times the bytes of an element
constexpr double kTransposePerByte = 0.5;  // the same

// Scalar cycles
constexpr double kIssue = 8;
constexpr double kPerOutputRow = 50;
constexpr double kPerChunk = 150;
constexpr double kPerTile = 150;
constexpr double kPerTranspose = 100;

// Sharing strips out leaves a core's output in pieces, so it has to be clearly faster.
constexpr double kSplitPenalty = 1.03;

// The cost of one chunk or one tile.
struct Step {
    double bytes;  // of bandwidth
    double copy;   // the least cycles for which it holds its copy pipe
    double vector;
    double scalar;
};

// Memory serves short bursts in whole requests, and long ones in whole lines. Bursts start on multiples of `grid`.
double BurstBytes(int64_t bytes, int64_t grid)
{
    if (bytes < kLineBytes) {
        return static_cast<double>(AlignUp(bytes, kRequestBytes));
    }
    const int64_t alignment = std::min<int64_t>(grid & -grid, kLineBytes);
    return static_cast<double>(AlignUp(bytes, alignment) + kLineBytes - alignment);
}

Step Copies(int64_t copies, int64_t burstsEach, int64_t bytes, int64_t grid)
{
    const double count = static_cast<double>(copies);
    const double bursts = static_cast<double>(burstsEach);
    return {count * bursts * BurstBytes(bytes, grid), count * std::max(kCopyCycles, bursts * kBurstCycles), 0,
            count * 3 * kIssue};
}

class Estimate {
public:
    Estimate(const Problem& p, const Cut& cut, const UpsampleBilinear2dTilingData& t)
        : p_(p),
          cut_(cut),
          t_(t),
          imageLanes_(cut.key == BILINEAR2D_KEY_IMAGE_LANES),
          pixel_(cut.slice != 0 ? cut.slice : p.channels),
          laneImages_(imageLanes_ ? CeilDiv(p.images, p.Lanes()) : p.images),
          rows_(laneImages_ * p.h.out),
          strips_(CeilDiv(p.w.out, cut.stripWidth) * CeilDiv(p.channels, pixel_)),
          rowsIn_(cut.rowPairs ? 2 : static_cast<double>(p.h.in) / static_cast<double>(p.h.out))
    {
        chunk_ = Load();
        AddBlendAlongW(chunk_);
        const double chunkOutput = static_cast<double>(cut.chunkRows) / rowsIn_;
        tileRows_ = chunkOutput / std::ceil(chunkOutput / static_cast<double>(cut.tileRows));
        tileRows_ = std::max(tileRows_, 1.0);
        tile_ = Store(std::llround(tileRows_));
        const double scale = tileRows_ / std::round(tileRows_);
        tile_.bytes *= scale;
        AddBlendAlongH(tile_);
    }

    int64_t Items(bool split) const { return split ? rows_ * strips_ : rows_; }

    // The cycles that one core would need for everything, if memory had no other users.
    double SerialCycles() const
    {
        const double rows = static_cast<double>(rows_) * static_cast<double>(strips_);
        const double chunks = rows * rowsIn_ / static_cast<double>(cut_.chunkRows);
        const double tiles = rows / tileRows_;
        return static_cast<double>(strips_) * Tables() +
               std::max({chunks * chunk_.vector + tiles * tile_.vector, chunks * chunk_.scalar + tiles * tile_.scalar,
                         (chunks * chunk_.bytes + tiles * tile_.bytes) / kCoreBytesPerCycle});
    }

    // Of the busiest core.
    double Cycles(int64_t blocks, bool split) const
    {
        const int64_t items = CeilDiv(Items(split), blocks);
        const bool straddles = split && strips_ > 1 && rows_ % items != 0 && items % rows_ != 0;
        const double visits = static_cast<double>(split ? CeilDiv(items, rows_) + straddles : strips_);
        const double rows = static_cast<double>(items) / (split ? visits : 1);
        const double halo = cut_.rowPairs || p_.h.in == p_.h.out || p_.h.in == 1 ? 0 : std::max(1.5 - rowsIn_, 0.0);
        const double loaded = (rows * rowsIn_ + halo) / static_cast<double>(cut_.chunkRows);
        const double chunks = std::ceil(loaded);
        const double tiles = rows / tileRows_;

        const double rate = std::min(kChipBytesPerCycle / static_cast<double>(blocks), kCoreBytesPerCycle);
        const double load = std::max(chunk_.bytes / rate, chunk_.copy);
        const double store = std::max(tile_.bytes / rate, tile_.copy);
        const double blended = cut_.key == BILINEAR2D_KEY_ROW_LANES ? (chunks + loaded) / 2 : loaded;
        const double vector = blended * chunk_.vector + tiles * tile_.vector + (chunks - loaded) * 8 * kDrain;
        const double compute = std::max(vector, chunks * chunk_.scalar + tiles * tile_.scalar);

        // While a chunk is blended along W, memory has only the next chunk and the last two tiles to work on.
        const double firstChunk = std::min(loaded, 1.0);
        const double firstTile = std::min(tiles, 1.0);
        const double refill =
            blended / std::max(loaded, 1.0) * (loaded < 1 ? 1 : firstChunk * loaded / blended) * chunk_.vector +
            firstTile * std::max(tile_.vector, tile_.scalar);
        const double stall = std::max(refill - load - 1.5 * store, 0.0);
        const double start = std::max(kLoadLatency + firstChunk * load, Tables());
        const double byMemory = visits * (loaded * load + tiles * store + chunks * stall) +
                                (visits - 1) * std::max(Tables() + refill - 2 * load - 1.5 * store, 0.0) +
                                std::max(start + refill - std::min(loaded, 2.0) * load, 0.0) +
                                (chunks > 1 ? std::max(refill - 1.5 * store, 0.0) : 0) * (load > store);
        const double byCompute = start + visits * compute + (visits - 1) * Tables() + firstTile * store;
        // When the two are close, each sometimes waits for the other.
        const double time = std::max(byMemory, byCompute) + 0.1 * std::min(byMemory, byCompute);
        return (kLaunchPerCore * static_cast<double>(blocks) + time) * (split ? kSplitPenalty : 1);
    }

private:
    int64_t UsedLanes() const { return CeilDiv(p_.images, laneImages_); }

    Step Load() const
    {
        const int64_t rowBytes = p_.w.in * p_.PixelBytes();
        const int64_t copies = cut_.rowPairs ? cut_.chunkRows / 2 : 1;
        const int64_t rows = cut_.chunkRows / copies;
        if (imageLanes_) {
            return Copies(copies, UsedLanes(), rows * rowBytes, rowBytes);
        }
        if (cut_.wholeRows) {
            return Copies(copies, CeilDiv(rows, t_.runRows), std::min<int64_t>(rows, t_.runRows) * rowBytes, rowBytes);
        }
        const int64_t span = SourceSpan(p_.w, cut_.stripWidth);
        if (cut_.slice != 0) {
            const int64_t bytes = std::min(cut_.slice, p_.channels) * p_.ElementBytes();
            return Copies(cut_.chunkRows, span, bytes, p_.PixelBytes() | bytes);
        }
        return Copies(copies, rows, span * p_.PixelBytes(), span == p_.w.in ? rowBytes : p_.PixelBytes());
    }

    Step Store(int64_t rows) const
    {
        const int64_t rowBytes = p_.w.out * p_.PixelBytes();
        if (imageLanes_) {
            return Copies(1, UsedLanes(), rows * rowBytes, rowBytes);
        }
        if (cut_.slice != 0) {
            const int64_t bytes = std::min(cut_.slice, p_.channels) * p_.ElementBytes();
            return Copies(rows, cut_.stripWidth, bytes, p_.PixelBytes() | bytes);
        }
        const int64_t bytes = cut_.stripWidth * p_.PixelBytes();
        if (bytes == rowBytes && bytes % kBlockBytes == 0) {
            return Copies(1, 1, rows * bytes, bytes);
        }
        return Copies(1, rows, bytes, rowBytes | bytes);
    }

    void AddBlendAlongW(Step& step) const
    {
        const double size = static_cast<double>(p_.ElementBytes());
        const double rows = static_cast<double>(cut_.chunkRows);
        const double perRow = static_cast<double>(t_.pitch) / kRepeatFloats;
        const double taps = 2 * rows * perRow;
        const double transposeInput = static_cast<double>(t_.inputBlocks) / 4;
        const bool narrow = p_.dtype != kFloat32;
        step.vector = 1.5 * taps + perRow + 5 * kDrain + (narrow ? taps + kDrain : 0);
        step.scalar += kPerChunk + 2 * std::min(rows, perRow) * kIssue + (cut_.rowPairs ? rows / 2 * kPerOutputRow : 0);
        if (cut_.key == BILINEAR2D_KEY_GATHER) {
            const double repeats = static_cast<double>(narrow ? AlignUp(t_.pitch, 2 * kRepeatFloats) : t_.pitch);
            step.vector += 2 * rows * (3 + kGather * repeats / kRepeatFloats);
            step.scalar += 4 * rows * kIssue;
            return;
        }
        step.vector += taps * kGatherbPerByte * size + kDrain;
        if (cut_.key == BILINEAR2D_KEY_ROW_LANES) {
            step.vector += transposeInput + taps * (kTransposePerByte * size + !narrow) + 2 * kDrain;
            step.scalar += 3 * kPerTranspose + 2 * static_cast<double>(p_.Lanes()) * kIssue;
        } else if (imageLanes_) {
            step.vector += transposeInput + kDrain;
            step.scalar += kPerTranspose;
        }
    }

    void AddBlendAlongH(Step& step) const
    {
        const int64_t length = cut_.stripWidth * pixel_ * (imageLanes_ ? p_.Lanes() : 1);
        const double repeats = static_cast<double>(CeilDiv(length, kRepeatFloats));
        const bool staggered = (length - t_.pitch) % (2 * kRepeatFloats) == 0;
        const double all = tileRows_ * static_cast<double>(length) / kRepeatFloats;
        step.vector = tileRows_ * (std::max(repeats, 3.0) + std::max(staggered ? repeats : 2 * repeats, 3.0)) +
                      2 * kDrain + (p_.dtype != kFloat32 ? all + kDrain : 0);
        step.scalar += kPerTile + tileRows_ * kPerOutputRow;
        if (imageLanes_) {
            step.vector += all * kTransposePerByte * static_cast<double>(p_.ElementBytes()) + kDrain;
            step.scalar += kPerTranspose;
        }
    }

    // About thirty dependent instructions over one entry for each element or block of a row.
    double Tables() const
    {
        const bool blocks = imageLanes_ || cut_.key == BILINEAR2D_KEY_BLOCKS;
        const double entries = static_cast<double>(blocks ? t_.pitch / p_.Lanes() : t_.pitch);
        return 30 * kDrain + 50 * entries / kRepeatFloats;
    }

    const Problem& p_;
    const Cut& cut_;
    const UpsampleBilinear2dTilingData& t_;
    bool imageLanes_;
    int64_t pixel_;
    int64_t laneImages_;
    int64_t rows_;  // output rows of a strip
    int64_t strips_;
    double rowsIn_;  // source rows for each output row
    double tileRows_ = 0;
    Step chunk_{};
    Step tile_{};
};

}  // namespace

double ShareOut(const Problem& problem, const Cut& cut, int64_t cores, Plan& plan)
{
    const Estimate estimate(problem, cut, plan.data);
    // One more core shortens the work but lengthens the launch. The sum is least at the square root.
    const double useful =
        std::min(std::ceil(std::sqrt(estimate.SerialCycles() / kLaunchPerCore)), static_cast<double>(cores));
    double best = HUGE_VAL;
    for (const bool split : {false, true}) {
        const int64_t items = estimate.Items(split);
        const int64_t blocks = std::min(items, static_cast<int64_t>(useful));
        const double cycles = estimate.Cycles(blocks, split);
        if (cycles < best) {
            best = cycles;
            plan.blocks = blocks;
            plan.data.splitStrips = split;
        }
    }
    return best;
}

}  // namespace bilinear2d
