// BLOCKS: a pixel is a whole number of 32-byte blocks, so Gatherb picks a block for each table entry.
#ifndef UPSAMPLE_NEAREST_BLOCKS_H
#define UPSAMPLE_NEAREST_BLOCKS_H

#include "kernel_operator.h"
#include "table.h"

namespace upsample::nearest {

struct BlockExpander {
    static __aicore__ inline uint32_t Entries(uint32_t units, uint32_t /* unitBytes */)
    {
        return RoundUp(units, REPEAT_BLOCKS);
    }

    static __aicore__ inline uint32_t UnitPitch(uint32_t /* unitBytes */) { return BLOCK_BYTES; }

    static __aicore__ inline void Expand(const UpsampleNearestTilingData& /* tiling */, const Lanes& lanes)
    {
        const uint32_t blocks = lanes.outBytes / BLOCK_BYTES;
        const bool spills = RoundUp(blocks, REPEAT_BLOCKS) * BLOCK_BYTES > lanes.outPitch;
        for (uint32_t lane = 0; lane < lanes.count; ++lane) {
            GatherBlocks(lanes.out[lane * lanes.outPitch], lanes.in[lane * lanes.inPitch], lanes.offsets, blocks);
            if (spills) {
                Fence();  // the next lane overwrites what ran into it
            }
        }
    }
};

}  // namespace upsample::nearest

#endif
