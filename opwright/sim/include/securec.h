// The two bounded functions of Huawei's secure C library that host code commonly uses.
#pragma once

#include <cstring>

using errno_t = int;
constexpr errno_t EOK = 0;

errno_t memcpy_s(void* destination, size_t capacity, const void* source, size_t count);
errno_t memset_s(void* destination, size_t capacity, int value, size_t count);
