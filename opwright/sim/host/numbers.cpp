#include "numbers.h"

#include <cmath>
#include <cstring>

#include "acl/acl_base.h"

namespace opwright::sim {
namespace {

// A 16-bit IEEE-style float. Arithmetic on its fields is slow, but serves both half and bfloat16.
template <int FRACTION_BITS>
struct ShortFloat {
    static constexpr int BIAS = (1 << (14 - FRACTION_BITS)) - 1;
    static constexpr int ONE = 1 << FRACTION_BITS;
    static constexpr int INFINITE = 0x8000 - ONE;

    explicit ShortFloat(long double value = 0) : bits(std::signbit(value) ? 0x8000 : 0)
    {
        const auto magnitude = static_cast<double>(std::fabs(value));
        if (!(magnitude < std::ldexp(1.0, BIAS + 1))) {
            bits |= std::isnan(magnitude) ? INFINITE | ONE / 2 : INFINITE;
            return;
        }
        const int exponent = magnitude < std::ldexp(1.0, 1 - BIAS) ? 1 - BIAS : std::ilogb(magnitude);
        // Rounding up carries into the exponent, as it should.
        const auto significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, FRACTION_BITS - exponent)));
        bits |= (exponent + BIAS - 1) * ONE + significand;
    }

    explicit operator long double() const
    {
        const int exponent = (bits & 0x7fff) / ONE;
        const int fraction = bits % ONE;
        double magnitude = exponent == 0 ? std::ldexp(fraction, 1 - BIAS - FRACTION_BITS)
                                         : std::ldexp(ONE + fraction, exponent - BIAS - FRACTION_BITS);
        if ((bits & INFINITE) == INFINITE) {
            magnitude = fraction == 0 ? INFINITY : NAN;
        }
        return (bits & 0x8000) != 0 ? -magnitude : magnitude;
    }

    uint16_t bits;
};

// Calls `visit` with a zero of the dtype's C++ type.
template <typename Visit>
bool WithType(ge::DataType dataType, Visit visit)
{
    // clang-format off
    switch (dataType) {
        case ge::DT_FLOAT: visit(float()); return true;
        case ge::DT_FLOAT16: visit(ShortFloat<10>()); return true;
        case ge::DT_BF16: visit(ShortFloat<7>()); return true;
        case ge::DT_DOUBLE: visit(double()); return true;
        case ge::DT_INT8: visit(int8_t()); return true;
        case ge::DT_INT16: visit(int16_t()); return true;
        case ge::DT_INT32: visit(int32_t()); return true;
        case ge::DT_INT64: visit(int64_t()); return true;
        case ge::DT_UINT8: visit(uint8_t()); return true;
        case ge::DT_UINT16: visit(uint16_t()); return true;
        case ge::DT_UINT32: visit(uint32_t()); return true;
        case ge::DT_UINT64: visit(uint64_t()); return true;
        case ge::DT_BOOL: visit(bool()); return true;
        default: return false;
    }
    // clang-format on
}

}  // namespace

bool IsRealType(ge::DataType dataType)
{
    return WithType(dataType, [](auto) {});
}

long double LoadNumber(const void* element, ge::DataType dataType)
{
    long double result = 0;
    WithType(dataType, [&](auto typed) {
        std::memcpy(static_cast<void*>(&typed), element, sizeof(typed));
        result = static_cast<long double>(typed);
    });
    return result;
}

void StoreNumber(long double value, void* element, ge::DataType dataType)
{
    WithType(dataType, [&](auto typed) {
        typed = static_cast<decltype(typed)>(value);
        std::memcpy(element, &typed, sizeof(typed));
    });
}

}  // namespace opwright::sim

float aclFloat16ToFloat(aclFloat16 value)
{
    return static_cast<float>(opwright::sim::LoadNumber(&value, ge::DT_FLOAT16));
}

aclFloat16 aclFloatToFloat16(float value)
{
    aclFloat16 result = 0;
    opwright::sim::StoreNumber(value, &result, ge::DT_FLOAT16);
    return result;
}

size_t aclDataTypeSize(aclDataType dataType)
{
    const int bytes = dataType == ACL_DT_UNDEFINED ? 0 : ge::GetSizeByDataType(static_cast<ge::DataType>(dataType));
    return bytes > 0 ? bytes : 0;
}
