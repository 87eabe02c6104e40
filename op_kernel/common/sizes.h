// The vector core's sizes and the arithmetic on them, for kernels and for tiling.
#ifndef UPSAMPLE_COMMON_SIZES_H
#define UPSAMPLE_COMMON_SIZES_H

#include <cstdint>

#ifdef __CCE_AICORE__
#define UPSAMPLE_INLINE __aicore__ inline
#else
#define UPSAMPLE_INLINE inline
#endif

namespace upsample {

constexpr int32_t BLOCK_BYTES = 32;
constexpr int32_t LINE_BYTES = 512;  // of GM, and also one turn through all of UB's bank groups
constexpr int32_t REPEAT_BLOCKS = 8;
constexpr int32_t REPEAT_BYTES = REPEAT_BLOCKS * BLOCK_BYTES;
constexpr int32_t FLOAT_BYTES = 4;
constexpr int32_t BLOCK_FLOATS = BLOCK_BYTES / FLOAT_BYTES;
constexpr int32_t REPEAT_FLOATS = REPEAT_BYTES / FLOAT_BYTES;
constexpr int32_t MAX_REPEATS = 255;    // the repeat count and most strides have eight bits
constexpr int32_t TRANSPOSE_SIDE = 16;  // one repeat of TransDataTo5HD turns this many blocks
constexpr int32_t QUEUE_BUFFERS = 2;

template <typename T>
UPSAMPLE_INLINE T Smaller(T a, T b)
{
    return a < b ? a : b;
}

template <typename T, typename U>
UPSAMPLE_INLINE auto DivideUp(T value, U divisor)
{
    return (value + divisor - 1) / divisor;
}

template <typename T, typename U>
UPSAMPLE_INLINE auto RoundUp(T value, U multiple)
{
    return DivideUp(value, multiple) * multiple;
}

// Tiling lays UB out as a row of buffers, and tells the kernel where each ends, in blocks.
UPSAMPLE_INLINE uint32_t BufferBytes(const uint16_t* ends, int32_t buffer)
{
    return (ends[buffer] - (buffer == 0 ? 0 : ends[buffer - 1])) * BLOCK_BYTES;
}

}  // namespace upsample

#endif
