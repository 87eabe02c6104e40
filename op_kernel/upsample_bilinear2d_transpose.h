// Transposes between lanes and columns. A lane is a run of elements; a column is one block that holds the same element
// of every lane (16 lanes of 16 bits, or 8 of 32). Gatherb moves columns 4 to 8 times as fast as Gather moves elements.
#ifndef UPSAMPLE_BILINEAR2D_TRANSPOSE_H
#define UPSAMPLE_BILINEAR2D_TRANSPOSE_H

#include "upsample_bilinear2d_vector.h"

namespace bilinear2d {

constexpr int32_t kListBlocks = 16;

// Pitches are in bytes.
struct Transposition {
    int32_t columns;
    int32_t lanePitch;
    int32_t columnPitch;
};

// For lanes of `columns` elements. An odd number of repeats puts the lanes in different bank groups.
__aicore__ inline int32_t LanePitch(const Tiling& t, int32_t columns)
{
    return (DivideUp(columns, kTransposeColumns) | 1) * kTransposeColumns * ElementBytes(t);
}

__aicore__ inline uint64_t Address(const Bytes& tensor) { return (uint64_t)tensor.GetPhyAddr(); }

// Each repeat takes 16 columns, and moves on by the given bytes.
__aicore__ inline void TransposeLists(const Tiling& t, uint64_t* dstList, uint64_t* srcList, int32_t columns,
                                      int32_t dstBytes, int32_t srcBytes)
{
    const int32_t repeats = DivideUp(columns, kTransposeColumns);
    const int32_t moves = repeats > 1;  // a single repeat would add its strides before it starts
    const AscendC::TransDataTo5HDParams params(false, false, static_cast<uint8_t>(repeats),
                                               static_cast<uint16_t>(moves * dstBytes / kBlockBytes),
                                               static_cast<uint16_t>(moves * srcBytes / kBlockBytes));
    if (t.dtype == kFloat32) {
        AscendC::TransDataTo5HD<uint32_t>(dstList, srcList, params);
    } else {
        AscendC::TransDataTo5HD<uint16_t>(dstList, srcList, params);
    }
}

// The 32-bit form transposes two 8 x 8 squares and interleaves their results, so it gets two blocks of each lane.
template <bool toColumns>
__aicore__ inline void TransposeLanes(const Tiling& t, uint64_t lanesAt, uint64_t columnsAt, const Transposition& shape)
{
    const int32_t lanes = Lanes(t);
    const int32_t squares = kListBlocks / lanes;
    uint64_t dstList[kListBlocks];
    uint64_t srcList[kListBlocks];
    for (int32_t square = 0; square < squares; ++square) {
        for (int32_t i = 0; i < lanes; ++i) {
            const uint64_t lane = lanesAt + i * shape.lanePitch + square * kBlockBytes;
            const uint64_t column = columnsAt + (square * lanes + i) * shape.columnPitch;
            dstList[i * squares + square] = toColumns ? column : lane;
            srcList[square * lanes + i] = toColumns ? lane : column;
        }
    }
    const int32_t laneStep = squares * kBlockBytes;
    const int32_t columnStep = kTransposeColumns * shape.columnPitch;
    TransposeLists(t, dstList, srcList, shape.columns, toColumns ? columnStep : laneStep,
                   toColumns ? laneStep : columnStep);
}

__aicore__ inline void LanesToColumns(const Tiling& t, const Bytes& dst, const Bytes& src, const Transposition& shape)
{
    TransposeLanes<true>(t, Address(src), Address(dst), shape);
}

__aicore__ inline void ColumnsToLanes(const Tiling& t, const Bytes& dst, const Bytes& src, const Transposition& shape)
{
    TransposeLanes<false>(t, Address(dst), Address(src), shape);
}

// The same for all the groups of image lanes. A column is then one block of each group.
__aicore__ inline void ImagesToColumns(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t columns)
{
    const Transposition shape = {columns, t.laneBlocks * kBlockBytes, t.laneGroups * kBlockBytes};
    for (int32_t group = 0; group < t.laneGroups; ++group) {
        LanesToColumns(t, dst[group * kBlockBytes], src[group * Lanes(t) * shape.lanePitch], shape);
    }
}

// Returns the pitch of the lanes.
__aicore__ inline int32_t ColumnsToImages(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t columns)
{
    const Transposition shape = {columns, LanePitch(t, columns), t.laneGroups * kBlockBytes};
    for (int32_t group = 0; group < t.laneGroups; ++group) {
        ColumnsToLanes(t, dst[group * Lanes(t) * shape.lanePitch], src[group * kBlockBytes], shape);
    }
    return shape.lanePitch;
}

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_TRANSPOSE_H
