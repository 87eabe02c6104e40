// Transposes between lanes and columns. A lane is a run of elements; a column is one block that holds the same element
// of every lane (16 lanes of 16 bits, or 8 of 32). Gatherb moves columns 4 to 8 times as fast as Gather moves elements.
#ifndef UPSAMPLE_BILINEAR2D_TRANSPOSE_H
#define UPSAMPLE_BILINEAR2D_TRANSPOSE_H

#include "vector.h"

namespace upsample::bilinear {

// Pitches are in bytes.
struct Transposition {
    int32_t columns;
    int32_t lanePitch;
    int32_t columnPitch;
};

// The 32-bit form transposes two 8 x 8 squares and interleaves their results, so it gets two blocks of each lane.
template <typename T, bool TO_COLUMNS>
__aicore__ inline void Transpose(const Bytes& lanes, const Bytes& columns, const Transposition& shape)
{
    constexpr int32_t LANES = BLOCK_BYTES / sizeof(T);
    constexpr int32_t SQUARES = TRANSPOSE_SIDE / LANES;
    const uint64_t lanesAt = reinterpret_cast<uint64_t>(lanes.GetPhyAddr());
    const uint64_t columnsAt = reinterpret_cast<uint64_t>(columns.GetPhyAddr());
    uint64_t targets[TRANSPOSE_SIDE];
    uint64_t sources[TRANSPOSE_SIDE];
#pragma GCC unroll 16
    for (int32_t i = 0; i < TRANSPOSE_SIDE; ++i) {
        const uint64_t lane = lanesAt + i % LANES * shape.lanePitch + i / LANES * BLOCK_BYTES;
        const uint64_t column = columnsAt + i * shape.columnPitch;
        targets[i % LANES * SQUARES + i / LANES] = TO_COLUMNS ? column : lane;
        sources[i] = TO_COLUMNS ? lane : column;
    }
    const int32_t repeats = DivideUp(shape.columns, TRANSPOSE_SIDE);
    const int32_t moves = repeats > 1;  // a single repeat would add its strides before it starts
    const uint16_t laneStride = static_cast<uint16_t>(moves * SQUARES);
    const uint16_t columnStride = static_cast<uint16_t>(moves * TRANSPOSE_SIDE * shape.columnPitch / BLOCK_BYTES);
    const AscendC::TransDataTo5HDParams params(false, false, static_cast<uint8_t>(repeats),
                                               TO_COLUMNS ? columnStride : laneStride,
                                               TO_COLUMNS ? laneStride : columnStride);
    AscendC::TransDataTo5HD<T>(targets, sources, params);
}

template <bool TO_COLUMNS>
__aicore__ inline void TransposeLanes(const Tiling& t, const Bytes& lanes, const Bytes& columns,
                                      const Transposition& shape)
{
    if (t.dtype == KIND_FLOAT32) {
        Transpose<uint32_t, TO_COLUMNS>(lanes, columns, shape);
    } else {
        Transpose<uint16_t, TO_COLUMNS>(lanes, columns, shape);
    }
}

__aicore__ inline void LanesToColumns(const Tiling& t, const Bytes& dst, const Bytes& src, const Transposition& shape)
{
    TransposeLanes<true>(t, src, dst, shape);
}

__aicore__ inline void ColumnsToLanes(const Tiling& t, const Bytes& dst, const Bytes& src, const Transposition& shape)
{
    TransposeLanes<false>(t, dst, src, shape);
}

// The same for all the groups of image lanes. A column is then one block of each group.
__aicore__ inline void ImagesToColumns(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t columns)
{
    const Transposition shape = {columns, t.laneBlocks * BLOCK_BYTES, t.laneGroups * BLOCK_BYTES};
    for (int32_t group = 0; group < t.laneGroups; ++group) {
        LanesToColumns(t, dst[group * BLOCK_BYTES], src[group * Lanes(t) * shape.lanePitch], shape);
    }
}

// Returns the pitch of the lanes.
__aicore__ inline int32_t ColumnsToImages(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t columns)
{
    const Transposition shape = {columns, LanePitch(t, columns), t.laneGroups * BLOCK_BYTES};
    for (int32_t group = 0; group < t.laneGroups; ++group) {
        ColumnsToLanes(t, dst[group * Lanes(t) * shape.lanePitch], src[group * BLOCK_BYTES], shape);
    }
    return shape.lanePitch;
}

}  // namespace upsample::bilinear

#endif
