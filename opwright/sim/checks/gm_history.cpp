#include "gm_history.h"

#include <algorithm>

namespace opwright::sim {

bool someKernelHasFences = false;

uint64_t GmHistory::Conflicting(const Record& earlier, const Record& later)
{
    if (IsByThread(earlier.access) && IsByThread(later.access)) {
        return ThreadsConflict(earlier.access, later.access) ? earlier.bytes & later.bytes : 0;
    }
    const auto atomic = [](GmAccess access) {
        return access == GmAccess::AtomicStore || access == GmAccess::ThreadAtomic ||
               access == GmAccess::ThreadAtomicFlag;
    };
    const bool bothAtomic = atomic(earlier.access) && atomic(later.access);
    if (earlier.stamp == later.stamp || bothAtomic || !(IsWrite(earlier.access) || IsWrite(later.access))) {
        return 0;
    }
    // A scalar write goes back to GM as a whole cache line.
    const bool wholeLine = earlier.core != later.core && IsWrite(earlier.access) && IsWrite(later.access) &&
                           (earlier.access == GmAccess::ScalarWrite || later.access == GmAccess::ScalarWrite);
    return wholeLine ? earlier.bytes : earlier.bytes & later.bytes;
}

void GmHistory::Insert(Record& head, const Record& added)
{
    // A fence and a flag order one thread's accesses alone, so each access must then keep its own stamp.
    const bool mayMerge = !someKernelHasFences || !IsByThread(added.access);
    // Neighbouring threads fill a line from one line of source, and one record serves them all.
    if (mayMerge && IsByThread(added.access) && head.next == 0 && head.access == added.access &&
        head.core == added.core && static_cast<uint16_t>(head.stamp) == static_cast<uint16_t>(added.stamp)) {
        static_assert(kStampLineBits == 16);
        head.bytes |= added.bytes;
        head.stamp = added.stamp;
        return;
    }
    const bool overwrites = added.access == GmAccess::Store || added.access == GmAccess::ScalarWrite ||
                            added.access == GmAccess::ThreadWrite;
    uint64_t once = 0;
    uint64_t twice = 0;
    Record* free = nullptr;
    Record* alike = nullptr;
    for (Record* record = &head; record != nullptr; record = Next(*record)) {
        const bool sameKind =
            record->core == added.core && record->access == added.access && record->pipe == added.pipe;
        if (overwrites || sameKind) {
            record->bytes &= ~added.bytes;
        } else if (record->access == added.access && IsByThread(added.access)) {
            // Thousands of blocks may share a byte. Two earlier ones are enough to find one that is not the next.
            record->bytes &= ~(twice & added.bytes);
            twice |= once & record->bytes;
            once |= record->bytes;
        }
        if (mayMerge && sameKind && record->bytes != 0 && alike != nullptr) {
            // Keeps the list short. The older of the two now looks newer, which can only add a hazard.
            alike->bytes |= record->bytes;
            alike->stamp = std::max(alike->stamp, record->stamp);
            record->bytes = 0;
        } else if (sameKind && record->bytes != 0) {
            alike = record;
        }
        free = record->bytes == 0 ? record : free;
    }
    if (alike != nullptr && alike->stamp == added.stamp) {
        alike->bytes |= added.bytes;
        return;
    }
    if (free == nullptr) {
        free = &overflow_.emplace_back();
        free->next = head.next;
        head.next = static_cast<uint32_t>(overflow_.size());
    }
    *free = {added.stamp, added.bytes, free->next, added.core, added.access, added.pipe};
}

uint64_t GmHistory::Find(bool written, uint64_t begin, uint64_t end) const
{
    for (uint64_t line = begin / kLineBytes; begin < end && line * kLineBytes < end; ++line) {
        uint64_t bytes = 0;
        for (const Record* record = &Head(line); record != nullptr; record = Next(*record)) {
            bytes |= IsWrite(record->access) ? record->bytes : 0;
        }
        if (const uint64_t found = (written ? bytes : ~bytes) & Mask(line, begin, end)) {
            return line * kLineBytes + __builtin_ctzll(found);
        }
    }
    return end;
}

const GmHistory::Record* GmHistory::LastBypassOfCache(uint16_t core, uint64_t byte) const
{
    const Record* last = nullptr;
    for (const Record* record = &Head(byte / kLineBytes); record != nullptr; record = Next(*record)) {
        const bool ownScalar = record->access == GmAccess::ScalarWrite && record->core == core;
        const bool covers = ((record->bytes >> (byte % kLineBytes)) & 1) != 0;
        if (IsWrite(record->access) && !ownScalar && covers && (last == nullptr || record->stamp > last->stamp)) {
            last = record;
        }
    }
    return last;
}

}  // namespace opwright::sim
