// Moves a batch of items between GM and UB in as few and as long bursts as its layout allows.
#ifndef UPSAMPLE_NEAREST_COPY_H
#define UPSAMPLE_NEAREST_COPY_H

#include "../common/moves.h"
#include "walk.h"

namespace upsample::nearest {

// The same stretch of every item: item i has it at GM byte start + i * gmPitch.
struct Strip {
    int64_t start;
    int64_t gmPitch;
    uint32_t bytes;
    uint32_t ubPitch;
};

template <Direction DIRECTION>
class Items {
public:
    __aicore__ inline Items(GM_ADDR address, int64_t bytes) : port_(address), bytes_(bytes) {}

    // Moves items 0 to count - 1 of the strip. The last folded row may be short, so nothing goes past the tensor.
    __aicore__ inline void Move(const Bytes& ub, const Strip& strip, uint32_t count) const
    {
        const int32_t last = count - 1;
        const int32_t bytes = strip.bytes;
        const int64_t lastStart = strip.start + last * strip.gmPitch;
        const int64_t left = bytes_ - lastStart;
        if (strip.gmPitch == bytes && strip.ubPitch == strip.bytes) {
            port_.CopyRun(ub, strip.start, last * bytes + static_cast<int32_t>(Smaller<int64_t>(bytes, left)));
            return;
        }
        const int32_t whole = last + (left >= bytes);
        if (whole > 0) {
            port_.Copy(ub, strip.start, {whole, bytes, static_cast<int32_t>(strip.ubPitch), strip.gmPitch});
        }
        if (left > 0 && left < bytes) {
            port_.CopyRun(ub[last * strip.ubPitch], lastStart, static_cast<int32_t>(left));
        }
    }

private:
    Port<DIRECTION> port_;
    int64_t bytes_;
};

using Source = Items<Direction::LOAD>;
using Sink = Items<Direction::STORE>;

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

}  // namespace upsample::nearest

#endif
