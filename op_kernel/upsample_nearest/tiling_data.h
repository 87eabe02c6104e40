// What tiling tells the UpsampleNearest kernel.
//
// Nearest only moves bytes, so every layout is the same problem: rows of pixels of `pixelBytes` bytes. One walk picks
// the source rows and another the source pixels of a row.
#ifndef UPSAMPLE_NEAREST_TILING_DATA_H
#define UPSAMPLE_NEAREST_TILING_DATA_H

#include "../common/sizes.h"

// Macros, because the tool chain reads the keys from the preprocessed kernel.
#define NEAREST_KEY_COMMON 1000      // wide pixels, plain copies
#define NEAREST_KEY_SMALL_CW 1001    // Gather over whole channels-last rows
#define NEAREST_KEY_SMALL_C 1002     // Gather over a channels-last row in segments
#define NEAREST_KEY_SMALL_NCH 1003   // Gather over NCHW rows, read directly
#define NEAREST_KEY_BLOCKS 1004      // Gatherb over pixels that are whole 32-byte blocks
#define NEAREST_KEY_TRANSPOSED 1005  // Gatherb over the columns of 16 or 32 transposed rows

namespace upsample::nearest {

// UB in address order. INPUT and OUTPUT are queues. COMMON has only INPUT, and only packed rows need EXPANDED.
enum Buffer { WORK, TABLE, RAMP, INPUT, EXPANDED, OUTPUT, BUFFER_COUNT };

}  // namespace upsample::nearest

// Output position d reads min(floor((d + shift) * step), in - 1), in float32.
struct NearestAxis {
    int32_t in;
    int32_t out;
    float step;
    float shift;  // 0.5 in exact mode, otherwise 0
};

// An axis that starts again in each plane. Its positions ("items") count on across planes.
struct NearestWalk {
    NearestAxis axis;
    int64_t shares;   // what the cores divide: source items of an even walk, otherwise output items
    uint32_t stride;  // above 0 for an even walk: every stride-th source item is used, `repeat` times each
    uint32_t repeat;  // in an uneven walk, how often an item is likely to repeat at least
};

struct UpsampleNearestTilingData {
    int64_t inBytes;
    int64_t outBytes;
    int64_t inRowBytes;
    int64_t outRowBytes;
    int64_t pixelBytes;
    NearestWalk rows;
    NearestWalk pixels;  // COMMON walks it; the other keys tabulate its axis
    // Short or ragged rows are folded into long ones. A "row" then holds whole periods of this H axis.
    NearestAxis foldedH;
    uint8_t folded;
    uint8_t streamed;   // W is periodic, so lanes cut across the rows of a tile instead of being its rows
    uint8_t dataType;   // element size in bytes
    uint8_t unitBytes;  // what one table entry moves

    // Cores form a grid: a range of rows times a range of columns.
    uint16_t rowGroups;
    uint16_t columnGroups;
    int64_t segments;       // of an output row; in COMMON, of a pixel
    uint32_t segmentBytes;  // the last one may be shorter

    // A tile in UB. A lane is the stretch that the offset table describes.
    uint32_t inPitch;
    uint32_t outPitch;
    uint32_t laneInPitch;
    uint32_t laneOutPitch;
    uint16_t tileRows;      // distinct source rows; in COMMON, source pixels
    uint16_t packRows;      // above 0: rows are repeated in UB, and leave this many to a copy
    uint16_t pickedBlocks;  // TRANSPOSED: columns picked at a time
    uint16_t ubEnds[upsample::nearest::BUFFER_COUNT];
};

#endif
