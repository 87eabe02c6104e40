// What the Python worker needs beyond ACL: launch options, reports, and an operator's use as a graph node.
#include <list>

#include "acl/acl.h"
#include "opdev/aicpu/aicpu_task.h"
#include "node_report.h"
#include "opdev/shape_utils.h"
#include "plan.h"
#include "registry.h"

namespace opwright::sim {
namespace {

struct GraphCall {
    std::string opType;
    OpArgs args;
    std::string answer;  // JSON
    std::list<std::string> attrNames = {};
};

GraphCall g_call;

void AnswerWith(const TilingResult& tiling)
{
    g_call.answer = Json::Object({{"key", tiling.key},
                                  {"blocks", tiling.blocks},
                                  {"workspace", tiling.workspace},
                                  {"data", Hexadecimal(tiling.data.data(), tiling.data.size())}})
                        .Text();
}

// To the tiling's answer. The kernel may have changed them.
void AddOutputShapes()
{
    std::string list;
    for (const aclTensor* output : g_call.args.outputs) {
        if (output != nullptr) {
            list.append(list.empty() ? "" : ", ").append(op::ToString(output->GetViewShape()).GetString());
        }
    }
    g_call.answer.insert(1, "\"shapes\": [" + list + "], ");
}

}  // namespace

extern "C" {

void OpwrightSetOptions(bool autoSync, bool timing, bool profile, const char* tracePath, uint64_t stepLimit,
                        bool waiveCopyOverlap, bool requireFullOutputs, bool fusedMultiplyAdd, bool harshCosts,
                        bool benchmark)
{
    LaunchLog& log = Launches() = {};
    log.keep = true;
    log.options.autoSync = autoSync;
    log.options.timing = timing;
    log.options.profile = profile;
    log.options.tracePath = tracePath;
    log.options.stepLimit = stepLimit;
    log.options.waiveCopyOverlap = waiveCopyOverlap;
    log.options.requireFullOutputs = requireFullOutputs;
    log.options.fusedMultiplyAdd = fusedMultiplyAdd;
    log.options.harshCosts = harshCosts;
    log.benchmark = benchmark;
}

// Both cover the launches since OpwrightSetOptions.
const char* OpwrightReports() { return Launches().reports.c_str(); }
const char* OpwrightFault() { return Launches().fault.c_str(); }

// Describes a node, on which Infer, Tile or Launch then works. Each leaves its result in OpwrightAnswer.
void OpwrightBeginNode(const char* opType) { g_call = {opType, {}, ""}; }
void OpwrightAddInput(const aclTensor* tensor) { g_call.args.inputs.push_back(tensor); }
void OpwrightAddOutput(const aclTensor* tensor) { g_call.args.outputs.push_back(tensor); }
const char* OpwrightAnswer() { return g_call.answer.c_str(); }

void OpwrightAddAttr(int type, const void* values, uint64_t count)
{
    g_call.args.attrs.emplace_back(static_cast<AttrType>(type), values, count);
}

// With `largest`, a size that only the kernel knows is replaced by its upper bound.
aclnnStatus OpwrightInfer(bool dtypes, bool largest)
{
    Node node = ToNode(g_call.opType.c_str(), g_call.args, true);
    for (gert::Tensor& output : node.outputs) {
        output.SetDataType(ge::DT_UNDEFINED);
    }
    CHECK_RET(InferShapes(node) && (!dtypes || InferDataTypes(node)), ACLNN_ERR_INNER_INFERSHAPE_ERROR);
    CHECK_RET(!largest || InferLargestShapes(node), ACLNN_ERR_INNER_INFERSHAPE_ERROR);
    std::string list;
    for (const gert::Tensor& output : node.outputs) {
        list.append(list.empty() ? "[" : ", [").append(op::ToString(output.GetOriginShape()).GetString());
        list.append(", ").append(std::to_string(output.GetDataType())).append("]");
    }
    g_call.answer = "[" + list + "]";
    return ACLNN_SUCCESS;
}

// Unlike a launch, this does not check the declaration, so that a test can reach the tiling's own refusals.
aclnnStatus OpwrightTile(uint32_t vectorCores, uint64_t ubBytes)
{
    Node node = ToNode(g_call.opType.c_str(), g_call.args, true);
    TilingResult tiling;
    CHECK_RET(RunTiling(node, tiling, vectorCores, ubBytes), ACLNN_ERR_INNER_TILING_ERROR);
    AnswerWith(tiling);
    return ACLNN_SUCCESS;
}

// A launch has the two phases of an aclnn interface.
aclnnStatus OpwrightLaunchGetWorkspaceSize(uint32_t vectorCores, uint64_t ubBytes, uint64_t* workspaceSize,
                                           aclOpExecutor** executor)
{
    UniqueExecutor owner(__func__);
    TilingResult tiling;
    const aclnnStatus status = AddKernel(ToNode(g_call.opType.c_str(), g_call.args, true), g_call.args, owner.get(),
                                         tiling, vectorCores, ubBytes);
    CHECK_RET(status == ACLNN_SUCCESS, status);
    AnswerWith(tiling);
    *workspaceSize = owner->GetWorkspaceSize();
    owner.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

aclnnStatus OpwrightLaunch(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    const aclnnStatus status = CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
    AddOutputShapes();
    return status;
}

// The same for the AI CPU kernel, which finds each attribute by name.
void OpwrightNameAttr(const char* name)
{
    g_call.args.attrNames.push_back(g_call.attrNames.emplace_back(name).c_str());
}

aclnnStatus OpwrightLaunchAicpuGetWorkspaceSize(uint64_t* workspaceSize, aclOpExecutor** executor)
{
    UniqueExecutor owner(__func__);
    const aclnnStatus status = AddAicpuLaunch(g_call.opType, g_call.args, owner.get());
    CHECK_RET(status == ACLNN_SUCCESS, status);
    *workspaceSize = owner->GetWorkspaceSize();
    owner.ReleaseTo(executor);
    return ACLNN_SUCCESS;
}

aclnnStatus OpwrightLaunchAicpu(void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream)
{
    return CommonOpExecutorRun(workspace, workspaceSize, executor, stream);
}

}  // extern "C"
}  // namespace opwright::sim
