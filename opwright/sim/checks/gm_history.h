// Who last read and wrote each byte of a writable argument.
#pragma once

#include <cstdint>
#include <deque>

#include "../machine/pages.h"
#include "ordering.h"

namespace opwright::sim {

// A thread polls with a volatile read. Its first write or atomic after a fence is a flag.
// clang-format off
enum class GmAccess : uint8_t {
    Load, ScalarRead, ThreadRead, ThreadPoll,
    Store, AtomicStore, ScalarWrite, ThreadAtomic, ThreadAtomicFlag, ThreadFlag, ThreadWrite
};
// clang-format on

constexpr GmAccess kThreadAccesses[] = {GmAccess::ThreadRead,       GmAccess::ThreadPoll, GmAccess::ThreadAtomic,
                                        GmAccess::ThreadAtomicFlag, GmAccess::ThreadFlag, GmAccess::ThreadWrite};

constexpr int IndexOfThreadAccess(GmAccess access)
{
    return access >= GmAccess::ThreadAtomic ? static_cast<int>(access) - static_cast<int>(GmAccess::ThreadAtomic) + 2
                                            : static_cast<int>(access) - static_cast<int>(GmAccess::ThreadRead);
}

constexpr bool IsByThread(GmAccess access)
{
    return access == GmAccess::ThreadRead || access == GmAccess::ThreadPoll || access >= GmAccess::ThreadAtomic;
}

// Whether two threads' accesses to one byte need an order.
constexpr bool ThreadsConflict(GmAccess a, GmAccess b)
{
    const GmAccess low = a < b ? a : b;
    const GmAccess high = a < b ? b : a;
    return high == GmAccess::ThreadWrite || low == GmAccess::ThreadFlag ||
           (low == GmAccess::ThreadRead && high == GmAccess::ThreadAtomic);
}

constexpr bool IsWrite(GmAccess access) { return access >= GmAccess::Store; }

// Whether any code that was loaded calls asc_threadfence or its like.
extern bool someKernelHasFences;

// Each 64-byte line has a short list of records, each with a bit per byte. That is exact to the byte, and its size
// follows the argument's and not the number of copies.
class GmHistory {
public:
    static constexpr uint64_t kLineBytes = 64;

    struct Record {
        Stamp stamp;
        uint64_t bytes;  // 0 in a free record
        uint32_t next;   // 1 + an index into the overflow, or 0
        uint16_t core;
        GmAccess access;
        Pipe pipe;
    };

    explicit GmHistory(uint64_t bytes) : lines_((bytes / kLineBytes + 2) * sizeof(Record)) { lines_.PreferHugePages(); }

    // Records an access to [begin, end). First calls `conflict(record, begin, end)` for each earlier one that it must
    // be ordered after.
    template <typename Conflict>
    void Touch(GmAccess access, uint16_t core, Pipe pipe, Stamp now, uint64_t begin, uint64_t end,
               const Conflict& conflict)
    {
        for (uint64_t line = begin / kLineBytes; line * kLineBytes < end; ++line) {
            const Record added{now, Mask(line, begin, end), 0, core, access, pipe};
            Record& head = Head(line);
            if (head.stamp == 0) {
                head = added;
                continue;
            }
            for (const Record* record = &head; record != nullptr; record = Next(*record)) {
                if (const uint64_t shared = Conflicting(*record, added)) {
                    const uint64_t start = line * kLineBytes;
                    conflict(*record, start + __builtin_ctzll(shared), start + kLineBytes - __builtin_clzll(shared));
                }
            }
            Insert(head, added);
        }
    }

    // The first byte of [begin, end) that was written, or was not. `end` if there is none.
    uint64_t Find(bool written, uint64_t begin, uint64_t end) const;
    // The newest store by MTE3, or scalar write by another core, to this byte. Null if there is none.
    const Record* LastBypassOfCache(uint16_t core, uint64_t byte) const;

private:
    static uint64_t Mask(uint64_t line, uint64_t begin, uint64_t end)
    {
        const uint64_t start = line * kLineBytes;
        const uint64_t below = begin > start ? begin - start : 0;
        const uint64_t above = end < start + kLineBytes ? start + kLineBytes - end : 0;
        return (~0ULL << below) & (~0ULL >> above);
    }
    static uint64_t Conflicting(const Record& earlier, const Record& later);
    Record& Head(uint64_t line) const { return reinterpret_cast<Record*>(lines_.Data())[line]; }
    Record* Next(const Record& record) const { return record.next == 0 ? nullptr : &overflow_[record.next - 1]; }
    void Insert(Record& head, const Record& added);

    Pages lines_;
    mutable std::deque<Record> overflow_;
};

}  // namespace opwright::sim
