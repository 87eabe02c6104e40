#pragma once

#include <cstdint>

namespace opwright::sim {
struct Chip;
}

namespace platform_ascendc {
class PlatformAscendC;
}

namespace fe {

class PlatFormInfos {
public:
    // A figure of 0 means the chip's own.
    explicit PlatFormInfos(const opwright::sim::Chip& chip, uint32_t vectorCores = 0, uint64_t ubBytes = 0);

    uint32_t GetCoreNum() const { return vectorCores_; }

private:
    friend class platform_ascendc::PlatformAscendC;

    const opwright::sim::Chip& chip_;
    uint32_t vectorCores_;
    uint64_t ubBytes_;
};

}  // namespace fe
