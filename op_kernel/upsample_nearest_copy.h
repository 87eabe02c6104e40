// Moves a batch of items between GM and UB in as few and as long bursts as its layout allows.
#ifndef UPSAMPLE_NEAREST_COPY_H
#define UPSAMPLE_NEAREST_COPY_H

#include "kernel_operator.h"
#include "upsample_nearest_walk.h"

namespace UpsampleNearestOp {

using Bytes = AscendC::LocalTensor<uint8_t>;

// The same stretch of every item: item i has it at GM byte start + i * gmPitch.
struct Strip {
    int64_t start;
    int64_t gmPitch;
    uint32_t bytes;
    uint32_t ubPitch;
};

enum class Direction { LOAD, STORE };

template <Direction DIRECTION>
class Port {
public:
    __aicore__ inline void Init(GM_ADDR address, int64_t bytes)
    {
        gm_.SetGlobalBuffer(reinterpret_cast<__gm__ uint8_t*>(address), bytes);
        bytes_ = bytes;
    }

    // Moves items 0 to count - 1 of the strip. The last folded row may be short, so nothing goes past the tensor.
    __aicore__ inline void Move(const Bytes& ub, const Strip& strip, uint32_t count) const
    {
        const int64_t last = strip.start + (count - 1) * strip.gmPitch;
        const uint32_t lastBytes = static_cast<uint32_t>(Smaller<int64_t>(strip.bytes, bytes_ - last));
        const int64_t gmGap = strip.gmPitch - strip.bytes;
        if (count == 1 || (gmGap == 0 && strip.ubPitch == strip.bytes)) {
            Issue(ub, strip.start, 1, (count - 1) * strip.bytes + lastBytes, 0, 0);
        } else if (gmGap > MAX_GM_GAP) {
            for (uint32_t item = 0; item < count; ++item) {
                Issue(ub[item * strip.ubPitch], strip.start + item * strip.gmPitch, 1, strip.bytes, 0, 0);
            }
        } else {
            const uint32_t whole = lastBytes == strip.bytes ? count : count - 1;
            const uint32_t ubGap = (strip.ubPitch - strip.bytes) / NEAREST_BLOCK_BYTES;
            Issue(ub, strip.start, whole, strip.bytes, static_cast<uint32_t>(gmGap), ubGap);
            if (whole < count) {
                Issue(ub[whole * strip.ubPitch], last, 1, lastBytes, 0, 0);
            }
        }
    }

private:
    static constexpr int64_t MAX_GM_GAP = 0xFFFFFFFF;

    __aicore__ inline void Issue(const Bytes& ub, int64_t start, uint32_t bursts, uint32_t bytes, uint32_t gmGap,
                                 uint32_t ubGap) const
    {
        const uint16_t count = static_cast<uint16_t>(bursts);
        if constexpr (DIRECTION == Direction::LOAD) {
            const AscendC::DataCopyPadExtParams<uint8_t> noPadding(false, 0, 0, 0);
            AscendC::DataCopyPad(ub, gm_[start], AscendC::DataCopyExtParams(count, bytes, gmGap, ubGap, 0), noPadding);
        } else {
            AscendC::DataCopyPad(gm_[start], ub, AscendC::DataCopyExtParams(count, bytes, ubGap, gmGap, 0));
        }
    }

    AscendC::GlobalTensor<uint8_t> gm_;
    int64_t bytes_ = 0;
};

using Source = Port<Direction::LOAD>;
using Sink = Port<Direction::STORE>;

__aicore__ inline void LoadBatch(const Source& source, const Bytes& ub, const Strip& strip, const Batch& batch)
{
    uint32_t slot = 0;
    for (uint32_t i = 0; i < batch.sourceRuns; ++i) {
        const SourceRun& run = batch.sources[i];
        const Strip part{strip.start + run.first * strip.gmPitch, run.stride * strip.gmPitch, strip.bytes,
                         strip.ubPitch};
        source.Move(ub[slot * strip.ubPitch], part, run.count);
        slot += run.count;
    }
}

// One copy cannot read the same UB bytes twice, so a run takes one copy for each repetition.
__aicore__ inline void StoreBatch(const Sink& sink, const Bytes& ub, const Strip& strip, const Batch& batch)
{
    uint32_t slot = 0;
    int64_t start = strip.start + batch.firstOut * strip.gmPitch;
    for (uint32_t i = 0; i < batch.repeatRuns; ++i) {
        const RepeatRun& run = batch.repeats[i];
        const Bytes items = ub[slot * strip.ubPitch];
        Strip part{start, run.repeat * strip.gmPitch, strip.bytes, strip.ubPitch};
        start += run.count * part.gmPitch;
        slot += run.count;
        for (uint32_t copy = 0; copy < run.repeat; ++copy) {
            sink.Move(items, part, run.count);
            part.start += strip.gmPitch;
        }
    }
}

}  // namespace UpsampleNearestOp

#endif
