// The pitches and UB buffers that a plan needs, once its strips, chunks and tiles are set.
#ifndef UPSAMPLE_HOST_BILINEAR2D_LAYOUT_H
#define UPSAMPLE_HOST_BILINEAR2D_LAYOUT_H

#include "plan.h"

namespace upsample::bilinear {

using Layout = UbLayout<BUFFER_COUNT>;

constexpr int64_t MAX_GATHER_BLOCKS = MAX_REPEATS * REPEAT_BLOCKS;
constexpr int64_t MAX_LANE_ELEMENTS = MAX_REPEATS * TRANSPOSE_SIDE;

// The most source pixels that `count` neighbouring output pixels can touch.
inline int64_t SourceSpan(const Extent& extent, int64_t count)
{
    // Past 2^23, dst + 0.5 rounds by up to a half. A position rounds by up to half a unit in its last place.
    const double steps = static_cast<double>(extent.out > MAX_AXIS / 2 && count > 1 ? count : count - 1);
    const double rounding = static_cast<double>(extent.in) / static_cast<double>(MAX_AXIS / 2);
    const double span = std::floor(steps * extent.step + rounding) + 3;
    return static_cast<int64_t>(std::min(span, static_cast<double>(extent.in)));
}

inline int64_t Columns(const Tiling& t) { return int64_t{t.stripWidth} * PixelPitch(t); }

inline int64_t PixelBytes(const Tiling& t) { return t.channels * ElementBytes(t); }

// Source rows that are loaded for each output row.
inline double SourceRows(const Problem& p, const Tiling& t) { return t.rowPairs ? 2 : Real(p.h.in) / Real(p.h.out); }

// Bytes that are loaded for each that is stored.
inline double InShare(const Problem& p, const Tiling& t) { return SourceRows(p, t) * Real(p.w.in) / Real(p.w.out); }

inline double MovedBytes(const Problem& p, const Tiling& t)
{
    return Real(p.images * p.h.out * p.w.out * PixelBytes(t)) * (1 + InShare(p, t));
}

// Floats from one row of the window to the next.
inline int64_t WindowPitch(uint32_t key, const Tiling& t)
{
    constexpr int64_t LONG_PITCH = 1024;  // padding such a row to whole lines costs little
    if (key == BILINEAR2D_KEY_HEIGHT_FIRST) {
        return RoundUp(Columns(t), TRANSPOSE_SIDE) * BLOCK_FLOATS;
    }
    const bool blocks = key == BILINEAR2D_KEY_BLOCKS || key == BILINEAR2D_KEY_IMAGE_LANES;
    const int64_t pitch =
        RoundUp(Columns(t) * std::max(ImageLanes(t), 1), blocks ? REPEAT_BLOCKS * Lanes(t) : REPEAT_FLOATS);
    return pitch < LONG_PITCH ? pitch : RoundUp(pitch, LINE_BYTES / FLOAT_BYTES);
}

// `lowerStart` is where the lower taps lie in the window. False if the buffers do not fit.
inline bool Place(Layout ub, int64_t lowerStart, int64_t ubBytes, Tiling& t)
{
    ub[CHUNKS] = QUEUE_BUFFERS * RoundUp(ub[CHUNKS], BLOCK_BYTES);
    ub[TILES] = QUEUE_BUFFERS * RoundUp(ub[TILES], LINE_BYTES);
    ub[UPPER_WEIGHTS] = ub[LOWER_WEIGHTS];
    ub[UPPER_OFFSETS] = ub[LOWER_OFFSETS];
    ub[RAMP] = REPEAT_BYTES;
    for (int64_t& bytes : ub) {
        bytes = std::max<int64_t>(RoundUp(bytes, BLOCK_BYTES), BLOCK_BYTES);
    }
    // Two sources of one instruction are read in one cycle only if they lie half a line apart. That is arranged here
    // for the lower taps against the upper taps and the output, and for both against their weights.
    const auto start = [&](Buffer buffer, int64_t rest) {
        ub[buffer == LOWER_WEIGHTS ? WINDOW : buffer - 1] += (lowerStart + rest - ub.Start(buffer)) & (LINE_BYTES - 1);
    };
    start(LOWER_WEIGHTS, LINE_BYTES / 2);
    start(UPPER_WEIGHTS, 0);
    start(UPPER, LINE_BYTES / 2);
    start(SPARE, 0);
    start(STAGED, LINE_BYTES / 2);
    start(TILES, LINE_BYTES / 2);
    if (ub.Total() > ubBytes) {
        return false;
    }
    // An instruction stalls when it reads and writes one bank, so room that is left pushes operands into other spans.
    ub.Pad(UPPER_OFFSETS, BANK_SPAN - ub.Start(UPPER), ubBytes);
    ub.Pad(UPPER, 2 * BANK_SPAN - ub.Start(SPARE), ubBytes);
    ub.WriteEnds(t.ubEnds);
    return true;
}

inline Layout HeightFirstNeeds(const Tiling& t)
{
    const int64_t widening = FLOAT_BYTES / ElementBytes(t);
    const int64_t merged = t.tileRows * LanePitch(t, t.runBlocks * Lanes(t)) * widening;
    Layout ub{};
    ub[WINDOW] = ub[LOWER_WEIGHTS] = t.pitch * FLOAT_BYTES;
    ub[CHUNKS] = t.laneBlocks * BLOCK_BYTES;
    ub[TILES] = t.tileRows * LanePitch(t, Columns(t));
    ub[UPPER] = std::max(merged, ub[TILES] * widening);
    ub[LOWER_OFFSETS] = t.pitch / t.tileRows * FLOAT_BYTES;
    ub[SPARE] = std::max(merged, widening == 1 ? 0 : ub[CHUNKS] * widening);
    return ub;
}

inline Layout WidthFirstNeeds(uint32_t key, const Tiling& t)
{
    const bool narrow = t.dtype != KIND_FLOAT32;
    const int64_t taps = int64_t{t.chunkRows} * t.pitch;
    const int64_t rowBytes = t.packed ? LanePitch(t, Columns(t))
                                      : RoundUp(Columns(t) * std::max(ImageLanes(t), 1) * ElementBytes(t), BLOCK_BYTES);
    Layout ub{};
    ub[WINDOW] = (taps + t.pitch) * FLOAT_BYTES;
    ub[CHUNKS] = t.laneBlocks * BLOCK_BYTES;
    ub[TILES] = t.tileRows * rowBytes;
    ub[UPPER] = std::max(
        {taps * FLOAT_BYTES, narrow ? t.blendRows * std::max<int64_t>(2 * rowBytes, t.pitch * FLOAT_BYTES) : 0});
    ub[LOWER_WEIGHTS] = t.pitch * FLOAT_BYTES;
    ub[LOWER_OFFSETS] = (key == BILINEAR2D_KEY_GATHER ? t.pitch : taps / Lanes(t)) * FLOAT_BYTES;
    ub[SPARE] = narrow ? 2 * taps * ElementBytes(t) : 0;
    if (t.packed) {
        ub[TILES] = std::max<int64_t>(ub[TILES], Lanes(t) * LanePitch(t, t.tileRows / Lanes(t) * Columns(t)));
        ub[UPPER] = std::max(ub[UPPER], ub[TILES]);
    }
    if (key == BILINEAR2D_KEY_ROW_LANES) {
        const int64_t lanes = Lanes(t) * LanePitch(t, t.runRows * t.pitch);
        ub[SPARE] = std::max(ub[CHUNKS], lanes);
        ub[UPPER] = std::max(ub[UPPER], lanes);
    } else if (key == BILINEAR2D_KEY_IMAGE_LANES) {
        ub[CHUNKS] *= ImageLanes(t);
        ub[TILES] = int64_t{ImageLanes(t)} * LanePitch(t, t.tileRows * Columns(t) + t.burstGrain - 1);
        ub[STAGED] = ub[TILES] + t.burstGrain * t.laneGroups * BLOCK_BYTES;
        ub[narrow ? UPPER : SPARE] = std::max(ub[narrow ? UPPER : SPARE], ub[CHUNKS]);
    }
    return ub;
}

// Sets the pitches and the buffers. False if the plan does not fit in UB or in an instruction.
inline bool LayOut(const Problem& p, uint32_t key, int64_t ubBytes, Tiling& t)
{
    const bool heightFirst = key == BILINEAR2D_KEY_HEIGHT_FIRST;
    const int64_t pitch = WindowPitch(key, t);
    const int64_t run = t.runRows * (WholeRows(t) ? p.w.in : SourceSpan(p.w, t.stripWidth)) * PixelPitch(t);
    const int64_t runs = DivideUp(t.chunkRows, t.runRows);
    const int64_t entries = heightFirst ? pitch / BLOCK_FLOATS : t.chunkRows * pitch / Lanes(t);
    if (runs * run * ElementBytes(t) > ubBytes / QUEUE_BUFFERS || pitch > ubBytes / FLOAT_BYTES / 4 ||
        (key != BILINEAR2D_KEY_GATHER && entries > MAX_GATHER_BLOCKS)) {
        return false;
    }
    t.pitch = static_cast<uint16_t>(pitch);
    t.runBlocks =
        (key == BILINEAR2D_KEY_ROW_LANES ? LanePitch(t, run) : run * ElementBytes(t) + BLOCK_BYTES - 1) / BLOCK_BYTES;
    t.laneBlocks = static_cast<uint16_t>(runs * t.runBlocks);
    if (key == BILINEAR2D_KEY_IMAGE_LANES) {
        t.laneBlocks = LanePitch(t, t.laneBlocks * Lanes(t)) / BLOCK_BYTES;
    }
    const Layout ub = heightFirst ? HeightFirstNeeds(t) : WidthFirstNeeds(key, t);
    return (!heightFirst || run <= MAX_LANE_ELEMENTS) && Place(ub, heightFirst ? 0 : pitch * FLOAT_BYTES, ubBytes, t);
}

// The bands strategy keeps two floats for each row, and the order of its blocks, at the start of the window.
inline bool LayOutBands(const Problem& p, int64_t ubBytes, Tiling& t)
{
    const int64_t source = SourceSpan(p.h, t.tileRows) * p.w.in * p.channels;
    const int64_t columns = p.w.out * p.channels;
    const int64_t taps = t.tileRows * p.w.in * p.channels * FLOAT_BYTES;
    const int64_t blocks = t.tileRows / Lanes(t) * columns;
    const int64_t tables = (2 * t.tileRows + RoundUp(blocks, REPEAT_FLOATS)) * FLOAT_BYTES;
    Layout ub{};
    ub[CHUNKS] = source * ElementBytes(t);
    ub[TILES] = Lanes(t) * LanePitch(t, blocks);
    ub[WINDOW] = tables + std::max(taps, ub[TILES]);
    ub[UPPER] = std::max(taps, t.tileRows * columns * FLOAT_BYTES);
    ub[LOWER_WEIGHTS] = ub[LOWER_OFFSETS] = t.tileRows * FLOAT_BYTES;
    ub[SPARE] = t.dtype == KIND_FLOAT32 ? 0 : std::max(source * FLOAT_BYTES, ub[TILES]);
    return blocks <= MAX_GATHER_BLOCKS && Place(ub, tables, ubBytes, t);
}

}  // namespace upsample::bilinear

#endif
