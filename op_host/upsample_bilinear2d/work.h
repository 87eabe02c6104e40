// Counts the work that a plan gives its busiest core.
#ifndef UPSAMPLE_HOST_BILINEAR2D_WORK_H
#define UPSAMPLE_HOST_BILINEAR2D_WORK_H

#include "../common/estimate.h"
#include "layout.h"

namespace upsample::bilinear {

// Vector work on `floats` elements.
inline void Pass(Work& work, double floats, double instructions)
{
    work.vector += floats / REPEAT_FLOATS * instructions * cycle_costs::PLAIN_REPEAT;
}

inline double BlockPicks(double bytes) { return bytes / REPEAT_BYTES * cycle_costs::GATHERB_REPEAT; }

inline void Turn(Work& work, double bytes, int64_t pitch = BLOCK_BYTES)
{
    work.Transpose(bytes / (TRANSPOSE_SIDE * BLOCK_BYTES), pitch);
    work.Wait(1);
    work.Run(3, 2);
}

inline void LoadChunk(Work& work, const Problem& p, const Tiling& t)
{
    const int64_t pixelBytes = PixelBytes(t);
    const int64_t rowBytes = p.w.in * pixelBytes;
    const int64_t span = SourceSpan(p.w, t.stripWidth);
    const double lanes = std::max(ImageLanes(t), 1);
    if (t.slice != 0) {
        work.Load(t.chunkRows * Real(span), t.slice * ElementBytes(t), pixelBytes | t.slice * ElementBytes(t));
        work.Run(5 * t.chunkRows, t.chunkRows);
    } else if (WholeRows(t)) {
        work.Load(lanes * t.chunkRows / t.runRows, t.runRows * rowBytes, rowBytes);
    } else {
        work.Load(t.chunkRows, span * pixelBytes, span == p.w.in ? rowBytes : pixelBytes);
    }
    const double copies = t.rowPairs ? t.chunkRows / 2 : 1;
    work.Run(25 + 3 * copies, 15 + copies);
}

inline Work WidthFirstChunk(const Problem& p, uint32_t key, const Tiling& t)
{
    const double taps = 2.0 * t.chunkRows * t.pitch;
    const double bytes = taps * ElementBytes(t);
    const bool narrow = t.dtype != KIND_FLOAT32;
    Work work;
    LoadChunk(work, p, t);
    Pass(work, taps, 1.5 + (narrow || key == BILINEAR2D_KEY_ROW_LANES));
    work.Wait(4 + narrow);
    const double scalings = 2 * std::min<double>(t.chunkRows, t.pitch / REPEAT_FLOATS);
    work.Run(scalings, scalings);
    if (key == BILINEAR2D_KEY_GATHER) {
        const double repeats = Real(RoundUp(t.pitch, REPEAT_BYTES / ElementBytes(t))) / REPEAT_FLOATS;
        work.vector += 2 * t.chunkRows * (cycle_costs::GATHER32_FIXED + repeats * cycle_costs::GATHER32_REPEAT);
        work.Run(t.chunkRows, 2 * t.chunkRows);
        return work;
    }
    work.vector += BlockPicks(bytes);
    if (key == BILINEAR2D_KEY_ROW_LANES) {
        Turn(work, t.laneBlocks * BLOCK_BYTES);
        Turn(work, bytes / 2);
        Turn(work, bytes / 2);
        work.Run(2 * Lanes(t), 2 * Lanes(t));
    } else if (key == BILINEAR2D_KEY_IMAGE_LANES) {
        Turn(work, t.laneBlocks * BLOCK_BYTES * ImageLanes(t), t.laneGroups * BLOCK_BYTES);
    }
    return work;
}

inline Work HeightFirstChunk(const Problem& p, const Tiling& t)
{
    const double merged = Real(t.tileRows * t.runBlocks * Lanes(t));
    const bool narrow = t.dtype != KIND_FLOAT32;
    Work work;
    LoadChunk(work, p, t);
    Pass(work, merged, 3.5 + 2 * narrow);
    Pass(work, t.pitch, 3 + narrow);
    work.vector += BlockPicks(2 * t.pitch * FLOAT_BYTES);
    Turn(work, merged * FLOAT_BYTES);
    Turn(work, t.pitch * FLOAT_BYTES);
    work.Wait(7);
    return work;
}

inline Work Tile(const Problem& p, uint32_t key, const Tiling& t, int64_t rows, double blends)
{
    const int64_t pixelBytes = PixelBytes(t);
    const int64_t rowBytes = Folded(t) ? t.stripWidth * pixelBytes : p.w.out * pixelBytes;
    const int64_t bytes = Columns(t) * ElementBytes(t);
    const int64_t length = RoundUp(Columns(t) * std::max(ImageLanes(t), 1), Lanes(t));
    const double floats = Real(rows * length);
    Work work;
    if (key == BILINEAR2D_KEY_IMAGE_LANES) {
        const int64_t grain = t.burstGrain * ElementBytes(t);
        work.Store(Real(ImageLanes(t) * rows * rowBytes) / Real(RoundUp(rows * rowBytes, grain)),
                   RoundUp(rows * rowBytes, grain), grain);
        Turn(work, floats * ElementBytes(t), t.laneGroups * BLOCK_BYTES);
    } else if (t.packed) {
        const int64_t runRows = t.tileRows / Lanes(t);
        work.Store(Real(rows) / Real(runRows), runRows * rowBytes, rowBytes);
        Turn(work, 2.0 * t.tileRows * Real(bytes));
        work.Wait(Real(runRows));
    } else if (t.slice != 0) {
        work.Store(Real(rows * t.stripWidth), std::min<int64_t>(t.slice * ElementBytes(t), pixelBytes), pixelBytes);
    } else if (bytes == rowBytes && bytes % BLOCK_BYTES == 0 && key != BILINEAR2D_KEY_HEIGHT_FIRST) {
        work.Store(1, rows * bytes, bytes);
    } else {
        work.Store(Real(rows), bytes, rowBytes | bytes);
    }
    work.Run(12 + 12 * blends + 3 * Real(rows), 6 + 4 * blends + 2 * Real(rows));
    if (key != BILINEAR2D_KEY_HEIGHT_FIRST) {
        const bool staggered = (length | t.pitch) % (2 * REPEAT_FLOATS) == 0 && !t.packed;
        Pass(work, Real(rows * std::max<int64_t>(RoundUp(length, REPEAT_FLOATS), 3 * REPEAT_FLOATS)),
             staggered ? 2 : 3);
        Pass(work, floats, t.dtype != KIND_FLOAT32);
        work.Wait(3 * blends);
    }
    return work;
}

// The cores share `items` rows, or pairs of a strip and a row.
inline double ScoreStrips(const Problem& p, const Plan& plan, int64_t items)
{
    const Tiling& t = plan.data;
    double rows = Real(DivideUp(items, plan.blocks));
    double visits = Real(StripCount(t));  // how often the busiest core starts a strip
    if (Folded(t) || t.splitStrips) {
        // A folded row has its first strip, the inner ones and its last.
        const double split = std::ceil(rows / Real(OutputRows(t))) + (plan.blocks % StripCount(t) != 0);
        visits = std::min(Folded(t) ? 3 * std::ceil(rows / visits) : split, rows);
        rows /= visits;
    }
    const bool heightFirst = plan.key == BILINEAR2D_KEY_HEIGHT_FIRST;
    const double chunks = (rows * SourceRows(p, t) + (p.h.in < p.h.out)) / t.chunkRows;
    const int64_t tileRows = std::min<int64_t>(t.tileRows, std::llround(std::ceil(rows)));
    const double tiles = rows / Real(tileRows);
    const Work chunk = heightFirst ? HeightFirstChunk(p, t) : WidthFirstChunk(p, plan.key, t);
    const Work tile = Tile(p, plan.key, t, tileRows, Real(DivideUp(tileRows, t.blendRows)) + chunks / tiles);
    // About thirty dependent steps over one entry for each element or block of a row.
    const bool byElements = plan.key == BILINEAR2D_KEY_GATHER || plan.key == BILINEAR2D_KEY_ROW_LANES;
    Work tables;
    Pass(tables, byElements ? t.pitch : t.pitch / BLOCK_FLOATS, 50);
    tables.Wait(30);
    tables.Run(60, 60);
    Work visit = Work(tables).Add(chunk, chunks).Add(tile, tiles);
    if (heightFirst || plan.key == BILINEAR2D_KEY_ROW_LANES) {
        // Lanes that stay empty are transposed too.
        visit.vector += (std::ceil(chunks) - chunks) * (chunk.vector + chunk.transposes) * (heightFirst ? 1 : 0.6);
    }
    // While a chunk is blended along W, the memory has only the next chunk and the last two tiles to work on.
    const double queued = (chunk.loaded + 1.5 * tile.stored) * cycle_costs::CYCLES_PER_US * Real(plan.blocks) /
                          cycle_costs::HBM_BYTES_PER_US;
    visit.idle = std::max(chunks - 1, 0.0) * std::max(chunk.vector + chunk.transposes + tile.vector - queued, 0.0);
    const Work first = Work(tables).Add(chunk, std::min(chunks, std::ceil(chunks / tiles))).Add(tile, 1);
    return Score(Work().Add(visit, visits), first, plan.blocks);
}

inline double ScoreBands(const Problem& p, const Plan& plan)
{
    const Tiling& t = plan.data;
    const int64_t sourceColumns = p.w.in * p.channels;
    const int64_t columns = p.w.out * p.channels;
    const int64_t bands = columns == 1 ? 1 : Lanes(t);
    const int64_t bytes = t.tileRows * columns * ElementBytes(t);
    Work tile;
    tile.Load(1, SourceSpan(p.h, t.tileRows) * sourceColumns * ElementBytes(t), ElementBytes(t));
    tile.Store(Real(bands), bytes / bands, p.images == 1 ? bytes / bands : columns * ElementBytes(t));
    Pass(tile, t.tileRows, 11 + Real(sourceColumns) * (2 * cycle_costs::GATHER32_REPEAT + 4) + Real(columns) * 3.5);
    tile.Wait(16);
    tile.Run(Real(40 + sourceColumns + 2 * columns), Real(30 + 4 * sourceColumns + 2 * columns));
    if (columns > 1) {
        tile.vector += BlockPicks(Real(bytes));
        Turn(tile, Real(bytes));
    }
    Work tables;
    Pass(tables, t.tileRows, 30);
    tables.Wait(26);
    const double tiles = Real(DivideUp(p.images * DivideUp(p.h.out, t.tileRows), plan.blocks));
    return Score(Work(tables).Add(tile, tiles), Work(tables).Add(tile, 1), plan.blocks);
}

}  // namespace upsample::bilinear

#endif
