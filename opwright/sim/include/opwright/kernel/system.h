// The launch as a core sees it, the scalar cache, and scalar helpers.
#pragma once

#include "operands.h"

namespace AscendC {

OPWRIGHT_INLINE int64_t GetBlockIdx() { return sim_abi::BlockIndex(); }
OPWRIGHT_INLINE int64_t GetBlockNum() { return sim_abi::BlockCount(); }
OPWRIGHT_INLINE int64_t GetSubBlockIdx() { return 0; }
OPWRIGHT_INLINE int64_t GetTaskRatio() { return 1; }
OPWRIGHT_INLINE constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
OPWRIGHT_INLINE uint8_t* GetUserWorkspace(uint8_t* workspace) { return sim_abi::UserWorkspace(workspace); }
OPWRIGHT_INLINE void SetSysWorkspace(uint8_t*) {}

OPWRIGHT_INLINE void InitSocState(OPWRIGHT_SITE)
{
    sim_abi::ClearAtomic();
    SetMaskNorm();
    ResetMask(site);
}

enum class CacheLine : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <typename T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_OUT>
OPWRIGHT_INLINE void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst)
{
    sim_abi::FlushCache(dst.ref, entireType == CacheLine::ENTIRE_DATA_CACHE);
}

OPWRIGHT_INLINE constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
OPWRIGHT_INLINE constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
OPWRIGHT_INLINE constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
OPWRIGHT_INLINE constexpr int32_t CeilDivision(int32_t a, int32_t b)
{
    return (b != 0) * ((a + b - 1) / (b + (b == 0)));
}

template <typename T, typename U, RoundMode roundMode>
OPWRIGHT_INLINE U ScalarCast(T valueIn)
{
    static_assert(__is_same(T, float) && __is_same(U, int32_t), "only ScalarCast from float to int32_t is modelled");
    return sim_abi::RoundToInt32(valueIn, roundMode);
}

template <typename T, typename U, RoundMode roundMode>
OPWRIGHT_INLINE U Cast(T valueIn)
{
    return ScalarCast<T, U, roundMode>(valueIn);
}

#if !defined(__NPU_ARCH__) || __NPU_ARCH__ != 2002
OPWRIGHT_INLINE bfloat16_t ToBfloat16(const float& value) { return value; }
OPWRIGHT_INLINE float ToFloat(const bfloat16_t& value) { return opwright::sim::Bfloat16ToFloat(value.bits); }
OPWRIGHT_INLINE bfloat16_t Cast(const float& value) { return ToBfloat16(value); }
OPWRIGHT_INLINE float Cast(const bfloat16_t& value) { return ToFloat(value); }
#endif

}  // namespace AscendC

// The compiler's own variables. They are objects and not macros, so that a kernel's variables may hide them.
template <int64_t (*read)() noexcept>
struct BuiltinVariable {
    OPWRIGHT_INLINE operator int64_t() const { return read(); }
};
inline constexpr BuiltinVariable<opwright::sim::abi::BlockIndex> block_idx;
inline constexpr BuiltinVariable<opwright::sim::abi::BlockCount> block_num;
