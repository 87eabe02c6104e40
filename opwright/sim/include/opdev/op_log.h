// Logging for the aclnn and level-0 layers. OP_LOGE's first argument is a status.
#pragma once

#include <string>

#include "opdev/op_errno.h"
#include "opwright/host_log.h"

#define OP_LOGE(status, ...) ((void)static_cast<int>(status), opwright::sim::ReportError(__VA_ARGS__))
#define OP_LOGE_WITHOUT_REPORT(status, ...) ((void)static_cast<int>(status), opwright::sim::Log("ERROR", __VA_ARGS__))
#define OP_LOGW(...) opwright::sim::Log("WARNING", __VA_ARGS__)
#define OP_LOGI(...) opwright::sim::Log("INFO", __VA_ARGS__)
#define OP_LOGD(...) opwright::sim::Log("DEBUG", __VA_ARGS__)

#define OP_CHECK(condition, log, leave) \
    do {                                \
        if (!(condition)) {             \
            log;                        \
            leave;                      \
        }                               \
    } while (false)

#define CHECK_RET(condition, result) \
    OP_CHECK(condition, OP_LOGE_WITHOUT_REPORT(ACLNN_ERR_INNER, "%s does not hold", #condition), return result)
#define CHECK_COND(condition, status, ...) OP_CHECK(condition, OP_LOGE(status, __VA_ARGS__), return status)
#define OP_CHECK_NOTNULL(pointer) CHECK_COND((pointer) != nullptr, ACLNN_ERR_INNER_NULLPTR, "%s is null", #pointer)
