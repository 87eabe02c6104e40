#pragma once

#include <string>

#include "graph/types.h"

namespace ge {

class TypeUtils {
public:
    static std::string DataTypeToSerialString(const DataType dataType);
    static std::string FormatToSerialString(const Format format);
};

}  // namespace ge
