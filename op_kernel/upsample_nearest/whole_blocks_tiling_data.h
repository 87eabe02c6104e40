// What tiling tells the UpsampleNearest kernel of 310P and the Kirin chips. Lengths are in elements.
#ifndef UPSAMPLE_NEAREST_WHOLE_BLOCKS_TILING_DATA_H
#define UPSAMPLE_NEAREST_WHOLE_BLOCKS_TILING_DATA_H

#include "tiling_data.h"

#define NEAREST_KEY_WHOLE_BLOCKS 1100  // for chips that write GM only in whole 32-byte blocks

constexpr int32_t MAX_PIECE_TABLES = 16;  // one for each place in a block where a 16-bit row can start

struct UpsampleNearest310pTilingData {
    NearestAxis rows;
    NearestAxis pixels;
    int64_t channels;
    int64_t outLength;
    int64_t groupLength;  // whole output pixels whose source fits the window, or one wide pixel
    int32_t pieceLength;  // the most that one Gather moves
    int32_t windowLength;
    int32_t tileLength;
    int32_t tableLength;  // a piece, and the lanes before it in its first block
    int32_t tables;
    uint8_t dataType;   // element size in bytes
    uint8_t readAhead;  // loading the rows in between costs less than a load for each row
};

#endif
