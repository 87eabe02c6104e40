// Conversions of the 16-bit floats. They have no branches: they vectorise, and add no basic blocks to a kernel.
#pragma once

#include <stdint.h>

#define OPWRIGHT_INLINE inline __attribute__((always_inline))

namespace opwright::sim {

OPWRIGHT_INLINE constexpr uint32_t BitsOfFloat(float value) { return __builtin_bit_cast(uint32_t, value); }
OPWRIGHT_INLINE constexpr float FloatOfBits(uint32_t bits) { return __builtin_bit_cast(float, bits); }

OPWRIGHT_INLINE constexpr uint32_t Choose(bool condition, uint32_t yes, uint32_t no)
{
    return no ^ ((yes ^ no) & (0U - static_cast<uint32_t>(condition)));
}

OPWRIGHT_INLINE constexpr float HalfToFloat(uint16_t bits)
{
    constexpr uint32_t rebias = (127 - 15) << 23;
    const int32_t magnitude = bits & 0x7FFF;
    const uint32_t normal = (static_cast<uint32_t>(magnitude) << 13) + rebias + Choose(magnitude >= 0x7C00, rebias, 0);
    const uint32_t subnormal = BitsOfFloat(static_cast<float>(magnitude) * 0x1p-24F);
    return FloatOfBits(Choose(magnitude < 0x400, subnormal, normal) | (static_cast<uint32_t>(bits & 0x8000) << 16));
}

// Ties go to even. A NaN loses its payload, which no document promises to keep.
OPWRIGHT_INLINE constexpr uint16_t FloatToHalf(float value)
{
    const uint32_t bits = BitsOfFloat(value);
    const uint32_t magnitude = bits & 0x7FFFFFFF;
    const auto ordered = static_cast<int32_t>(magnitude);
    const uint32_t normal = (magnitude - ((127 - 15) << 23) + 0xFFF + ((magnitude >> 13) & 1)) >> 13;
    // The last place of 0.5 is a subnormal half's, so the addition does the rounding.
    const uint32_t subnormal = BitsOfFloat(FloatOfBits(magnitude) + 0.5F) - BitsOfFloat(0.5F);
    const uint32_t finite = Choose(ordered < 0x38800000, subnormal, normal);
    const uint32_t special = Choose(ordered > 0x7F800000, 0x7FFF, 0x7C00);
    return static_cast<uint16_t>(Choose(ordered >= 0x47800000, special, finite) | ((bits >> 16) & 0x8000));
}

OPWRIGHT_INLINE constexpr float Bfloat16ToFloat(uint16_t bits)
{
    return FloatOfBits(static_cast<uint32_t>(bits) << 16);
}

OPWRIGHT_INLINE constexpr uint16_t FloatToBfloat16(float value)
{
    const uint32_t bits = BitsOfFloat(value);
    const uint32_t rounded = (bits + 0x7FFF + ((bits >> 16) & 1)) >> 16;
    return static_cast<uint16_t>(Choose(static_cast<int32_t>(bits & 0x7FFFFFFF) > 0x7F800000, 0x7FFF, rounded));
}

}  // namespace opwright::sim
