#pragma once

#include "opdev/common_types.h"

namespace op {

inline bool CheckType(const DataType dataType, const std::initializer_list<DataType>& allowed)
{
    return std::find(allowed.begin(), allowed.end(), dataType) != allowed.end();
}

constexpr DataType ToOpDataType(aclDataType dataType)
{
    return dataType == ACL_DT_UNDEFINED ? DataType::DT_UNDEFINED : static_cast<DataType>(dataType);
}

ge::AscendString ToString(const std::initializer_list<DataType>& dataTypes);

}  // namespace op
