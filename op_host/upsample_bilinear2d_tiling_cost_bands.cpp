// A rough time for the bands strategy, whose tiles all cost the same.
#include "upsample_bilinear2d_tiling_cost.h"

namespace bilinear2d {
namespace {

// Vector instructions over a tile's rows, and how many of them wait for the one before
constexpr double kTablePasses = 11;
constexpr double kTableDrains = 6;
constexpr double kBorderPasses = 5;    // more at either end of an image, all of which wait
constexpr double kPreparePasses = 30;  // the same, once a core
constexpr double kPrepareDrains = 26;

Step Compute(const Problem& p, int64_t tileRows, double sourceElements)
{
    const bool narrow = p.dtype != kFloat32;
    const double repeats = Real(tileRows) / kRepeatFloats;
    const double sourceColumns = Real(p.w.in * p.channels);
    const double columns = Real(p.w.out * p.channels);
    Step step{};
    step.vector = kTablePasses * std::max(repeats, 3.0) + sourceColumns * (6 + (2 * kGather + 3) * repeats) +
                  columns * (std::max(repeats, 3.0) + std::max(1.5 * repeats, 3.0)) + (kTableDrains + 6) * kDrain;
    step.scalar = kPerChunk + kPerTile + 2 * (kTablePasses + sourceColumns + columns) * kIssue;
    step.vector += std::min(2 / Real(CeilDiv(p.h.out, tileRows)), 1.0) * kBorderPasses * (repeats + kDrain);
    if (narrow) {
        step.vector += sourceElements / kRepeatFloats + columns * repeats + 2 * kDrain;
    }
    if (columns > 1) {
        step.vector += columns * repeats * (kGatherbPerByte + kTransposePerByte) * Real(p.ElementBytes()) + 2 * kDrain;
        step.scalar += kPerTranspose;
    }
    return step;
}

}  // namespace

double ShareOutBands(const Problem& p, int64_t cores, Plan& plan)
{
    const int64_t tileRows = plan.data.tileRows;
    const int64_t tiles = p.images * CeilDiv(p.h.out, tileRows);
    const int64_t sourceBytes = SourceSpan(p.h, tileRows) * p.w.in * p.PixelBytes();
    const int64_t rowBytes = p.w.out * p.PixelBytes();
    const int64_t bands = p.w.out * p.channels == 1 ? 1 : p.Lanes();
    const int64_t bandBytes = tileRows / bands * rowBytes;
    const Step load = Copies(1, 1, sourceBytes, p.w.in * p.PixelBytes());
    const Step store = Copies(1, bands, bandBytes, p.images == 1 ? bandBytes : rowBytes);
    const Step step = Compute(p, tileRows, Real(sourceBytes / p.ElementBytes()));
    const double compute = std::max(step.vector, step.scalar);

    const double alone = std::max(compute, (load.bytes + store.bytes) / kCoreBytesPerCycle);
    plan.blocks = std::min(tiles, UsefulCores(Real(tiles) * alone, cores));
    const double rate = BytesPerCycle(plan.blocks);
    const double memory = (load.bytes + store.bytes) / rate;
    const double prepare = kPreparePasses * Real(tileRows) / kRepeatFloats + kPrepareDrains * kDrain;
    const double first = std::max(kLoadLatency / 2 + load.bytes / rate, prepare) + compute;
    const double others =
        Real(CeilDiv(tiles, plan.blocks) - 1) * (std::max(memory, compute) + 0.05 * std::min(memory, compute));
    const double last = std::max(store.bytes / rate, store.copy) + kStoreLatency;
    return (kLaunchPerCore * Real(plan.blocks) + first + others + last) * (bands > 1 ? kTransposePenalty : 1);
}

}  // namespace bilinear2d
