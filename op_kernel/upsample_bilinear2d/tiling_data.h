// What the host tells the UpsampleBilinear2d kernel. docs/manual/bilinear-speed.md explains the strategies.
//
// The input is `images` images of inH x inW pixels of `channels` elements; channels-first data is N x C images of one
// channel. Output columns are cut into strips. For each strip a core loads source rows a chunk at a time, blends them
// along W into a float32 window, and blends the window along H into tiles of output rows. Two strategies turn
// that order round.
#ifndef UPSAMPLE_BILINEAR2D_TILING_DATA_H
#define UPSAMPLE_BILINEAR2D_TILING_DATA_H

#include "../common/sizes.h"

// Tiling keys. They are macros because the tool chain reads TILING_KEY_IS from preprocessed text.
#define BILINEAR2D_KEY_COPY 1
#define BILINEAR2D_KEY_GATHER 2
#define BILINEAR2D_KEY_BLOCKS 3
#define BILINEAR2D_KEY_ROW_LANES 4
#define BILINEAR2D_KEY_IMAGE_LANES 5
#define BILINEAR2D_KEY_HEIGHT_FIRST 6
#define BILINEAR2D_KEY_BANDS 8

namespace upsample::bilinear {

constexpr uint8_t KIND_FLOAT32 = 0;
constexpr uint8_t KIND_FLOAT16 = 1;
constexpr uint8_t KIND_BFLOAT16 = 2;

constexpr int32_t MAX_BLEND_ROWS = 128;
constexpr int32_t MAX_BAND_COLUMNS = 128;  // elements in a row that is cut into bands

// UB in address order. CHUNKS and TILES are queues. buffers.h says what the others hold.
enum Buffer {
    WINDOW,
    CHUNKS,
    LOWER_WEIGHTS,
    UPPER_WEIGHTS,
    RAMP,
    LOWER_OFFSETS,
    UPPER_OFFSETS,
    UPPER,
    SPARE,
    STAGED,
    TILES,
    BUFFER_COUNT
};

}  // namespace upsample::bilinear

struct UpsampleBilinear2dTilingData {
    int64_t images;
    int64_t channels;
    int64_t laneImages;  // of one lane, where images lie side by side; otherwise all
    int32_t inH;
    int32_t inW;
    int32_t outH;
    int32_t outW;

    // An axis's float32 step is mantissa * 2^(2 - shift), where the mantissa is 0 or has 24 bits.
    int32_t mantissaH;
    int32_t mantissaW;
    uint8_t shiftH;
    uint8_t shiftW;
    uint8_t alignCorners;
    uint8_t dtype;

    uint8_t rowPairs;     // load only the two source rows of each output row
    uint8_t splitStrips;  // cores share out (strip, row) pairs; otherwise each takes every strip of its rows
    uint8_t packed;       // ragged rows are joined in UB, into a run for each lane
    uint16_t burstGrain;  // image lanes: their bursts start and end on multiples of this many elements
    uint16_t stripWidth;  // output pixels
    uint16_t foldStep;    // source pixels from one strip to the next, if strips serve as rows; otherwise 0
    uint16_t slice;       // channels of a strip, a whole number of blocks; 0 for all
    uint16_t pitch;       // floats from one row of the window to the next
    uint16_t chunkRows;   // source rows
    uint16_t runRows;     // source rows that lie back to back in the input buffer
    uint16_t runBlocks;   // from one such run to the next
    uint16_t laneBlocks;  // from one lane of the input buffer to the next
    uint16_t laneGroups;  // blocks of lanes, where images lie side by side
    uint16_t tileRows;    // output rows
    uint16_t blendRows;   // those of them that are blended at a time
    uint16_t ubEnds[upsample::bilinear::BUFFER_COUNT];
};

namespace upsample::bilinear {

using Tiling = UpsampleBilinear2dTilingData;

UPSAMPLE_INLINE int32_t ElementBytes(const Tiling& t) { return 2 << (t.dtype == KIND_FLOAT32); }

// The elements of one block: the number of rows or images that a transposed block holds side by side.
UPSAMPLE_INLINE int32_t Lanes(const Tiling& t) { return BLOCK_BYTES / ElementBytes(t); }

UPSAMPLE_INLINE int32_t ImageLanes(const Tiling& t) { return Lanes(t) * t.laneGroups; }

// In bytes, for lanes of `columns` elements. An odd number of repeats puts the lanes in different bank groups.
UPSAMPLE_INLINE int32_t LanePitch(const Tiling& t, int64_t columns)
{
    return (DivideUp(static_cast<int32_t>(columns), TRANSPOSE_SIDE) | 1) * TRANSPOSE_SIDE * ElementBytes(t);
}

// Elements from one pixel to the next in UB.
UPSAMPLE_INLINE int32_t PixelPitch(const Tiling& t)
{
    return t.slice != 0 ? t.slice : static_cast<int32_t>(t.channels);
}

UPSAMPLE_INLINE int64_t OutputRows(const Tiling& t) { return t.laneImages * t.outH; }

UPSAMPLE_INLINE int64_t SliceCount(const Tiling& t) { return DivideUp(t.channels, PixelPitch(t)); }

UPSAMPLE_INLINE int64_t StripCount(const Tiling& t) { return DivideUp(t.outW, t.stripWidth) * SliceCount(t); }

// Rows that are loaded whole follow one another in GM, so one burst brings many.
UPSAMPLE_INLINE bool WholeRows(const Tiling& t) { return t.runRows > 1; }

UPSAMPLE_INLINE bool Folded(const Tiling& t) { return t.foldStep != 0; }

}  // namespace upsample::bilinear

#endif
