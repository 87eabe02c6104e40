// Argument checks for aclnn interfaces. Each reports the offending values and then runs `leave`.
#pragma once

#include "opdev/op_log.h"
#include "opdev/shape_utils.h"

// As CANN's, these expand to a bare `if`, so callers may leave out the semicolon.
#define OPWRIGHT_REFUSE(condition, status, leave, ...) \
    if (condition) {                                   \
        OP_LOGE(status, __VA_ARGS__);                  \
        leave;                                         \
    }
#define OPWRIGHT_INVALID(condition, leave, ...) OPWRIGHT_REFUSE(condition, ACLNN_ERR_PARAM_INVALID, leave, __VA_ARGS__)
#define OPWRIGHT_TEXT(value) op::ToString(value).GetString()

#define OP_CHECK_NULL(param, leave) \
    OPWRIGHT_REFUSE((param) == nullptr, ACLNN_ERR_PARAM_NULLPTR, leave, "%s must not be null", #param)

#define OP_CHECK_COMM_INPUT(workspaceSize, executor)                                              \
    OPWRIGHT_REFUSE((workspaceSize) == nullptr || (executor) == nullptr, ACLNN_ERR_PARAM_NULLPTR, \
                    return ACLNN_ERR_PARAM_NULLPTR, "workspaceSize and executor must not be null")

#define OP_CHECK_DTYPE_NOT_SUPPORT(tensor, supported, leave)                                                    \
    OPWRIGHT_INVALID(!op::CheckType((tensor)->GetDataType(), supported), leave, "%s is %s, which is not in %s", \
                     #tensor, OPWRIGHT_TEXT((tensor)->GetDataType()), OPWRIGHT_TEXT(supported))

#define OP_CHECK_DTYPE_NOT_MATCH(tensor, dataType, leave)                                               \
    OPWRIGHT_INVALID((tensor)->GetDataType() != (dataType), leave, "%s is %s, but must be %s", #tensor, \
                     OPWRIGHT_TEXT((tensor)->GetDataType()), OPWRIGHT_TEXT(dataType))

#define OP_CHECK_DTYPE_NOT_SAME(first, second, leave) OP_CHECK_DTYPE_NOT_MATCH(second, (first)->GetDataType(), leave)

#define OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(tensor, shape, leave)                                      \
    OPWRIGHT_INVALID((tensor)->GetViewShape() != (shape), leave, "%s has shape %s, but must have %s", #tensor, \
                     OPWRIGHT_TEXT((tensor)->GetViewShape()), OPWRIGHT_TEXT(shape))

#define OP_CHECK_SHAPE_NOT_EQUAL(first, second, leave) \
    OP_CHECK_SHAPE_NOT_EQUAL_WITH_EXPECTED_SIZE(first, (second)->GetViewShape(), leave)

#define OPWRIGHT_CHECK_RANK(tensor, fails, words, rank, leave)                                    \
    OPWRIGHT_INVALID((tensor)->GetViewShape().GetDimNum() fails static_cast<size_t>(rank), leave, \
                     "%s has shape %s, but must have " words "%zu dimensions", #tensor,           \
                     OPWRIGHT_TEXT((tensor)->GetViewShape()), static_cast<size_t>(rank))
#define OP_CHECK_WRONG_DIMENSION(tensor, rank, leave) OPWRIGHT_CHECK_RANK(tensor, !=, "", rank, leave)
#define OP_CHECK_MAX_DIM(tensor, rank, leave) OPWRIGHT_CHECK_RANK(tensor, >, "at most ", rank, leave)
#define OP_CHECK_MIN_DIM(tensor, rank, leave) OPWRIGHT_CHECK_RANK(tensor, <, "at least ", rank, leave)

#define OP_CHECK_ADD_TO_LAUNCHER_LIST_AICORE(failed, leave, ...) \
    OPWRIGHT_REFUSE(failed, ACLNN_ERR_INNER_STATIC_WORKSPACE_INVALID, leave, __VA_ARGS__)
#define OP_CHECK_INFERSHAPE(failed, leave, ...) \
    OPWRIGHT_REFUSE(failed, ACLNN_ERR_INNER_INFERSHAPE_ERROR, leave, __VA_ARGS__)
