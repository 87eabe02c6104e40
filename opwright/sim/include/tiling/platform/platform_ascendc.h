#pragma once

#include <cstdint>

#include "platform/soc_spec.h"

namespace fe {
class PlatFormInfos;
}

namespace platform_ascendc {

// Only UB is modelled: asking for the size of another is an error, and gives 0.
enum class CoreMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

enum class SocVersion {
    ASCEND910 = 0,
    ASCEND910B = 1,
    ASCEND310P = 2,
    ASCEND310B = 3,
    ASCEND950 = 4,
    ASCEND910_95 = ASCEND950,
    ASCEND910_93 = 12,  // never reported: as in CANN, an A3 chip says ASCEND910B
    KIRINX90 = 20,
    KIRIN9030 = 21,
    RESERVED_VERSION = 99999,
};

class PlatformAscendC {
public:
    explicit PlatformAscendC(fe::PlatFormInfos* platformInfo) : info_(platformInfo) {}

    uint32_t GetCoreNum() const;
    uint32_t GetCoreNumAic() const;
    uint32_t GetCoreNumAiv() const;
    void GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const;
    uint32_t GetLibApiWorkSpaceSize() const;
    SocVersion GetSocVersion() const;
    NpuArch GetCurNpuArch() const;

private:
    fe::PlatFormInfos* info_;
};

}  // namespace platform_ascendc
