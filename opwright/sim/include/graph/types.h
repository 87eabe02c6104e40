// The graph engine's dtypes and formats. Valid as C++11, which CANN uses for OpDef sources.
#pragma once

#include <cstddef>
#include <cstdint>

// clang-format off
// X(enumerator, value, bytes). As in CANN, -1 means no fixed size, and 1000 + n means n bits.
#define OPWRIGHT_GE_DATA_TYPES(X) \
    X(DT_FLOAT, 0, 4) \
    X(DT_FLOAT16, 1, 2) \
    X(DT_INT8, 2, 1) \
    X(DT_INT32, 3, 4) \
    X(DT_UINT8, 4, 1) \
    X(DT_INT16, 6, 2) \
    X(DT_UINT16, 7, 2) \
    X(DT_UINT32, 8, 4) \
    X(DT_INT64, 9, 8) \
    X(DT_UINT64, 10, 8) \
    X(DT_DOUBLE, 11, 8) \
    X(DT_BOOL, 12, 1) \
    X(DT_STRING, 13, -1) \
    X(DT_DUAL_SUB_INT8, 14, 1) \
    X(DT_DUAL_SUB_UINT8, 15, 1) \
    X(DT_COMPLEX64, 16, 8) \
    X(DT_COMPLEX128, 17, 16) \
    X(DT_QINT8, 18, 1) \
    X(DT_QINT16, 19, 2) \
    X(DT_QINT32, 20, 4) \
    X(DT_QUINT8, 21, 1) \
    X(DT_QUINT16, 22, 2) \
    X(DT_RESOURCE, 23, 8) \
    X(DT_STRING_REF, 24, -1) \
    X(DT_DUAL, 25, 5) \
    X(DT_VARIANT, 26, 8) \
    X(DT_BF16, 27, 2) \
    X(DT_UNDEFINED, 28, -1) \
    X(DT_INT4, 29, 1004) \
    X(DT_UINT1, 30, 1001) \
    X(DT_INT2, 31, 1002) \
    X(DT_UINT2, 32, 1002) \
    X(DT_COMPLEX32, 33, 4) \
    X(DT_HIFLOAT8, 34, 1) \
    X(DT_FLOAT8_E5M2, 35, 1) \
    X(DT_FLOAT8_E4M3FN, 36, 1) \
    X(DT_FLOAT8_E8M0, 37, 1) \
    X(DT_FLOAT6_E3M2, 38, 1006) \
    X(DT_FLOAT6_E2M3, 39, 1006) \
    X(DT_FLOAT4_E2M1, 40, 1004) \
    X(DT_FLOAT4_E1M2, 41, 1004) \
    X(DT_HIFLOAT4, 42, 1004) \
    X(DT_MAX, 43, -1)

// X(enumerator without FORMAT_, value)
#define OPWRIGHT_GE_FORMATS(X) \
    X(NCHW, 0) \
    X(NHWC, 1) \
    X(ND, 2) \
    X(NC1HWC0, 3) \
    X(FRACTAL_Z, 4) \
    X(NC1HWC0_C04, 12) \
    X(FRACTAL_Z_C04, 13) \
    X(CHWN, 14) \
    X(HWCN, 16) \
    X(NDHWC, 27) \
    X(FRACTAL_ZZ, 28) \
    X(FRACTAL_NZ, 29) \
    X(NCDHW, 30) \
    X(DHWCN, 31) \
    X(NDC1HWC0, 32) \
    X(FRACTAL_Z_3D, 33) \
    X(CN, 34) \
    X(NC, 35) \
    X(DHWNC, 36) \
    X(RESERVED, 40) \
    X(ALL, 41) \
    X(NULL, 42) \
    X(NCL, 47) \
    X(END, 55) \
    X(MAX, 255)
// clang-format on

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_DIM_NUM = -2;

#define OPWRIGHT_ENUMERATOR(name, value, bytes) name = value,
enum DataType { OPWRIGHT_GE_DATA_TYPES(OPWRIGHT_ENUMERATOR) };
#undef OPWRIGHT_ENUMERATOR

#define OPWRIGHT_ENUMERATOR(name, value) FORMAT_##name = value,
enum Format { OPWRIGHT_GE_FORMATS(OPWRIGHT_ENUMERATOR) };
#undef OPWRIGHT_ENUMERATOR

inline int GetSizeByDataType(DataType dataType)
{
#define OPWRIGHT_CASE(name, value, bytes) \
    case name:                            \
        return bytes;
    switch (dataType) {
        OPWRIGHT_GE_DATA_TYPES(OPWRIGHT_CASE)
    }
#undef OPWRIGHT_CASE
    return -1;
}

// The upper bytes of a format hold its sub-format and C0.
inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }

}  // namespace ge
