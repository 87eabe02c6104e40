// Logging for tiling and inference. The first argument names the operator: a string or a context.
#pragma once

#include <string>

#include "exe_graph/runtime/shape.h"
#include "graph/error_codes.h"
#include "graph/types.h"
#include "opwright/host_log.h"

#define OP_LOGE(opName, ...) ((void)(opName), opwright::sim::ReportError(__VA_ARGS__))
#define OP_LOGE_WITHOUT_REPORT(opName, ...) ((void)(opName), opwright::sim::Log("ERROR", __VA_ARGS__))
#define OP_LOGW(opName, ...) ((void)(opName), opwright::sim::Log("WARNING", __VA_ARGS__))
#define OP_LOGI(opName, ...) ((void)(opName), opwright::sim::Log("INFO", __VA_ARGS__))
#define OP_LOGD(opName, ...) ((void)(opName), opwright::sim::Log("DEBUG", __VA_ARGS__))

#define OP_CHECK_IF(condition, log, leave) \
    do {                                   \
        if (condition) {                   \
            log;                           \
            leave;                         \
        }                                  \
    } while (false)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer) \
    OP_CHECK_IF((pointer) == nullptr, OP_LOGE(context, "%s is null", #pointer), return ge::GRAPH_FAILED)

// CANN's structured reports. Each becomes one line: the parameter, what it was, and what is expected or why.
#define OPWRIGHT_LOGE_INVALID(kind, opName, parameter, actual, expected)                                            \
    OP_LOGE(opName, "invalid " kind " of %s: %s (%s)", std::string(parameter).c_str(), std::string(actual).c_str(), \
            std::string(expected).c_str())
#define OP_LOGE_FOR_INVALID_SHAPE(...) OPWRIGHT_LOGE_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("shape", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(...) OPWRIGHT_LOGE_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("rank", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(...) OPWRIGHT_LOGE_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("size", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(...) OPWRIGHT_LOGE_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("format", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(...) OPWRIGHT_LOGE_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("dtype", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(...) OPWRIGHT_LOGE_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("value", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(...) OPWRIGHT_LOGE_INVALID("length", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(...) OPWRIGHT_LOGE_INVALID("length", __VA_ARGS__)

namespace Ops::Base {

std::string ToString(ge::DataType dataType);
std::string ToString(ge::Format format);
std::string ToString(const gert::Shape& shape);

}  // namespace Ops::Base
