// Profiling and dumps are not modelled. These macros keep what CANN's refuse: a wrong name, and null results.
#pragma once

#include <tuple>

#include "opdev/common_types.h"
#include "opdev/op_log.h"

namespace opwright::sim {

constexpr bool SameText(const char* a, const char* b) { return *a == *b && (*a == '\0' || SameText(a + 1, b + 1)); }

template <typename... Arguments>
void Use(const Arguments&...)
{
}

}  // namespace opwright::sim

#define OP_TYPE_REGISTER(OpType) \
    [[maybe_unused]] inline const char* OpType##OpTypeId() { return #OpType; }

#define DFX_IN(...) std::make_tuple(__VA_ARGS__)
#define DFX_OUT(...) std::make_tuple(__VA_ARGS__)

#define OPWRIGHT_DFX_NAME(name) \
    static_assert(opwright::sim::SameText(name, __func__), "the DFX name must be the function's: " name)

#define L2_DFX_PHASE_1(Interface, inputs, outputs)                                       \
    OPWRIGHT_DFX_NAME(#Interface "GetWorkspaceSize");                                    \
    CHECK_COND(executor != nullptr && workspaceSize != nullptr, ACLNN_ERR_PARAM_NULLPTR, \
               "workspaceSize and executor must not be null");                           \
    opwright::sim::Use(inputs, outputs)

#define L2_DFX_PHASE_2(Interface)  \
    OPWRIGHT_DFX_NAME(#Interface); \
    opwright::sim::Use(executor)

#define L0_DFX(Function, ...)     \
    OPWRIGHT_DFX_NAME(#Function); \
    opwright::sim::Use(executor, std::make_tuple(__VA_ARGS__));
