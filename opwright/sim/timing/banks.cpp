#include "banks.h"

#include <algorithm>

#include "costs.h"

namespace opwright::sim::timing {
namespace {

constexpr uint32_t kBlockBytes = 32;
constexpr uint32_t kRepeatBlocks = 8;
constexpr uint32_t kTransposeBlocks = 16;
constexpr auto kGroups = static_cast<uint32_t>(cost::kBankGroups.value);
constexpr auto kSpanBlocks = static_cast<uint32_t>(cost::kBankSpanBytes.value) / kBlockBytes;

// The banks that one operand touches in one repeat.
struct Access {
    uint64_t order = 0;      // a byte for each block: its bank, counted from 1
    uint64_t banks = 0;      // a bit for each bank
    uint64_t perGroup[2]{};  // a byte for each group: how many blocks fall in it

    void Add(uint32_t block)
    {
        const uint32_t group = block % kGroups;
        const uint32_t bank = (block / kSpanBlocks * kGroups + group) % 64;
        order = order << 8 | (bank + 1);
        banks |= uint64_t{1} << bank;
        perGroup[group / 8] += uint64_t{1} << (group % 8 * 8);
    }
};

uint32_t Busiest(uint64_t low, uint64_t high)
{
    if (((low | high) & ~0x0101010101010101) == 0) return 1;
    uint64_t most = 0;
    for (int shift = 0; shift < 64; shift += 8) most = std::max({most, low >> shift & 0xff, high >> shift & 0xff});
    return static_cast<uint32_t>(most);
}

// A write that is in step with a read is put off by one repeat, which costs nothing.
bool Collides(const Access& write, const Access& read)
{
    return (write.banks & read.banks) != 0 && write.order != read.order;
}

double CyclesOf(const Access& write, const Access& first, const Access& second)
{
    const double reads = Busiest(first.perGroup[0] + second.perGroup[0], first.perGroup[1] + second.perGroup[1]);
    const double writes = Busiest(write.perGroup[0], write.perGroup[1]);
    const double mixed = Collides(write, first) || Collides(write, second) ? cost::kReadWriteConflict.value : 1;
    return std::max({reads, writes, mixed});
}

uint32_t FirstBlock(const UbOperand& operand, uint32_t repeat)
{
    return operand.address / kBlockBytes + repeat * operand.repeatStride;
}

Access AccessOf(const UbOperand& operand, uint32_t repeat)
{
    Access access;
    const uint32_t distinct = operand.blockStride == 0 ? 1 : kRepeatBlocks;
    for (uint32_t b = 0; b < std::min(operand.blocks, distinct); ++b) {
        access.Add(FirstBlock(operand, repeat) + b * operand.blockStride);
    }
    return access;
}

// The chip keeps a source that does not move between repeats, and reads it once.
Access ReadOf(const Instruction& instruction, uint32_t source, uint32_t repeat)
{
    if (source >= instruction.sources || (repeat > 0 && instruction.src[source].repeatStride == 0)) return {};
    return AccessOf(instruction.src[source], repeat);
}

// How many repeats, from `repeat` on, keep the whole operand in one span of banks.
uint32_t RepeatsInSpan(const UbOperand& operand, uint32_t repeat)
{
    if (operand.repeatStride == 0 || operand.blocks == 0) return UINT32_MAX;
    const uint32_t first = FirstBlock(operand, repeat);
    const uint32_t last = first + (operand.blocks - 1) * operand.blockStride;
    const uint32_t spanEnd = (first / kSpanBlocks + 1) * kSpanBlocks;
    return last >= spanEnd ? 0 : (spanEnd - 1 - last) / operand.repeatStride + 1;
}

// After this many repeats every operand is back in the groups where it began.
uint32_t PeriodOf(const Instruction& instruction)
{
    uint32_t strides = kGroups | instruction.dst.repeatStride;
    for (uint32_t s = 0; s < instruction.sources; ++s) strides |= instruction.src[s].repeatStride;
    return kGroups / (strides & (~strides + 1));
}

double SumRepeats(const Instruction& instruction, uint32_t begin, uint32_t end, double perRepeat)
{
    double cycles = 0;
    for (uint32_t r = begin; r < end; ++r) {
        const Access write = AccessOf(instruction.dst, r);
        cycles += std::max(perRepeat, CyclesOf(write, ReadOf(instruction, 0, r), ReadOf(instruction, 1, r)));
    }
    return cycles;
}

// Prices one period for each stretch in which no operand enters another span.
double SumByPeriods(const Instruction& instruction, double perRepeat)
{
    const uint32_t period = PeriodOf(instruction);
    double cycles = SumRepeats(instruction, 0, std::min(1U, instruction.repeats), perRepeat);
    for (uint32_t r = 1; r < instruction.repeats;) {
        uint32_t stretch = std::min(instruction.repeats - r, RepeatsInSpan(instruction.dst, r));
        for (uint32_t s = 0; s < instruction.sources; ++s) {
            stretch = std::min(stretch, RepeatsInSpan(instruction.src[s], r));
        }
        const uint32_t periods = std::max(1U, stretch / period);
        const uint32_t length = stretch >= period ? period : 1;
        cycles += periods * SumRepeats(instruction, r, r + length, perRepeat);
        r += periods * length;
    }
    return cycles;
}

uint32_t TransposeBlock(const UbOperand& operand, const uint32_t* list, uint32_t repeat, uint32_t index)
{
    if (list == nullptr) return FirstBlock(operand, repeat) + index;
    return list[index] / kBlockBytes + repeat * operand.repeatStride;
}

// Each half of the 16 blocks is priced as an ordinary repeat.
double SumTransposeConflicts(const Instruction& instruction)
{
    double cycles = 0;
    for (uint32_t r = 0; r < instruction.repeats; ++r) {
        for (uint32_t half = 0; half < kTransposeBlocks; half += kRepeatBlocks) {
            Access write;
            Access read;
            for (uint32_t i = half; i < half + kRepeatBlocks; ++i) {
                write.Add(TransposeBlock(instruction.dst, instruction.dstList, r, i));
                read.Add(TransposeBlock(instruction.src[0], instruction.srcList, r, i));
            }
            cycles += CyclesOf(write, read, {}) - 1;
        }
    }
    return cycles;
}

template <typename Words>
uint64_t Hash(const Words& words, size_t count)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < count; ++i) hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15;
    return hash;
}

}  // namespace

template <typename Compute>
double Banks::Remembered(const Key& key, Compute compute)
{
    Entry& entry = cache_[(Hash(key, key.size()) >> 32) % cache_.size()];
    if (entry.key != key) entry = {key, compute()};
    return entry.cycles;
}

double Banks::RepeatCycles(const Instruction& instruction, double perRepeat)
{
    Key key{instruction.repeats, instruction.sources, static_cast<uint32_t>(perRepeat)};
    for (uint32_t i = 0; i <= instruction.sources; ++i) {
        const UbOperand& operand = i == 0 ? instruction.dst : instruction.src[i - 1];
        key[3 + 4 * i] = operand.address;
        key[4 + 4 * i] = operand.blockStride;
        key[5 + 4 * i] = operand.repeatStride;
        key[6 + 4 * i] = operand.blocks;
    }
    return Remembered(key, [&] { return SumByPeriods(instruction, perRepeat); });
}

double Banks::TransposeConflicts(const Instruction& instruction)
{
    constexpr uint32_t kTransposeMark = UINT32_MAX;  // no instruction has so many sources
    Key key{instruction.repeats, kTransposeMark, instruction.dst.repeatStride, instruction.src[0].repeatStride};
    const uint64_t to = instruction.dstList ? Hash(instruction.dstList, kTransposeBlocks) : instruction.dst.address;
    const uint64_t from =
        instruction.srcList ? Hash(instruction.srcList, kTransposeBlocks) : instruction.src[0].address;
    key[4] = static_cast<uint32_t>(to);
    key[5] = static_cast<uint32_t>(to >> 32);
    key[6] = static_cast<uint32_t>(from);
    key[7] = static_cast<uint32_t>(from >> 32);
    return Remembered(key, [&] { return SumTransposeConflicts(instruction); });
}

}  // namespace opwright::sim::timing
