// Reads and writes one element of any real dtype.
#pragma once

#include "graph/types.h"

namespace opwright::sim {

bool IsRealType(ge::DataType dataType);
// A long double holds every 64-bit integer on both x86-64 and aarch64.
long double LoadNumber(const void* element, ge::DataType dataType);
void StoreNumber(long double value, void* element, ge::DataType dataType);

}  // namespace opwright::sim
