// How A2 and A3 move data: in bursts between GM and UB, and in blocks within UB.
#ifndef UPSAMPLE_COMMON_MOVES_H
#define UPSAMPLE_COMMON_MOVES_H

#include "core.h"

namespace upsample {

enum class Direction { LOAD, STORE };

// Equal, evenly spaced runs of bytes. Those of a load may overlap in GM.
struct Bursts {
    int32_t count;
    int32_t bytes;
    int32_t ubPitch;
    int64_t gmPitch;
};

template <Direction DIRECTION>
class Port {
public:
    __aicore__ inline explicit Port(GM_ADDR address)
    {
        gm_.SetGlobalBuffer(reinterpret_cast<__gm__ uint8_t*>(address));
    }

    __aicore__ inline void CopyRun(const Bytes& ub, int64_t at, int32_t bytes) const { Issue(ub, at, 1, bytes, 0, 0); }

    __aicore__ inline void Copy(const Bytes& ub, int64_t at, const Bursts& bursts) const
    {
        const uint64_t gmGap = bursts.gmPitch - bursts.bytes;
        if (gmGap <= UINT32_MAX) {
            const uint32_t ubGap = (bursts.ubPitch - bursts.bytes) / BLOCK_BYTES;
            Issue(ub, at, bursts.count, bursts.bytes, ubGap, static_cast<uint32_t>(gmGap));
            return;
        }
        for (int32_t i = 0; i < bursts.count; ++i) {
            CopyRun(ub[i * bursts.ubPitch], at + i * bursts.gmPitch, bursts.bytes);
        }
    }

private:
    __aicore__ inline void Issue(const Bytes& ub, int64_t at, int32_t count, int32_t bytes, uint32_t ubGap,
                                 uint32_t gmGap) const
    {
        const uint16_t bursts = static_cast<uint16_t>(count);
        if constexpr (DIRECTION == Direction::LOAD) {
            const AscendC::DataCopyPadExtParams<uint8_t> noPadding(false, 0, 0, 0);
            AscendC::DataCopyPad(ub, gm_[at], AscendC::DataCopyExtParams(bursts, bytes, gmGap, ubGap, 0), noPadding);
        } else {
            AscendC::DataCopyPad(gm_[at], ub, AscendC::DataCopyExtParams(bursts, bytes, ubGap, gmGap, 0));
        }
    }

    AscendC::GlobalTensor<uint8_t> gm_;
};

// Gatherb has no mask, so it writes up to seven blocks more than `blocks`. Tiling keeps it within its repeat count.
__aicore__ inline void GatherBlocks(const Bytes& out, const Bytes& in, const Offsets& offsets, int32_t blocks)
{
    AscendC::Gatherb(out.ReinterpretCast<uint16_t>(), in.ReinterpretCast<uint16_t>(), offsets,
                     static_cast<uint8_t>(DivideUp(blocks, REPEAT_BLOCKS)),
                     AscendC::GatherRepeatParams(1, REPEAT_BLOCKS));
}

}  // namespace upsample

#endif
