// The rules that size a plan's strips, chunks and tiles. `scale` is 1 for a full UB, and shrinks until the plan fits.
#ifndef UPSAMPLE_HOST_BILINEAR2D_CUTS_H
#define UPSAMPLE_HOST_BILINEAR2D_CUTS_H

#include "layout.h"

namespace upsample::bilinear {

constexpr int64_t CHUNK_FLOATS = 12288;      // UB holds under four arrays of this size
constexpr double SHORT_CHUNK_FLOATS = 2048;  // a shorter chunk is mostly waits between instructions
constexpr int64_t SHORT_ROW = 256;           // floats; instructions on less are bound by the scalar unit
constexpr int64_t MAX_COLUMNS = 4096;        // elements in a strip's row; more leave no room for rows
constexpr double TILE_BYTES = 16 * 1024;     // two of them outlast the blending of a chunk

// The output pixels after which the weights repeat and the taps have moved on by whole pixels, or 0 if that is not
// certain. With a step of advance / period, positions are multiples of 1 / (2 * period). None is rounded while those
// multiples stay within 2^24.
inline int64_t TapPeriod(const Extent& extent)
{
    for (int64_t period = 1; period <= MAX_COLUMNS; period *= 2) {
        const double advance = Real(period) * extent.step;
        if (advance >= 1 && advance == std::floor(advance)) {
            return 2 * advance * Real(extent.out) <= MAX_AXIS ? period : 0;
        }
    }
    return 0;
}

struct Cutter {
    const Problem& p;
    uint32_t key;
    int64_t cores;
    double scale;
    Tiling& t;

    // False if the strategy has no cut at this scale, nor at a smaller one.
    bool Cut() const
    {
        const bool byLanes = key == BILINEAR2D_KEY_IMAGE_LANES || t.packed;
        if (Folded(t)) {
            t.stripWidth = WidestStrip() / TapPeriod(p.w) * TapPeriod(p.w);
            t.foldStep = static_cast<uint16_t>(std::min<double>(t.stripWidth * p.w.step, UINT16_MAX));
            if (t.stripWidth == 0 || t.stripWidth >= p.w.out || t.foldStep == UINT16_MAX) {
                return false;
            }
        } else {
            t.stripWidth = byLanes ? p.w.out : StripWidth();
        }
        if (key == BILINEAR2D_KEY_HEIGHT_FIRST) {
            t.runRows = 1;
            t.tileRows = t.blendRows = BLOCK_FLOATS;
            t.chunkRows = 2 * BLOCK_FLOATS;
            return true;
        }
        t.tileRows = byLanes ? BurstRows() * (t.packed ? Lanes(t) : 1) : TileRows();
        CutChunk();
        if (!byLanes) {
            // Such a tile ends with its chunk, so a chunk's output rows are cut evenly.
            const double made = std::ceil(t.chunkRows / SourceRows(p, t));
            t.tileRows = std::ceil(made / std::max(std::round(made / t.tileRows), std::ceil(made / MAX_BLEND_ROWS)));
        }
        const int64_t blended = t.dtype == KIND_FLOAT32 ? MAX_BLEND_ROWS : Rows(FittingRows());
        t.blendRows = DivideUp(t.tileRows, DivideUp(t.tileRows, blended));
        return true;
    }

    static int64_t Rows(double rows) { return std::llround(std::clamp<double>(rows, 1, MAX_BLEND_ROWS)); }

    int64_t RowBytes() const { return Columns(t) * ElementBytes(t); }

    double FittingRows() const { return scale * CHUNK_FLOATS / Real(WindowPitch(key, t)) - 0.5; }

    // Where rows shrink by more than half, their source takes more of UB than the window does.
    double Crowding() const { return std::max(Real(p.w.in) / Real(p.w.out) / 2, 1.0); }

    // The source rows that a chunk should hold at least. Transposing takes one for each lane, or a pair.
    double LeastRows() const
    {
        const bool transposes = key == BILINEAR2D_KEY_ROW_LANES || key == BILINEAR2D_KEY_HEIGHT_FIRST;
        return transposes                     ? (key == BILINEAR2D_KEY_ROW_LANES ? Lanes(t) : 2 * BLOCK_FLOATS)
               : key == BILINEAR2D_KEY_BLOCKS ? 3
                                              : 5;
    }

    int64_t WidestStrip() const
    {
        return std::max<int64_t>(std::llround(scale * CHUNK_FLOATS / LeastRows() / Crowding()) / PixelPitch(t), 1);
    }

    // Strips are equal and as wide as a chunk allows. With few rows they are narrower, so that each core gets a chunk.
    int64_t StripWidth() const
    {
        const double chunks = Real(OutputRows(t) * SliceCount(t)) * SourceRows(p, t) / LeastRows();
        const double forCores = std::min(Real(cores) / chunks, Real(p.w.out * PixelPitch(t)) / SHORT_ROW);
        const int64_t strips = std::max<int64_t>(DivideUp(p.w.out, WidestStrip()), std::llround(forCores));
        const int64_t width = DivideUp(p.w.out, FittingCount(strips, cores));
        // They start on lines, or at least on blocks, where the rows do and that adds little.
        for (const int64_t grain : {LINE_BYTES, BLOCK_BYTES}) {
            const int64_t pixels = ItemsFilling(grain, PixelBytes(t));
            if (p.w.out % pixels == 0 && RoundUp(width, pixels) <= width + width / 4) {
                return RoundUp(width, pixels);
            }
        }
        return width;
    }

    // A tile that leaves row by row. It is smaller where a core has little to do, unless its chunk cannot be.
    int64_t TileRows() const
    {
        const double inShare = InShare(p, t);
        const double balanced = Real(BalancedTileBytes(MovedBytes(p, t) / Real(cores))) / 2 / (1 + inShare);
        const double least = key == BILINEAR2D_KEY_ROW_LANES ? TILE_BYTES / std::max(inShare, 1.0) : 0;
        return Rows(std::sqrt(scale) * std::clamp(balanced, least, TILE_BYTES) / Real(RowBytes()));
    }

    // A tile that leaves as a burst for each lane. Whole lines waste nothing, and neither does less than a line. Any
    // other burst is made long.
    int64_t BurstRows() const
    {
        const int64_t lanes = t.packed ? Lanes(t) : ImageLanes(t);
        if (t.burstGrain * ElementBytes(t) == LINE_BYTES) {
            return DivideUp(LINE_BYTES, RowBytes());
        }
        if (t.burstGrain > 1 && lanes >= TRANSPOSE_SIDE && RowBytes() <= LINE_BYTES - BLOCK_BYTES) {
            return (LINE_BYTES - BLOCK_BYTES) / RowBytes();
        }
        const int64_t coreRows = DivideUp(OutputRows(t), cores * (t.packed ? lanes : 1));
        const int64_t fitting = std::llround(std::sqrt(scale) * 2 * TILE_BYTES / Real(lanes * RowBytes()));
        return std::clamp<int64_t>(fitting, 1, DivideUp(coreRows, 2));
    }

    // Runs of more than one row are loaded whole, back to back. A run of one row is cut to the strip.
    void CutChunk() const
    {
        const double most = (FittingRows() + 0.5) / Crowding() - 0.5;
        const bool oneStrip =
            t.stripWidth == p.w.out && t.slice == 0 && Real(p.w.in * p.channels) <= scale * CHUNK_FLOATS;
        if (key == BILINEAR2D_KEY_ROW_LANES) {
            const int64_t run = oneStrip ? Rows(most * 3 / 4) / Lanes(t) : 1;
            t.runRows = std::clamp<int64_t>(run, 1, t.rowPairs ? 2 : MAX_BLEND_ROWS);
            t.chunkRows = t.runRows * Lanes(t);
            return;
        }
        // A chunk feeds one tile. If the core has rows enough, it also repays its waits, and fills each lane's burst.
        const bool imageLanes = key == BILINEAR2D_KEY_IMAGE_LANES;
        const double burstRows = imageLanes ? (LINE_BYTES - 1) / Real(p.w.in * PixelBytes(t)) - 0.5 : 0;
        const double worthwhile = std::max(SHORT_CHUNK_FLOATS / Real(WindowPitch(key, t)), burstRows);
        const double coreRows = Real(OutputRows(t)) * SourceRows(p, t) / Real(cores);
        const double wanted = std::max(t.tileRows * SourceRows(p, t), std::min(worthwhile, coreRows / 2));
        t.chunkRows = RoundUp(Rows(std::min(wanted, most)), t.rowPairs ? 2 : 1);
        const bool whole = imageLanes || (oneStrip && t.chunkRows > 1);
        t.runRows = !whole ? 1 : t.rowPairs ? 2 : std::max<int32_t>(t.chunkRows, 2);
    }
};

}  // namespace upsample::bilinear

#endif
