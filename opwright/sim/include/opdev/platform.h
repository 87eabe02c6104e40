#pragma once

#include "aclnn/aclnn_base.h"
#include "graph/ascend_string.h"
#include "platform/soc_spec.h"

namespace op {

enum class SocVersion {
    ASCEND910 = 0,
    ASCEND910B,
    ASCEND910_93,
    ASCEND910_95,
    ASCEND950 = ASCEND910_95,
    ASCEND910E,
    ASCEND310,
    ASCEND310P,
    ASCEND310B,
    ASCEND310C,
    ASCEND610LITE,
    KIRINX90,
    KIRIN9030,
    ASCEND350,
    RESERVED_VERSION = 99999,
};

class PlatformInfo {
public:
    PlatformInfo() = default;
    PlatformInfo(const PlatformInfo&) = delete;

    SocVersion GetSocVersion() const;
    const std::string& GetSocLongVersion() const;
    NpuArch GetCurNpuArch() const;
    uint32_t GetVectorCoreNum() const;
    int64_t GetBlockSize() const { return 32; }
};

const PlatformInfo& GetCurrentPlatformInfo();
ge::AscendString ToString(SocVersion socVersion);

}  // namespace op
