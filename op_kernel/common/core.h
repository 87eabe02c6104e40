// What every kernel here does on its core: take a share of the work, order its vector instructions, and count.
#ifndef UPSAMPLE_COMMON_CORE_H
#define UPSAMPLE_COMMON_CORE_H

#include "kernel_operator.h"
#include "sizes.h"

namespace upsample {

using Bytes = AscendC::LocalTensor<uint8_t>;
using Floats = AscendC::LocalTensor<float>;
using Offsets = AscendC::LocalTensor<uint32_t>;

struct Range {
    int64_t begin;
    int64_t end;
};

// Part `part` of `parts`, which differ by one item at most. The longer ones come last, as the last item may be short.
__aicore__ inline Range Share(int64_t total, int64_t parts, int64_t part)
{
    const int64_t longer = total / parts + 1;
    const int64_t shortParts = longer * parts - total;
    return {part * longer - Smaller(part, shortParts), (part + 1) * longer - Smaller(part + 1, shortParts)};
}

__aicore__ inline Range CoreShare(int64_t total)
{
    return Share(total, AscendC::GetBlockNum(), AscendC::GetBlockIdx());
}

__aicore__ inline void Fence() { AscendC::PipeBarrier<PIPE_V>(); }

// Writes 0, 1, ... 63, a bit at a time. CreateVecIndex would make the vector pipe wait for eight scalar stores.
__aicore__ inline void WriteRamp(const Floats& ramp)
{
    constexpr uint64_t LANES_WITH_BIT[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                           0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    AscendC::Duplicate(ramp, 0.0f, REPEAT_FLOATS);
    float bit = 1.0f;
    for (const uint64_t lanes : LANES_WITH_BIT) {
        uint64_t mask[] = {lanes, 0};
        Fence();
        AscendC::Adds(ramp, ramp, bit, mask, 1, AscendC::UnaryRepeatParams(1, 1, REPEAT_BLOCKS, REPEAT_BLOCKS));
        bit *= 2;
    }
}

}  // namespace upsample

#endif
