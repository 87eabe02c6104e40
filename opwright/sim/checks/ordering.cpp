#include "ordering.h"

#include <algorithm>

namespace opwright::sim {

void Ordering::Reset(uint32_t ubBlocks, Stamp now)
{
    for (auto& byPipe : stamps_) {
        for (std::vector<Stamp>& stamps : byPipe) {
            stamps.resize(std::max<size_t>(stamps.size(), ubBlocks));
        }
    }
    pending_ = 0;
    BarrierAll(now + 1);
}

Clock Ordering::Signal(Pipe pipe, Stamp now) const
{
    Clock signal = finished_[Index(pipe)];
    signal[Index(pipe)] = now - 1;
    return signal;
}

void Ordering::Await(Pipe pipe, const Clock& signal)
{
    for (int index = 0; index < kPipeCount; ++index) {
        // S issues every instruction, so what it waits for, all pipes do.
        if (pipe == Pipe::S || index == Index(pipe)) {
            for (int from = 0; from < kPipeCount; ++from) {
                finished_[index][from] = std::max(finished_[index][from], signal[from]);
            }
        }
    }
}

void Ordering::BarrierAll(Stamp now)
{
    for (Clock& clock : finished_) {
        clock.fill(now - 1);
    }
}

}  // namespace opwright::sim
