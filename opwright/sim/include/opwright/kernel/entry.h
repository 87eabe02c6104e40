// The macros of a kernel's entry function, and how the simulator calls that function.
#pragma once

#include "language.h"

// A build that generates the tiling struct declares OpwrightTilingData itself, at file scope.
#define REGISTER_TILING_DEFAULT(Struct) using OpwrightTilingData [[maybe_unused]] = Struct
#define REGISTER_TILING_FOR_TILINGKEY(expression, Struct) static_assert(sizeof(Struct) > 0)

#define GET_TILING_DATA_WITH_STRUCT(Struct, name, tiling) \
    Struct name;                                          \
    ::opwright::sim::abi::ReadTiling(tiling, 0, &name, sizeof(name), {__FILE__, __LINE__})
#define GET_TILING_DATA_MEMBER(Struct, member, name, tiling) \
    decltype(Struct::member) name;                           \
    ::opwright::sim::abi::ReadTiling(tiling, offsetof(Struct, member), &name, sizeof(name), {__FILE__, __LINE__})
#ifndef GET_TILING_DATA
#define GET_TILING_DATA(name, tiling) GET_TILING_DATA_WITH_STRUCT(OpwrightTilingData, name, tiling)
#endif

#define TILING_KEY_IS(key) (::opwright::sim::abi::TilingKey() == (key))

enum KernelMetaType : uint8_t { KERNEL_TYPE_AIV_ONLY, KERNEL_TYPE_MIX_AIV_1_0, KERNEL_TYPE_AICORE };
#define KERNEL_TASK_TYPE_DEFAULT(type) static_cast<void>(type)
#define KERNEL_TASK_TYPE(key, type) static_cast<void>(type)

namespace opwright::sim {

// A pointer parameter takes the argument's address. Any other is passed by value, from the argument's bytes.
template <typename T>
struct KernelParameter {
    static constexpr uint64_t kBytes = sizeof(T);
    static OPWRIGHT_INLINE T From(uint8_t* data) { return *reinterpret_cast<const T*>(data); }
};

template <typename T>
struct KernelParameter<T*> {
    static constexpr uint64_t kBytes = 0;
    static OPWRIGHT_INLINE T* From(uint8_t* data) { return reinterpret_cast<T*>(data); }
};

template <typename T>
OPWRIGHT_INLINE T TakeParameter(uint8_t* const*& args)
{
    return KernelParameter<T>::From(*args++);
}

template <typename... Parameters>
struct KernelCall {
    // A braced list is evaluated left to right, which the arguments of a call are not.
    OPWRIGHT_INLINE KernelCall(void (*kernel)(Parameters...), Parameters... values) { kernel(values...); }
};

template <typename... Parameters>
OPWRIGHT_INLINE void CallKernel(void (*kernel)(Parameters...), [[maybe_unused]] uint8_t* const* args)
{
    KernelCall<Parameters...>{kernel, TakeParameter<Parameters>(args)...};
}

// Stores the size of each by-value parameter, 0 for a pointer, and returns how many parameters there are.
template <typename... Parameters>
uint32_t DescribeKernel(void (*)(Parameters...), [[maybe_unused]] uint64_t* bytes)
{
    ((*bytes++ = KernelParameter<Parameters>::kBytes), ...);
    return sizeof...(Parameters);
}

}  // namespace opwright::sim
