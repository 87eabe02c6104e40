// Happens-before between one core's pipes, and the last accesses to each block of its UB.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "../include/opwright/site.h"

namespace opwright::sim {

// Names one API call: a sequence number above the index of its source line. Stamps only grow, across cores and
// launches too, so a fresh core forgets old accesses by taking them all as finished.
using Stamp = uint64_t;
constexpr int kStampLineBits = 16;

constexpr uint32_t kBlockBytes = 32;

enum class Access : uint8_t { Read, Write };

// For each pipe, the stamp up to which its calls have finished.
using Clock = std::array<Stamp, kPipeCount>;

class Ordering {
public:
    void Reset(uint32_t ubBlocks, Stamp now);

    // Whether a call on `earlier` finishes before whatever `later` starts next.
    bool Ordered(Pipe earlier, Stamp stamp, Pipe later) const
    {
        return stamp <= finished_[Index(later)][Index(earlier)] || (earlier == Pipe::S && later == Pipe::S);
    }

    // What a flag set now on `pipe` will guarantee once it is up.
    Clock Signal(Pipe pipe, Stamp now) const;
    void Await(Pipe pipe, const Clock& signal);
    void Barrier(Pipe pipe, Stamp now) { finished_[Index(pipe)][Index(pipe)] = now - 1; }
    void BarrierAll(Stamp now);

    // Records an access to blocks [first, last). Calls `hazard(pipe, access, stamp, block)` for each earlier
    // conflicting access that is not known to have finished, once per pipe and kind.
    template <typename Hazard>
    void Touch(Pipe pipe, Access access, Stamp now, uint32_t first, uint32_t last, const Hazard& hazard)
    {
        for (int kind = access == Access::Write ? 0 : 1; kind < 2; ++kind) {
            for (int index = 0; index < kPipeCount; ++index) {
                const auto other = static_cast<Pipe>(index);
                if (Ordered(other, latest_[kind][index], pipe)) {
                    continue;
                }
                const Stamp* stamps = stamps_[kind][index].data();
                const uint32_t block = FindBetween(stamps, first, last, finished_[Index(pipe)][index], now);
                if (block != last) {
                    hazard(other, static_cast<Access>(kind), stamps[block], block);
                }
            }
        }
        Stamp* stamps = stamps_[static_cast<int>(access)][Index(pipe)].data();
        for (uint32_t block = first; block < last; ++block) {
            stamps[block] = now;
        }
        pending_ |= 1U << (static_cast<int>(access) * kPipeCount + Index(pipe));
    }

    // Ends the call `now`. Until then its own accesses give no reason to search.
    void Retire(Stamp now)
    {
        for (; pending_ != 0; pending_ &= pending_ - 1) {
            const int bit = __builtin_ctz(pending_);
            latest_[bit / kPipeCount][bit % kPipeCount] = now;
        }
    }

private:
    static constexpr int Index(Pipe pipe) { return static_cast<int>(pipe); }
    // The first block whose stamp lies strictly between the two, or `last`.
    static uint32_t FindBetween(const Stamp* stamps, uint32_t first, uint32_t last, Stamp low, Stamp high);

    Clock finished_[kPipeCount]{};  // as seen from each pipe
    std::vector<Stamp> stamps_[2][kPipeCount];
    Stamp latest_[2][kPipeCount]{};
    uint32_t pending_ = 0;
};

}  // namespace opwright::sim
