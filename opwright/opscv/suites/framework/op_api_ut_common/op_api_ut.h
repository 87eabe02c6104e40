// Calls the first phase of an aclnn interface, under the names that ops-cv's tests use.
#pragma once

#include <stdexcept>
#include <tuple>

#include "aclnn/acl_meta.h"
#include "opdev/platform.h"
#include "opwright/node.h"

namespace op {

inline void SetPlatformSocVersion(SocVersion soc)
{
    if (!opwright::sim::SelectChip(ToString(soc).GetString())) {
        throw std::invalid_argument("the simulator does not have this SoC");
    }
}

}  // namespace op

template <typename FirstPhase, typename Arguments>
struct OpApiUt {
    aclnnStatus TestGetWorkspaceSize(uint64_t* workspaceSize)
    {
        aclOpExecutor* executor = nullptr;
        const aclnnStatus status =
            std::apply([&](auto&... each) { return firstPhase(each..., workspaceSize, &executor); }, arguments);
        if (executor != nullptr) {
            aclSetAclOpExecutorRepeatable(executor);
            aclDestroyAclOpExecutor(executor);
        }
        return status;
    }

    FirstPhase firstPhase;
    Arguments arguments;
};

template <typename FirstPhase, typename Arguments>
OpApiUt(FirstPhase, Arguments) -> OpApiUt<FirstPhase, Arguments>;

#define INPUT(...) std::make_tuple(__VA_ARGS__)
#define OUTPUT(...) std::make_tuple(__VA_ARGS__)
#define OP_API_UT(api, inputs, outputs) (OpApiUt{api##GetWorkspaceSize, std::tuple_cat(inputs, outputs)})
