// What tiling and the aclnn layer are told about the chip.
#include "opdev/platform.h"

#include <cstring>

#include "opwright/host_log.h"
#include "platform/platform_infos_def.h"
#include "runtime.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

using TilingSoc = platform_ascendc::SocVersion;

struct SocNames {
    const char* soc;
    const char* title;
    op::SocVersion aclnn;
    TilingSoc tiling;
};

constexpr SocNames SOC_NAMES[] = {
    {"ascend910", "Ascend910", op::SocVersion::ASCEND910, TilingSoc::ASCEND910},
    {"ascend910b", "Ascend910B", op::SocVersion::ASCEND910B, TilingSoc::ASCEND910B},
    {"ascend910_93", "Ascend910_93", op::SocVersion::ASCEND910_93, TilingSoc::ASCEND910B},
    {"ascend950", "Ascend950", op::SocVersion::ASCEND950, TilingSoc::ASCEND950},
    {"ascend310p", "Ascend310P", op::SocVersion::ASCEND310P, TilingSoc::ASCEND310P},
    {"ascend310b", "Ascend310B", op::SocVersion::ASCEND310B, TilingSoc::ASCEND310B},
    {"kirinx90", "KirinX90", op::SocVersion::KIRINX90, TilingSoc::KIRINX90},
    {"kirin9030", "Kirin9030", op::SocVersion::KIRIN9030, TilingSoc::KIRIN9030},
};
constexpr SocNames UNKNOWN_SOC = {"", "UnknownSocVersion", op::SocVersion::RESERVED_VERSION,
                                  TilingSoc::RESERVED_VERSION};

const SocNames& NamesOf(const opwright::sim::Chip& chip)
{
    for (const SocNames& names : SOC_NAMES) {
        if (std::strcmp(names.soc, chip.soc) == 0) {
            return names;
        }
    }
    return UNKNOWN_SOC;
}

NpuArch ArchOf(const opwright::sim::Chip& chip)
{
    return chip.npuArch == 0 ? NpuArch::DAV_RESV : static_cast<NpuArch>(chip.npuArch);
}

}  // namespace

fe::PlatFormInfos::PlatFormInfos(const opwright::sim::Chip& chip, uint32_t vectorCores, uint64_t ubBytes)
    : chip_(chip),
      vectorCores_(vectorCores != 0 ? vectorCores : chip.vectorCores),
      ubBytes_(ubBytes != 0 ? ubBytes : chip.platformUbBytes)
{
}

namespace platform_ascendc {

uint32_t PlatformAscendC::GetCoreNum() const { return info_->vectorCores_; }
uint32_t PlatformAscendC::GetCoreNumAiv() const { return info_->vectorCores_; }
SocVersion PlatformAscendC::GetSocVersion() const { return NamesOf(info_->chip_).tiling; }
NpuArch PlatformAscendC::GetCurNpuArch() const { return ArchOf(info_->chip_); }

uint32_t PlatformAscendC::GetCoreNumAic() const
{
    // A2 and A3 pair two vector cores with each cube core. Elsewhere they are one core.
    return GetCurNpuArch() == NpuArch::DAV_2201 ? info_->vectorCores_ / 2 : info_->vectorCores_;
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const
{
    return (GetCurNpuArch() == NpuArch::DAV_2201 || GetCurNpuArch() == NpuArch::DAV_3510 ? 16 : 2) << 20;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const
{
    size = memType == CoreMemType::UB ? info_->ubBytes_ : 0;
    if (memType != CoreMemType::UB) {
        opwright::sim::ReportError("GetCoreMemSize: the simulator models only CoreMemType::UB");
    }
}

}  // namespace platform_ascendc

namespace op {

using opwright::sim::CurrentChip;

SocVersion PlatformInfo::GetSocVersion() const { return NamesOf(CurrentChip()).aclnn; }
NpuArch PlatformInfo::GetCurNpuArch() const { return ArchOf(CurrentChip()); }
uint32_t PlatformInfo::GetVectorCoreNum() const { return CurrentChip().vectorCores; }

const std::string& PlatformInfo::GetSocLongVersion() const
{
    thread_local std::string name;
    return name = CurrentChip().name;
}

const PlatformInfo& GetCurrentPlatformInfo()
{
    static const PlatformInfo platform;
    return platform;
}

ge::AscendString ToString(SocVersion socVersion)
{
    for (const SocNames& names : SOC_NAMES) {
        if (names.aclnn == socVersion) {
            return names.title;
        }
    }
    return UNKNOWN_SOC.title;
}

}  // namespace op
