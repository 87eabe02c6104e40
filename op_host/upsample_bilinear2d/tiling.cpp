// UpsampleBilinear2d's tiling: checks what CANN hands over, and passes it to the planner.
#include <cinttypes>
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "plan.h"

namespace optiling {
namespace {

using namespace upsample;

constexpr size_t RANK = 4;
constexpr size_t AXES = 2;
constexpr size_t SIZE_INPUT = 1;
constexpr size_t ALIGN_CORNERS_ATTR = 0;
constexpr size_t SCALES_ATTR = 1;
constexpr int64_t MAX_ELEMENTS = int64_t{1} << 58;  // byte offsets stay well within 64 bits

struct UpsampleBilinear2dCompileInfo {};

struct Dims {
    int64_t batch;
    int64_t channels;
    int64_t height;
    int64_t width;
};

bool ReadDims(const char* node, const char* name, const gert::Shape& shape, bool channelsLast, Dims& dims)
{
    if (shape.GetDimNum() != RANK) {
        OP_LOGE(node, "%s must have rank 4, but has rank %zu.", name, shape.GetDimNum());
        return false;
    }
    const size_t h = channelsLast ? 1 : 2;
    dims = {shape.GetDim(0), shape.GetDim(channelsLast ? RANK - 1 : 1), shape.GetDim(h), shape.GetDim(h + 1)};
    if (dims.batch < 0 || dims.channels < 1) {
        OP_LOGE(node, "%s must have N >= 0 and C >= 1, but has N = %" PRId64 " and C = %" PRId64 ".", name, dims.batch,
                dims.channels);
        return false;
    }
    if (dims.height < 1 || dims.width < 1 || dims.height > MAX_AXIS || dims.width > MAX_AXIS) {
        OP_LOGE(node, "The height and width of %s must be 1 to 2^24, but are %" PRId64 " and %" PRId64 ".", name,
                dims.height, dims.width);
        return false;
    }
    const int64_t most = MAX_ELEMENTS / dims.height / dims.width / dims.channels;
    if (most == 0 || dims.batch > most) {
        OP_LOGE(node, "%s has more than 2^58 elements.", name);
        return false;
    }
    return true;
}

bool ReadDtype(const char* node, ge::DataType x, ge::DataType y, uint8_t& dtype)
{
    if (x != ge::DT_FLOAT && x != ge::DT_FLOAT16 && x != ge::DT_BF16) {
        OP_LOGE(node, "x must be float32, float16 or bfloat16, but has dtype number %d.", static_cast<int>(x));
        return false;
    }
    if (y != x) {
        OP_LOGE(node, "y must have the dtype of x, number %d, but has %d.", static_cast<int>(x), static_cast<int>(y));
        return false;
    }
    dtype = x == ge::DT_FLOAT     ? bilinear::KIND_FLOAT32
            : x == ge::DT_FLOAT16 ? bilinear::KIND_FLOAT16
                                  : bilinear::KIND_BFLOAT16;
    return true;
}

// The kernel takes the output size from y's shape, but a `size` of the wrong form is still the caller's mistake.
bool CheckSize(const gert::TilingContext& context)
{
    const gert::StorageShape* shape = context.GetInputShape(SIZE_INPUT);
    const gert::CompileTimeTensorDesc* desc = context.GetInputDesc(SIZE_INPUT);
    if (shape == nullptr || desc == nullptr || desc->GetDataType() != ge::DT_INT32 ||
        shape->GetStorageShape().GetShapeSize() != static_cast<int64_t>(AXES)) {
        OP_LOGE(context.GetNodeName(), "size must hold two int32 values.");
        return false;
    }
    return true;
}

bool ReadSteps(const char* node, const gert::RuntimeAttrs& attrs, float (&steps)[AXES])
{
    const gert::TypedContinuousVector<float>* scales =
        attrs.GetAttrNum() > SCALES_ATTR ? attrs.GetListFloat(SCALES_ATTR) : nullptr;
    if (scales == nullptr || scales->GetSize() == 0) {
        return true;
    }
    if (scales->GetSize() != AXES) {
        OP_LOGE(node, "scales must be empty or hold two steps, but holds %zu.", scales->GetSize());
        return false;
    }
    steps[0] = scales->GetData()[0];
    steps[1] = scales->GetData()[1];
    return true;
}

bool ReadProblem(const gert::TilingContext& context, bilinear::Problem& problem)
{
    const char* node = context.GetNodeName();
    const gert::StorageShape* xShape = context.GetInputShape(0);
    const gert::StorageShape* yShape = context.GetOutputShape(0);
    const gert::CompileTimeTensorDesc* xDesc = context.GetInputDesc(0);
    const gert::CompileTimeTensorDesc* yDesc = context.GetOutputDesc(0);
    const gert::RuntimeAttrs* attrs = context.GetAttrs();
    if (xShape == nullptr || yShape == nullptr || xDesc == nullptr || yDesc == nullptr || attrs == nullptr) {
        OP_LOGE(node, "x, y or the attributes are missing.");
        return false;
    }
    const bool channelsLast = xDesc->GetOriginFormat() == ge::FORMAT_NHWC;
    Dims x{};
    Dims y{};
    float steps[AXES] = {};
    if (!ReadDtype(node, xDesc->GetDataType(), yDesc->GetDataType(), problem.dtype) ||
        !ReadDims(node, "x", xShape->GetStorageShape(), channelsLast, x) ||
        !ReadDims(node, "y", yShape->GetStorageShape(), channelsLast, y) || !CheckSize(context) ||
        !ReadSteps(node, *attrs, steps)) {
        return false;
    }
    if (x.batch != y.batch || x.channels != y.channels) {
        OP_LOGE(node, "y must keep N = %" PRId64 " and C = %" PRId64 ", but has %" PRId64 " and %" PRId64 ".", x.batch,
                x.channels, y.batch, y.channels);
        return false;
    }
    const bool* alignCorners = attrs->GetAttrNum() > ALIGN_CORNERS_ATTR ? attrs->GetBool(ALIGN_CORNERS_ATTR) : nullptr;
    problem.alignCorners = alignCorners != nullptr && *alignCorners;
    problem.images = channelsLast ? x.batch : x.batch * x.channels;
    problem.channels = channelsLast ? x.channels : 1;
    problem.h = bilinear::MakeExtent(x.height, y.height, steps[0], problem.alignCorners);
    problem.w = bilinear::MakeExtent(x.width, y.width, steps[1], problem.alignCorners);
    return true;
}

ge::graphStatus Tile(gert::TilingContext* context)
{
    bilinear::Problem problem{};
    if (context == nullptr || !ReadProblem(*context, problem)) {
        return ge::GRAPH_FAILED;
    }
    OP_CHECK_NULL_WITH_CONTEXT(context, context->GetPlatformInfo());
    const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);
    const Platform platform(chip.GetCoreNumAiv(), ubBytes);
    const std::optional<bilinear::Plan> plan = bilinear::MakePlan(problem, platform);
    if (!plan) {
        OP_LOGE(context->GetNodeName(), "%s", platform.NoPlan().c_str());
        return ge::GRAPH_FAILED;
    }
    UpsampleBilinear2dTilingData* data = context->GetTilingData<UpsampleBilinear2dTilingData>();
    size_t* workspace = context->GetWorkspaceSizes(1);
    OP_CHECK_NULL_WITH_CONTEXT(context, data);
    OP_CHECK_NULL_WITH_CONTEXT(context, workspace);
    *data = plan->data;
    workspace[0] = 0;
    context->SetTilingKey(plan->key);
    context->SetBlockDim(static_cast<uint32_t>(plan->blocks));
    return ge::GRAPH_SUCCESS;
}

// aclnn ignores a tiling function that is registered without a parser.
ge::graphStatus Parse(gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; }

}  // namespace

IMPL_OP_OPTILING(UpsampleBilinear2d).Tiling(Tile).TilingParse<UpsampleBilinear2dCompileInfo>(Parse);

}  // namespace optiling
