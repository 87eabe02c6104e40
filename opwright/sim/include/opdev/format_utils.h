#pragma once

#include "opdev/common_types.h"

namespace op {

// Whether the format is one of the chip's blocked layouts.
bool IsPrivateFormat(Format format);
ge::AscendString ToString(Format format);

inline Format GetPrimaryFormat(Format format) { return static_cast<Format>(ge::GetPrimaryFormat(format)); }

inline Format ToOpFormat(aclFormat format)
{
    return format == ACL_FORMAT_UNDEFINED ? Format::FORMAT_MAX : static_cast<Format>(format);
}

}  // namespace op
