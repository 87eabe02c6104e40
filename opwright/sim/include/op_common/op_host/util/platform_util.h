// Shorthands for PlatformAscendC, from a TilingContext or a TilingParseContext.
#pragma once

#include "exe_graph/runtime/tiling_context.h"
#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops::Base {

template <typename Context>
uint32_t GetAivCoreNum(const Context* context)
{
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetCoreNumAiv();
}

template <typename Context>
uint32_t GetUbSize(const Context* context)
{
    uint64_t bytes = 0;
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
    return static_cast<uint32_t>(bytes);
}

template <typename Context>
uint32_t GetWorkspaceSize(const Context* context)
{
    return platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize();
}

template <typename Context>
uint32_t GetUbBlockSize(const Context*)
{
    return 32;
}

}  // namespace Ops::Base
