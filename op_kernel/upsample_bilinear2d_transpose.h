// Transposes between lanes and columns. A lane is a run of elements; a column is one block that holds the same element
// of every lane (16 lanes of 16 bits, or 8 of 32). Gatherb moves columns 8 to 16 times as fast as Gather moves
// elements.
#ifndef UPSAMPLE_BILINEAR2D_TRANSPOSE_H
#define UPSAMPLE_BILINEAR2D_TRANSPOSE_H

#include "upsample_bilinear2d_vector.h"

namespace bilinear2d {

constexpr int32_t kListBlocks = 16;

// Bytes between lanes of `columns` elements. An odd number of repeats puts the lanes in different bank groups.
__aicore__ inline int32_t LanePitch(const Tiling& t, int32_t columns)
{
    return (DivideUp(columns, kTransposeColumns) | 1) * kTransposeColumns * ElementBytes(t);
}

__aicore__ inline uint64_t Address(const Bytes& tensor) { return (uint64_t)tensor.GetPhyAddr(); }

__aicore__ inline AscendC::TransDataTo5HDParams Repeats(int32_t columns, uint16_t dstStride, uint16_t srcStride)
{
    const uint8_t repeats = static_cast<uint8_t>(DivideUp(columns, kTransposeColumns));
    const uint16_t moves = repeats > 1;  // a single repeat would add its strides before it starts
    return AscendC::TransDataTo5HDParams(false, false, repeats, dstStride * moves, srcStride * moves);
}

__aicore__ inline void LanesToColumns(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t lanePitch,
                                      int32_t columns)
{
    const uint64_t to = Address(dst);
    const uint64_t from = Address(src);
    uint64_t dstList[kListBlocks];
    uint64_t srcList[kListBlocks];
    if (t.dtype != kFloat32) {
        for (int32_t i = 0; i < kListBlocks; ++i) {
            dstList[i] = to + i * kBlockBytes;
            srcList[i] = from + i * lanePitch;
        }
        AscendC::TransDataTo5HD<uint16_t>(dstList, srcList, Repeats(columns, kListBlocks, 1));
        return;
    }
    // The 32-bit form transposes two 8 x 8 squares and interleaves their results: give it two blocks of each lane.
    for (int32_t i = 0; i < kListBlocks; ++i) {
        dstList[i] = to + (i % 2 * kBlockFloats + i / 2) * kBlockBytes;
        srcList[i] = from + i % kBlockFloats * lanePitch + i / kBlockFloats * kBlockBytes;
    }
    AscendC::TransDataTo5HD<uint32_t>(dstList, srcList, Repeats(columns, kListBlocks, 2));
}

__aicore__ inline void ColumnsToLanes(const Tiling& t, const Bytes& dst, const Bytes& src, int32_t lanePitch,
                                      int32_t columns)
{
    const uint64_t to = Address(dst);
    const uint64_t from = Address(src);
    const int32_t blocksPerLane = kListBlocks / Lanes(t);
    uint64_t dstList[kListBlocks];
    uint64_t srcList[kListBlocks];
    for (int32_t i = 0; i < kListBlocks; ++i) {
        dstList[i] = to + (i >> (blocksPerLane - 1)) * lanePitch + (i & (blocksPerLane - 1)) * kBlockBytes;
        srcList[i] = from + i * kBlockBytes;
    }
    const AscendC::TransDataTo5HDParams repeats = Repeats(columns, static_cast<uint16_t>(blocksPerLane), kListBlocks);
    if (t.dtype == kFloat32) {
        AscendC::TransDataTo5HD<uint32_t>(dstList, srcList, repeats);
    } else {
        AscendC::TransDataTo5HD<uint16_t>(dstList, srcList, repeats);
    }
}

}  // namespace bilinear2d

#endif  // UPSAMPLE_BILINEAR2D_TRANSPOSE_H
