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

// Consecutive blocks of UB. It reads as a vector of their numbers does.
struct BlockRange {
    size_t first;
    size_t count;

    size_t size() const { return count; }
    size_t operator[](size_t index) const { return first + index; }
};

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

    // Records an access to some blocks. Calls `hazard(pipe, access, stamp, block)` for each earlier conflicting access
    // that is not known to have finished, once per pipe and kind.
    template <typename Blocks, typename Hazard>
    void Touch(Pipe pipe, Access access, Stamp now, const Blocks& blocks, const Hazard& hazard)
    {
        for (int kind = access == Access::Write ? 0 : 1; kind < 2; ++kind) {
            for (int index = 0; index < kPipeCount; ++index) {
                const auto other = static_cast<Pipe>(index);
                if (Ordered(other, latest_[kind][index], pipe)) {
                    continue;
                }
                const Stamp* stamps = stamps_[kind][index].data();
                const size_t found = FindBetween(stamps, blocks, finished_[Index(pipe)][index], now);
                if (found != blocks.size()) {
                    hazard(other, static_cast<Access>(kind), stamps[blocks[found]], blocks[found]);
                }
            }
        }
        Stamp* stamps = stamps_[static_cast<int>(access)][Index(pipe)].data();
        for (size_t i = 0, count = blocks.size(); i < count; ++i) {
            stamps[blocks[i]] = now;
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

    // The index of the first block whose stamp lies strictly between the two, or the number of blocks.
    template <typename Blocks>
    static size_t FindBetween(const Stamp* stamps, const Blocks& blocks, Stamp low, Stamp high)
    {
        // Sign bits of differences, because they vectorise where 64-bit comparisons do not.
        Stamp any = 0;
        for (size_t i = 0; i < blocks.size(); ++i) {
            any |= (low - stamps[blocks[i]]) & (stamps[blocks[i]] - high);
        }
        size_t found = static_cast<int64_t>(any) < 0 ? 0 : blocks.size();
        while (found < blocks.size() && (stamps[blocks[found]] <= low || stamps[blocks[found]] >= high)) {
            ++found;
        }
        return found;
    }

    Clock finished_[kPipeCount]{};  // as seen from each pipe
    std::vector<Stamp> stamps_[2][kPipeCount];
    Stamp latest_[2][kPipeCount]{};
    uint32_t pending_ = 0;
};

}  // namespace opwright::sim
