// A rough time for a cut. It only has to rank cuts.
#include "upsample_bilinear2d_tiling_cost.h"

namespace bilinear2d {
namespace {

constexpr int64_t kFoldedRuns = 3;  // of a folded row: its first strip, the inner ones and its last

class Estimate {
public:
    Estimate(const Problem& p, const Cut& cut, const UpsampleBilinear2dTilingData& t)
        : p_(p),
          cut_(cut),
          t_(t),
          imageLanes_(cut.HasImageLanes()),
          heightFirst_(cut.IsHeightFirst()),
          folded_(cut.foldStep != 0),
          narrow_(p.dtype != kFloat32),
          pixel_(cut.slice != 0 ? cut.slice : p.channels),
          laneImages_(CeilDiv(p.images, cut.imageLanes)),
          rows_(laneImages_ * p.h.out),
          strips_(CeilDiv(p.w.out, cut.stripWidth) * CeilDiv(p.channels, pixel_)),
          rowsIn_(cut.rowPairs ? 2 : Real(p.h.in) / Real(p.h.out)),
          chunkRows_(heightFirst_ ? Real(cut.tileRows) * rowsIn_ : Real(cut.chunkRows))
    {
        const int64_t chunkOutput = heightFirst_   ? cut.tileRows
                                    : cut.rowPairs ? cut.chunkRows / 2
                                                   : CeilDiv(cut.chunkRows * p.h.out, p.h.in);
        const double tiles = Real(CeilDiv(chunkOutput, cut.tileRows));
        tileRows_ = std::max(chunkRows_ / rowsIn_ / tiles, 1.0);
        chunk_ = Load();

        tile_ = Store(cut.tileRows);
        tile_.bytes *= tileRows_ / Real(cut.tileRows);
        if (heightFirst_ && imageLanes_) {
            AddHeightFirstLanes(chunk_);
        } else if (heightFirst_) {
            AddHeightFirst(chunk_);
        } else {
            AddBlendAlongW(chunk_);
            AddBlendAlongH(tile_);
        }
    }

    int64_t Items(bool split) const { return split || folded_ ? rows_ * strips_ : rows_; }

    // The cycles that one core would need for everything, if memory had no other users.
    double SerialCycles() const
    {
        const double rows = Real(Items(true));
        const double chunks = rows * rowsIn_ / chunkRows_;
        const double tiles = rows / tileRows_;
        return Real(folded_ ? kFoldedRuns * rows_ : strips_) * Tables() +
               std::max({chunks * chunk_.vector + tiles * tile_.vector, chunks * chunk_.scalar + tiles * tile_.scalar,
                         (chunks * chunk_.bytes + tiles * tile_.bytes) / kCoreBytesPerCycle});
    }

    // Of the busiest core.
    double Cycles(int64_t blocks, bool split) const
    {
        const int64_t items = CeilDiv(Items(split), blocks);
        const double visits = Real(Visits(items, blocks, split));
        const double rate = BytesPerCycle(blocks);
        const double time = CoreCycles(visits, Real(items) / (split || folded_ ? visits : 1), rate);
        const bool transposes = cut_.key != BILINEAR2D_KEY_GATHER && cut_.key != BILINEAR2D_KEY_BLOCKS;
        return (kLaunchPerCore * Real(blocks) + time) * (split || imageLanes_ ? kScatterPenalty : 1) *
               (transposes ? kTransposePenalty : 1);
    }

private:
    // How often the busiest core builds tables.
    int64_t Visits(int64_t items, int64_t blocks, bool split) const
    {
        if (folded_) {
            return std::min(rows_ == 1 ? kFoldedRuns - 1 : kFoldedRuns * CeilDiv(items, strips_), items);
        }
        const bool straddles = strips_ > 1 && blocks % strips_ != 0 && items % rows_ != 0;
        return split ? std::min(CeilDiv(items, rows_) + straddles, items) : strips_;
    }

    // For a core that takes `rows` output rows of each of `visits` strips.
    double CoreCycles(double visits, double rows, double bytesPerCycle) const
    {
        const bool borders = !cut_.rowPairs && p_.h.in != p_.h.out && p_.h.in > 1;
        const double loaded = (rows * rowsIn_ + (borders ? std::max(2 - rowsIn_, 0.0) : 0)) / chunkRows_;
        const double chunks = std::ceil(loaded);
        const double tiles = rows / tileRows_;
        const double load = std::max(chunk_.bytes / bytesPerCycle, chunk_.copy);
        const double store = std::max(tile_.bytes / bytesPerCycle, tile_.copy);

        // Transposing rows costs as much for a few lanes as for all.
        const double fixed = heightFirst_                           ? chunk_.vector
                             : cut_.key == BILINEAR2D_KEY_ROW_LANES ? 0.55 * chunk_.vector
                                                                    : 5 * kDrain;
        const double alongW = chunks * fixed + loaded * (chunk_.vector - fixed);
        const double compute = std::max(alongW + tiles * tile_.vector, chunks * chunk_.scalar + tiles * tile_.scalar);
        const double firstTile = std::min(tiles, 1.0);
        const double start = std::max(kLoadLatency / 2 + std::min(loaded, 1.0) * load, Tables());
        const double byCompute = start + visits * compute + (visits - 1) * Tables() + firstTile * store + kStoreLatency;

        // From a chunk's arrival to its first tile, memory has only the next chunk and the last two tiles to work on.
        const double refill =
            fixed + std::min(loaded, 1.0) * (chunk_.vector - fixed) + firstTile * std::max(tile_.vector, tile_.scalar);
        const double queued = std::min(2 * store, std::max(tiles * store / loaded, 0.0));
        const double idle = std::max(start + refill - std::min(loaded * visits, 2.0) * load, 0.0) +
                            (visits * chunks - 1) * std::max(refill - load - queued, 0.0) +
                            (visits - 1) * std::max(Tables() + refill - 2 * load - queued, 0.0) +
                            (chunks > 1 ? std::max(refill - queued, 0.0) / 2 : 0);
        const double byMemory = visits * (loaded * load + tiles * store) + idle;
        // When the two are close, each sometimes waits for the other.
        return std::max(byMemory, byCompute) + 0.05 * std::min(byMemory, byCompute);
    }

    int64_t UsedLanes() const { return CeilDiv(p_.images, laneImages_); }

    Step Slices(int64_t rows, int64_t pixels) const
    {
        const int64_t bytes = std::min(cut_.slice, p_.channels) * p_.ElementBytes();
        return Copies(rows, pixels, bytes, p_.PixelBytes() | bytes);
    }

    Step Load() const
    {
        const int64_t rowBytes = p_.w.in * p_.PixelBytes();
        const int64_t copies = cut_.rowPairs ? cut_.chunkRows / 2 : 1;
        const int64_t rows = static_cast<int64_t>(std::ceil(chunkRows_)) / copies;
        if (imageLanes_) {
            return Copies(copies, UsedLanes(), rows * rowBytes, rowBytes);
        }
        if (cut_.wholeRows) {
            return Copies(copies, CeilDiv(rows, t_.runRows), std::min<int64_t>(rows, t_.runRows) * rowBytes, rowBytes);
        }
        const int64_t span = SourceSpan(p_.w, cut_.stripWidth);
        if (cut_.slice != 0) {
            return Slices(cut_.chunkRows, span);
        }
        if (folded_) {
            return Copies(rows, 1, span * p_.PixelBytes(), p_.PixelBytes());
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
            return Slices(rows, cut_.stripWidth);
        }
        const int64_t bytes = cut_.stripWidth * p_.PixelBytes();
        if ((bytes == rowBytes || folded_) && bytes % kBlockBytes == 0 && !heightFirst_) {
            return Copies(1, 1, rows * bytes, bytes);
        }
        return Copies(1, rows, bytes, rowBytes | bytes);
    }

    void AddBlendAlongW(Step& step) const
    {
        const double size = Real(p_.ElementBytes());
        const double rows = Real(cut_.chunkRows);
        const double perRow = Real(t_.pitch) / kRepeatFloats;
        const double taps = 2 * rows * perRow;
        step.vector = 1.5 * taps + perRow + 4 * kDrain + (narrow_ ? taps + kDrain : 0);
        step.scalar += kPerChunk + 2 * std::min(rows, perRow) * kIssue + (cut_.rowPairs ? rows / 2 * kPerOutputRow : 0);
        if (cut_.key == BILINEAR2D_KEY_GATHER) {
            const double lanes = Real(narrow_ ? AlignUp(t_.pitch, 2 * kRepeatFloats) : t_.pitch);
            step.vector += 2 * rows * (3 + kGather * lanes / kRepeatFloats);
            step.scalar += 2 * rows * kIssue;
            return;
        }
        step.vector += taps * kGatherbPerByte * size + kDrain;
        const double transposeInput = Real(t_.inputBlocks) / 4 + kDrain;
        if (cut_.key == BILINEAR2D_KEY_ROW_LANES) {
            step.vector += transposeInput + taps * (kTransposePerByte * size + !narrow_) + kDrain;
            step.scalar += 3 * kPerTranspose + 2 * Real(p_.Lanes()) * kIssue;
        } else if (imageLanes_) {
            step.vector += transposeInput * ColumnConflicts();
            step.scalar += t_.laneGroups * kPerTranspose;
        }
    }

    void AddBlendAlongH(Step& step) const
    {
        const int64_t length = AlignUp(cut_.stripWidth * pixel_ * cut_.imageLanes, p_.Lanes());
        const double repeats = Real(CeilDiv(length, kRepeatFloats));
        const bool staggered = length % (2 * kRepeatFloats) == 0 && t_.pitch % (2 * kRepeatFloats) == 0;
        const double all = tileRows_ * Real(length) / kRepeatFloats;
        step.vector = tileRows_ * (std::max(repeats, 3.0) + std::max(staggered ? repeats : 2 * repeats, 3.0)) +
                      2 * kDrain + (narrow_ ? all + kDrain : 0);
        step.scalar += kPerTile + tileRows_ * kPerOutputRow;
        if (imageLanes_) {
            step.vector += all * kTransposePerByte * Real(p_.ElementBytes()) * ColumnConflicts() + kDrain;
            step.scalar += t_.laneGroups * kPerTranspose;
        }
    }

    void AddHeightFirst(Step& step) const
    {
        const double rows = Real(cut_.tileRows);
        const double source = rows * Real(t_.runBlocks * p_.Lanes()) / kRepeatFloats;
        const double output = Real(t_.pitch) / kRepeatFloats;
        const double transpose = kTransposePerByte * sizeof(float);
        step.vector = source * (3.5 + transpose + 2 * narrow_) +
                      output * (2 * kGatherbPerByte * sizeof(float) + 3 + transpose + narrow_) + (8 + narrow_) * kDrain;
        step.scalar += kPerChunk + kPerTile + 2 * kPerTranspose + 2 * rows * kPerOutputRow;
    }

    void AddHeightFirstLanes(Step& step) const
    {
        const double rows = Real(cut_.tileRows);
        const double rowRepeats = Real(p_.w.in * p_.channels * cut_.imageLanes) / kRepeatFloats;
        const double source = cut_.rowPairs ? rows * Real(t_.runBlocks * p_.Lanes() * cut_.imageLanes) / kRepeatFloats
                                            : chunkRows_ * rowRepeats;
        const double output = rows * Real(t_.pitch) / kRepeatFloats;
        const double transpose = kTransposePerByte * Real(p_.ElementBytes()) * ColumnConflicts();
        step.vector = source * (1 + transpose) + rows * std::max(3 * rowRepeats, 6.0) +
                      output * (2 * kGatherbPerByte * sizeof(float) + 4 + transpose) + 10 * kDrain;
        step.scalar +=
            kPerChunk + kPerTile + 2 * t_.laneGroups * kPerTranspose + (cut_.rowPairs ? 2 : 1.5) * rows * kPerOutputRow;
    }

    // Columns that lie more than two blocks apart share bank groups.
    double ColumnConflicts() const { return std::max(1.0, 0.5 + Real(std::min<int64_t>(t_.laneGroups, 16)) / 4); }

    // About thirty dependent instructions over one entry for each element or block of a row.
    double Tables() const
    {
        const bool blocks = imageLanes_ || cut_.key == BILINEAR2D_KEY_BLOCKS;
        const int64_t entries = t_.pitch / (heightFirst_ ? kBlockFloats : blocks ? p_.Lanes() : 1);
        return 30 * kDrain + (50 * Real(entries) + 2 * t_.pitch) / kRepeatFloats;
    }

    const Problem& p_;
    const Cut& cut_;
    const UpsampleBilinear2dTilingData& t_;
    bool imageLanes_;
    bool heightFirst_;
    bool folded_;
    bool narrow_;
    int64_t pixel_;
    int64_t laneImages_;
    int64_t rows_;  // output rows of a strip
    int64_t strips_;
    double rowsIn_;        // source rows for each output row
    double chunkRows_;     // on average
    double tileRows_ = 0;  // on average
    Step chunk_{};
    Step tile_{};
};

}  // namespace

double ShareOut(const Problem& problem, const Cut& cut, int64_t cores, Plan& plan)
{
    const Estimate estimate(problem, cut, plan.data);
    const int64_t useful = UsefulCores(estimate.SerialCycles(), cores);
    double best = HUGE_VAL;
    for (const bool split : {false, true}) {
        if (split && estimate.Items(true) == estimate.Items(false)) {
            break;
        }
        const int64_t blocks = std::min(estimate.Items(split), useful);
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
