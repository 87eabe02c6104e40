// What the kernel-side headers call in the simulator's library. The headers only fill in these structs, without
// branching, so kernels compile quickly and every basic block that is counted is the kernel's own.
#pragma once

#include <stdint.h>

#include "../site.h"

namespace opwright::sim::abi {

enum class Type : uint8_t { I8, U8, I16, U16, I32, U32, I64, U64, F16, BF16, F32, F64, Other };

// checks/support.cpp has a row for each, in this order.
// clang-format off
enum class Api : uint8_t {
    Add, Sub, Mul, Div, Max, Min, And, Or, AddRelu, SubRelu, MulAddDst, FusedMulAdd, MulAddRelu,
    Adds, Muls, Maxs, Mins, LeakyRelu, ShiftLeft, ShiftRight, Axpy,
    Abs, Relu, Exp, Ln, Sqrt, Rsqrt, Reciprocal, Not, Duplicate, Copy, Cast,
    DataCopy, DataCopyUb, DataCopyPad, SetAtomic,
    Gather, Gatherb, GatherMask, Brcb, Transpose, TransposeLayout, TransDataTo5HD,
    CreateVecIndex, ArithProgression, Floor, Ceil,
    Compare, Compares, Select, Reduce, ReduceRepeat, ReduceDataBlock, ReducePairElem,
    Count
};
// clang-format on

enum class Round : uint8_t { CAST_NONE, CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC, CAST_ODD };
enum class Relation : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SelectMode : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };
enum class Reduction : uint8_t { SUM, MAX, MIN };
enum class ReduceOrder : uint8_t { ORDER_VALUE_INDEX, ORDER_INDEX_VALUE, ORDER_ONLY_VALUE, ORDER_ONLY_INDEX };

// A number as the kernel gave it, and the most that the real parameter's type holds.
struct Bounded {
    int64_t value;
    int64_t max;
};

constexpr uint32_t kNoBuffer = 0;        // a LocalTensor that was never assigned
constexpr uint32_t kPlacedBuffer = ~0U;  // one placed by address, without a TPipe

struct Local {
    uint64_t address;
    uint64_t end;
    uint32_t buffer;
    Type type;
};

struct Global {
    const void* base;  // as given to SetGlobalBuffer: it decides which argument the access must stay inside
    uint64_t offset;
    bool bypassL2;
};

struct Operand {
    Local tensor;
    Bounded blockStride;
    Bounded repeatStride;
};

// Which lanes a vector call works on.
struct Extent {
    enum Form : uint8_t { Count, Prefix, Bits } form;
    bool setsMask;
    uint64_t low;  // the count, the lanes of the prefix, or the first 64 bits
    uint64_t high;
    int64_t repeats;
};

struct Vector {
    Api api;
    Extent extent;
    Operand dst;
    Operand src[2];
    uint64_t scalar;  // its bits
    uint8_t mode;     // a Round, a Relation, a SelectMode, a Reduction, or whether ShiftRight rounds
};

struct Padding {
    bool isPad;
    Bounded left;
    Bounded right;
    uint64_t value;
};

struct Bursts {
    Bounded count;
    Bounded length;
    Bounded srcGap;
    Bounded dstGap;
};

struct Compaction {
    Local dst;
    Operand src;
    Operand pattern;
    int64_t fixedPattern;  // negative when `pattern` is used
    bool counterMode;
    uint32_t mask;
    Bounded repeats;
};

struct BlockLists {
    const Local* dst;
    const Local* src;
    bool dstHighHalf;
    bool srcHighHalf;
    Bounded repeats;
    Bounded dstStride;
    Bounded srcStride;
};

struct Printed {
    Type type;  // Other is a pointer
    uint64_t bits;
};

// The pipes that fill and drain a queue's buffers.
struct Route {
    Pipe producer;
    Pipe consumer;
};

// Vector instructions
void Elementwise(const Vector& call, Site site) noexcept;
void Gather(const Vector& call, Site site) noexcept;
void Gatherb(const Vector& call, Site site) noexcept;
uint64_t GatherMask(const Compaction& call, Site site) noexcept;
void Brcb(const Vector& call, Site site) noexcept;
void Transpose(const Local& dst, const Local& src, Site site) noexcept;
void TransposeLayout(const Local& dst, const Local& src, const Local& scratch, const Bounded (&nchw)[4], int type,
                     Site site) noexcept;
void TransDataTo5HD(const BlockLists& call, Site site) noexcept;
void TransDataTo5HD(BlockLists call, Type type, const uint64_t* dst, const uint64_t* src, Site site) noexcept;
void TransDataTo5HD(BlockLists call, Type type, const Local& dst, const Local& src, Site site) noexcept;
void Compare(const Vector& call, bool toRegister, Site site) noexcept;
void GetCompareMask(const Local& dst, Site site) noexcept;
void Select(const Vector& call, const Local& choices, Site site) noexcept;
void Reduce(const Vector& call, ReduceOrder order, Site site) noexcept;
uint64_t LastSum(Site site) noexcept;
void CreateVecIndex(const Vector& call, Site site) noexcept;
void ArithProgression(const Local& dst, uint64_t first, uint64_t step, int64_t count, Site site) noexcept;
void RoundToWhole(Api api, const Local& dst, const Local& src, const Local* scratch, int64_t count, Site site) noexcept;
void SetMask(const Extent& mask, uint32_t elementBytes, Site site) noexcept;
void SetCounterMode(bool on) noexcept;

// Copies and scalar accesses
void Load(const Local& dst, const Global& src, const Bursts& bursts, const Padding* padding, Site site) noexcept;
void Store(const Global& dst, const Local& src, const Bursts& bursts, bool exactBytes, Site site) noexcept;
void Move(const Local& dst, const Local& src, const Bursts& bursts, Site site) noexcept;
Bursts WholeBlocks(int64_t count, uint32_t elementBytes, Site site) noexcept;
void SetPadValue(uint64_t bits, Type type, Site site) noexcept;
void SetAtomic(Reduction kind, Type type, Site site) noexcept;
void ClearAtomic() noexcept;
void ReadLocal(const Local& at, void* value, uint32_t bytes, Site site) noexcept;
void WriteLocal(const Local& at, const void* value, uint32_t bytes, Site site) noexcept;
void ReadGlobal(const Global& at, void* value, uint32_t bytes, Site site) noexcept;
void WriteGlobal(const Global& at, const void* value, uint32_t bytes, Site site) noexcept;
void ReadTiling(const void* tiling, uint64_t offset, void* value, uint32_t bytes, Site site) noexcept;
void FlushCache(const Global& at, bool everything) noexcept;

// Buffers and queues. Queues are numbered from 1.
void OpenPipe(void* pipe, Site site) noexcept;
void ClosePipe(void* pipe, bool barrier, Site site) noexcept;
void* CurrentPipe() noexcept;
uint32_t InitQueue(Route route, int position, int32_t depth, int64_t buffers, int64_t bytes, Site site) noexcept;
Local InitBuffer(int64_t bytes, Site site) noexcept;
Local Slice(const Local& buffer, uint64_t offset, uint64_t bytes, Site site) noexcept;
Local SpareUb(Site site) noexcept;
Local AllocTensor(uint32_t queue, Site site) noexcept;
void FreeTensor(uint32_t queue, const Local& tensor, Site site) noexcept;
void EnQue(uint32_t queue, const Local& tensor, Route route, Site site) noexcept;
Local DeQue(uint32_t queue, Route route, Site site) noexcept;
void FreeAllEvents(uint32_t queue, Site site) noexcept;
int32_t QueuedTensors(uint32_t queue, Site site) noexcept;
int32_t IdleBuffers(uint32_t queue, Site site) noexcept;

// Synchronisation
void SetFlag(Route route, int32_t id, Site site) noexcept;
void WaitFlag(Route route, int32_t id, Site site) noexcept;
int8_t TakeEventId(Route route, bool reserve, Site site) noexcept;
void ReleaseEventId(Route route, int32_t id, Site site) noexcept;
void Barrier(Pipe pipe, Site site) noexcept;
void BarrierAll(Site site) noexcept;
void SyncAll(Site site) noexcept;
void SyncAll(const Global& flags, const Local& scratch, int32_t cores, Site site) noexcept;

// The launch, and debugging
int64_t BlockIndex() noexcept;
int64_t BlockCount() noexcept;
uint64_t TilingKey() noexcept;
uint8_t* UserWorkspace(uint8_t* workspace) noexcept;
int32_t RoundToInt32(float value, Round mode) noexcept;
void Print(const char* format, const Printed* values, uint32_t count) noexcept;
void Dump(const Local& tensor, uint32_t label, uint32_t count, uint32_t row, Site site) noexcept;
void Dump(const Global& tensor, Type type, uint32_t label, uint32_t count, uint32_t row, Site site) noexcept;
[[noreturn]] void Trap(const char* why, Site site) noexcept;

}  // namespace opwright::sim::abi
