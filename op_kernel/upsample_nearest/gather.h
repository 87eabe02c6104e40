// SMALL_CW, SMALL_C and SMALL_NCH: Gather picks each unit of a lane.
#ifndef UPSAMPLE_NEAREST_GATHER_H
#define UPSAMPLE_NEAREST_GATHER_H

#include "kernel_operator.h"
#include "table.h"

namespace upsample::nearest {

// The pitches count elements.
template <typename T>
__aicore__ inline void GatherLanes(const AscendC::LocalTensor<T>& out, const AscendC::LocalTensor<T>& in,
                                   const Lanes& lanes, uint32_t outPitch, uint32_t inPitch, uint32_t elements)
{
    for (uint32_t lane = 0; lane < lanes.count; ++lane) {
        const uint32_t base = lane * inPitch * sizeof(T);
        AscendC::Gather(out[lane * outPitch], in, lanes.offsets, base, elements);
    }
}

// Gather has no 8-bit form on A2/A3. Bytes cross it as half, which holds 0 to 255 exactly; the offsets must then count
// two bytes for each. Any other type is a plain Gather.
template <typename T>
__aicore__ inline void GatherWithBridge(const Lanes& lanes)
{
    if constexpr (sizeof(T) == 1) {
        const uint32_t inCount = lanes.count * lanes.inPitch;
        const AscendC::LocalTensor<half> wideIn = lanes.work.ReinterpretCast<half>();
        const AscendC::LocalTensor<half> wideOut = wideIn[RoundUp(inCount, BLOCK_BYTES)];
        AscendC::Cast(wideIn, lanes.in, AscendC::RoundMode::CAST_NONE, inCount - lanes.inPitch + lanes.inBytes);
        Fence();
        GatherLanes(wideOut, wideIn, lanes, lanes.outPitch, lanes.inPitch, lanes.outBytes);
        Fence();
        const uint32_t outCount = (lanes.count - 1) * lanes.outPitch + lanes.outBytes;
        AscendC::Cast(lanes.out, wideOut, AscendC::RoundMode::CAST_NONE, outCount);
    } else {
        constexpr uint32_t SIZE = sizeof(T);
        GatherLanes(lanes.out.ReinterpretCast<T>(), lanes.in.ReinterpretCast<T>(), lanes, lanes.outPitch / SIZE,
                    lanes.inPitch / SIZE, lanes.outBytes / SIZE);
    }
}

// Values move as bits, in the widest unit that divides a pixel: Gather costs the same for 16 and for 32 bits.
struct GatherExpander {
    static __aicore__ inline uint32_t Entries(uint32_t units, uint32_t /* unitBytes */) { return units; }

    static __aicore__ inline uint32_t UnitPitch(uint32_t unitBytes)
    {
        return unitBytes == 1 ? sizeof(half) : unitBytes;
    }

    static __aicore__ inline void Expand(const UpsampleNearestTilingData& tiling, const Lanes& lanes)
    {
        if (tiling.unitBytes == sizeof(uint32_t)) {
            GatherWithBridge<uint32_t>(lanes);
        } else if (tiling.unitBytes == sizeof(uint16_t)) {
            GatherWithBridge<uint16_t>(lanes);
        } else {
            GatherWithBridge<uint8_t>(lanes);
        }
    }
};

}  // namespace upsample::nearest

#endif
