// The CANN side of UpsampleNearest's tiling: it reads the context, and writes the plan back.
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling.h"
#include "whole_blocks.h"
#include "plan.h"

namespace optiling {
namespace {

using namespace upsample;

constexpr size_t OUTPUT_SIZE_ATTR = 0;
constexpr size_t SCALES_H_ATTR = 1;
constexpr size_t SCALES_W_ATTR = 2;
constexpr size_t EXACT_MODE_ATTR = 3;

// The element size in bytes, or 0 for a dtype that has no kernel.
uint32_t GetDataTypeVal(ge::DataType dtype)
{
    switch (dtype) {
        case ge::DT_UINT8:
            return 1;
        case ge::DT_FLOAT16:
        case ge::DT_BF16:
            return 2;
        case ge::DT_FLOAT:
            return 4;
        default:
            return 0;
    }
}

std::vector<int64_t> Extents(const gert::Shape& shape)
{
    std::vector<int64_t> extents(shape.GetDimNum());
    for (size_t i = 0; i < extents.size(); ++i) {
        extents[i] = shape.GetDim(i);
    }
    return extents;
}

template <typename T>
T AttrOr(const gert::RuntimeAttrs& attrs, size_t index, T fallback)
{
    const T* value = index < attrs.GetAttrNum() ? attrs.GetAttrPointer<T>(index) : nullptr;
    return value == nullptr ? fallback : *value;
}

// Fills `request`, or returns why the launch is refused.
std::string ReadRequest(const gert::TilingContext& context, nearest::Request& request)
{
    const auto* x = context.GetInputDesc(0);
    const auto* y = context.GetOutputDesc(0);
    const gert::StorageShape* xShape = context.GetInputShape(0);
    const gert::StorageShape* yShape = context.GetOutputShape(0);
    const gert::RuntimeAttrs* attrs = context.GetAttrs();
    const auto* size = attrs == nullptr ? nullptr : attrs->GetAttrPointer<gert::ContinuousVector>(OUTPUT_SIZE_ATTR);
    if (x == nullptr || y == nullptr || xShape == nullptr || yShape == nullptr || size == nullptr) {
        return "x, y and output_size are all required.";
    }
    request.elementBytes = GetDataTypeVal(x->GetDataType());
    if (request.elementBytes == 0) {
        return "There is no kernel for the dtype of x, ge::DataType " + std::to_string(x->GetDataType()) + ".";
    }
    if (y->GetDataType() != x->GetDataType()) {
        return "x and y must have one dtype, but have ge::DataType " + std::to_string(x->GetDataType()) + " and " +
               std::to_string(y->GetDataType()) + ".";
    }
    const auto* sizes = static_cast<const int64_t*>(size->GetData());
    request.outputSize.assign(sizes, sizes + size->GetSize());
    request.xShape = Extents(xShape->GetOriginShape());
    request.yShape = Extents(yShape->GetOriginShape());
    request.taggedNchw = ge::GetPrimaryFormat(x->GetStorageFormat()) == ge::FORMAT_NCHW;
    request.stepH = AttrOr(*attrs, SCALES_H_ATTR, 0.0f);
    request.stepW = AttrOr(*attrs, SCALES_W_ATTR, 0.0f);
    request.exact = AttrOr(*attrs, EXACT_MODE_ATTR, false);
    return "";
}

void ReadPlatform(fe::PlatFormInfos* infos, UpsampleNearestCompileInfo& info)
{
    const platform_ascendc::PlatformAscendC platform(infos);
    const platform_ascendc::SocVersion soc = platform.GetSocVersion();
    info.atlasA2A3 =
        soc == platform_ascendc::SocVersion::ASCEND910B || soc == platform_ascendc::SocVersion::ASCEND910_93;
    info.cores = platform.GetCoreNumAiv();
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, info.ubBytes);
}

// A graph that was compiled ahead of time has only what TilingParse kept.
UpsampleNearestCompileInfo PlatformOf(const gert::TilingContext& context)
{
    UpsampleNearestCompileInfo info;
    if (context.GetPlatformInfo() != nullptr) {
        ReadPlatform(context.GetPlatformInfo(), info);
    } else if (context.GetCompileInfo() != nullptr) {
        info = *static_cast<const UpsampleNearestCompileInfo*>(context.GetCompileInfo());
    }
    return info;
}

template <typename Data>
std::string Write(gert::TilingContext& context, uint32_t key, uint32_t blocks, const Data& data)
{
    Data* target = context.GetTilingData<Data>();
    size_t* workspace = context.GetWorkspaceSizes(1);
    if (target == nullptr || workspace == nullptr) {
        return "The context has no room for the tiling data or the workspace size.";
    }
    *target = data;
    workspace[0] = 0;
    context.SetTilingKey(key);
    context.SetBlockDim(blocks);
    return "";
}

std::string Tile(gert::TilingContext& context)
{
    nearest::Request request;
    nearest::Problem problem;
    std::string refusal = ReadRequest(context, request);
    if (refusal.empty()) {
        refusal = nearest::Describe(request, problem);
    }
    if (!refusal.empty()) {
        return refusal;
    }
    const UpsampleNearestCompileInfo chip = PlatformOf(context);
    const Platform platform(chip.cores, chip.ubBytes);
    if (chip.atlasA2A3) {
        const auto plan = nearest::MakePlan(problem, platform);
        return plan ? Write(context, plan->key, plan->blocks, plan->data) : platform.NoPlan();
    }
    if (problem.elementBytes == 1) {
        return "This SoC has no kernel for 1-byte elements.";
    }
    const auto plan =
        nearest::whole_blocks::MakePlan(problem.planes, problem.h, problem.w, problem.pixelBytes / problem.elementBytes,
                                        problem.elementBytes, platform.cores, platform.ubBytes);
    const bool allowed = plan && platform.Allows(NEAREST_KEY_WHOLE_BLOCKS);
    return allowed ? Write(context, NEAREST_KEY_WHOLE_BLOCKS, plan->blocks, plan->data) : platform.NoPlan();
}

ge::graphStatus TilingForUpsampleNearest(gert::TilingContext* context)
{
    if (context == nullptr) {
        return ge::GRAPH_FAILED;
    }
    const std::string refusal = Tile(*context);
    if (!refusal.empty()) {
        OP_LOGE(context->GetNodeName(), "%s", refusal.c_str());
        return ge::GRAPH_FAILED;
    }
    return ge::GRAPH_SUCCESS;
}

ge::graphStatus TilingParseForUpsampleNearest(gert::TilingParseContext* context)
{
    auto* info = context == nullptr ? nullptr : context->GetCompiledInfo<UpsampleNearestCompileInfo>();
    if (info == nullptr || context->GetPlatformInfo() == nullptr) {
        return ge::GRAPH_FAILED;
    }
    ReadPlatform(context->GetPlatformInfo(), *info);
    return ge::GRAPH_SUCCESS;
}

}  // namespace

IMPL_OP_OPTILING(UpsampleNearest)
    .Tiling(TilingForUpsampleNearest)
    .TilingParse<UpsampleNearestCompileInfo>(TilingParseForUpsampleNearest);

}  // namespace optiling
