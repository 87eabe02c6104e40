// BLOCKS: a pixel is a whole number of 32-byte blocks, so Gatherb picks a block for each table entry.
#ifndef UPSAMPLE_NEAREST_BLOCKS_H
#define UPSAMPLE_NEAREST_BLOCKS_H

#include "kernel_operator.h"
#include "upsample_nearest_table.h"

namespace UpsampleNearestOp {

// Writes whole repeats, so up to seven blocks more than `blocks`. Tiling keeps it within 255 repeats.
__aicore__ inline void GatherBlocks(const AscendC::LocalTensor<uint8_t>& out, const AscendC::LocalTensor<uint8_t>& in,
                                    const AscendC::LocalTensor<uint32_t>& offsets, uint32_t blocks)
{
    const uint8_t repeats = static_cast<uint8_t>(DivideUp(blocks, NEAREST_GATHERB_BLOCKS));
    AscendC::Gatherb(out.ReinterpretCast<uint16_t>(), in.ReinterpretCast<uint16_t>(), offsets, repeats,
                     AscendC::GatherRepeatParams(1, NEAREST_GATHERB_BLOCKS));
}

struct BlockExpander {
    static __aicore__ inline uint32_t Entries(uint32_t units, uint32_t /* unitBytes */)
    {
        return RoundUp(units, NEAREST_GATHERB_BLOCKS);
    }

    static __aicore__ inline uint32_t UnitPitch(uint32_t /* unitBytes */) { return NEAREST_BLOCK_BYTES; }

    static __aicore__ inline void Expand(const UpsampleNearestTilingData& /* tiling */, const Lanes& lanes)
    {
        const uint32_t blocks = lanes.outBytes / NEAREST_BLOCK_BYTES;
        const bool spills = RoundUp(blocks, NEAREST_GATHERB_BLOCKS) * NEAREST_BLOCK_BYTES > lanes.outPitch;
        for (uint32_t lane = 0; lane < lanes.count; ++lane) {
            GatherBlocks(lanes.out[lane * lanes.outPitch], lanes.in[lane * lanes.inPitch], lanes.offsets, blocks);
            if (spills) {
                AscendC::PipeBarrier<PIPE_V>();  // the next lane overwrites what ran into it
            }
        }
    }
};

}  // namespace UpsampleNearestOp

#endif
