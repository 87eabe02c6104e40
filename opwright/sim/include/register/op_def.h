// An OpDef that only writes down the calls made on it, one JSON list a line, each with its file and line.
// opwright/opscv/replay.py gives the calls their meaning. A method that is not here is a compile error.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/types.h"
#include "opwright/call_log.h"

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class ScalarType : uint32_t { UINT64, INT64, UINT32, INT32, UINT16, INT16, UINT8, INT8, FLOAT32, FLOAT16 };

struct ScalarVar {
    template <typename T>
    ScalarVar(ScalarType scalarType, T number) : type(scalarType), value(static_cast<long double>(number))
    {
    }
    friend void Write(const ScalarVar& scalar) { opwright::calls::WriteList(scalar.type, scalar.value); }

    ScalarType type;
    long double value;
};

// OPWRIGHT_CALL(Class, Method, Type) declares `Class& Method(Type)`, which logs itself.
#define OPWRIGHT_CALL(Class, Method, ...)                  \
    Class& Method(__VA_ARGS__ value, Where where = Here()) \
    {                                                      \
        Log(#Method, where, value);                        \
        return *this;                                      \
    }
#define OPWRIGHT_BARE_CALL(Class, Method) \
    Class& Method(Where where = Here())   \
    {                                     \
        Log(#Method, where);              \
        return *this;                     \
    }
#define OPWRIGHT_CALLBACK(Class, Method)          \
    template <typename Function>                  \
    Class& Method(Function, Where where = Here()) \
    {                                             \
        Log(#Method, where);                      \
        return *this;                             \
    }

class OpParamDef : public opwright::calls::Object {
public:
    OPWRIGHT_CALL(OpParamDef, ParamType, Option)
    OPWRIGHT_CALL(OpParamDef, DataType, const std::vector<ge::DataType>&)
    OPWRIGHT_CALL(OpParamDef, DataTypeList, const std::vector<ge::DataType>&)
    OPWRIGHT_CALL(OpParamDef, Format, const std::vector<ge::Format>&)
    OPWRIGHT_CALL(OpParamDef, FormatList, const std::vector<ge::Format>&)
    OPWRIGHT_CALL(OpParamDef, UnknownShapeFormat, const std::vector<ge::Format>&)
    OPWRIGHT_CALL(OpParamDef, ValueDepend, Option)
    OPWRIGHT_CALL(OpParamDef, InitValue, uint64_t)
    OPWRIGHT_CALL(OpParamDef, InitValue, const ScalarVar&)
    OPWRIGHT_CALL(OpParamDef, InitValue, const std::vector<ScalarVar>&)
    OPWRIGHT_CALL(OpParamDef, Follow, const char*)
    OPWRIGHT_BARE_CALL(OpParamDef, AutoContiguous)
    OPWRIGHT_BARE_CALL(OpParamDef, IgnoreContiguous)
    OPWRIGHT_BARE_CALL(OpParamDef, OutputShapeDependOnCompute)

    OpParamDef& ValueDepend(Option option, DependScope scope, Where where = Here())
    {
        Log("ValueDepend", where, option, scope);
        return *this;
    }
    OpParamDef& Follow(const char* name, FollowType type, Where where = Here())
    {
        Log("Follow", where, name, type);
        return *this;
    }
};

class OpAttrDef : public opwright::calls::Object {
public:
#define OPWRIGHT_ATTR_TYPE(Method, ...) \
    OPWRIGHT_BARE_CALL(OpAttrDef, Method) OPWRIGHT_CALL(OpAttrDef, Method, __VA_ARGS__)
    OPWRIGHT_CALL(OpAttrDef, AttrType, Option)
    OPWRIGHT_ATTR_TYPE(Bool, bool)
    OPWRIGHT_ATTR_TYPE(Float, float)
    OPWRIGHT_ATTR_TYPE(Int, int64_t)
    OPWRIGHT_ATTR_TYPE(String, const char*)
    OPWRIGHT_ATTR_TYPE(ListBool, const std::vector<bool>&)
    OPWRIGHT_ATTR_TYPE(ListFloat, const std::vector<float>&)
    OPWRIGHT_ATTR_TYPE(ListInt, const std::vector<int64_t>&)
    OPWRIGHT_ATTR_TYPE(ListListInt, const std::vector<std::vector<int64_t>>&)
#undef OPWRIGHT_ATTR_TYPE
};

class OpAICoreConfig : public opwright::calls::Object {
public:
    OpAICoreConfig() = default;
    OpAICoreConfig(const char*, Where where = Here()) { Log("DefaultFlags", where); }
    OpAICoreConfig(const OpAICoreConfig& other, Where where = Here()) : Object() { Log("Copy", where, other.Id()); }
    OpAICoreConfig& operator=(const OpAICoreConfig& other)
    {
        Log("Copy", Here(), other.Id());
        return *this;
    }

    OpParamDef& Input(const char* name, Where where = Here()) { return Child<OpParamDef>("Input", name, where); }
    OpParamDef& Output(const char* name, Where where = Here()) { return Child<OpParamDef>("Output", name, where); }
    OPWRIGHT_CALL(OpAICoreConfig, DynamicCompileStaticFlag, bool)
    OPWRIGHT_CALL(OpAICoreConfig, DynamicFormatFlag, bool)
    OPWRIGHT_CALL(OpAICoreConfig, DynamicRankSupportFlag, bool)
    OPWRIGHT_CALL(OpAICoreConfig, DynamicShapeSupportFlag, bool)
    OPWRIGHT_CALL(OpAICoreConfig, NeedCheckSupportFlag, bool)
    OPWRIGHT_CALL(OpAICoreConfig, PrecisionReduceFlag, bool)

    OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value, Where where = Here())
    {
        Log("ExtendCfgInfo", where, key, value);
        return *this;
    }
};

class OpAICoreDef : public opwright::calls::Object {
public:
    OPWRIGHT_CALLBACK(OpAICoreDef, SetTiling)

    OpAICoreDef& AddConfig(const char* soc, Where where = Here())
    {
        OpAICoreConfig config(soc, where);
        return AddConfig(soc, config, where);
    }
    OpAICoreDef& AddConfig(const char* soc, OpAICoreConfig& config, Where where = Here())
    {
        Log("AddConfig", where, soc, config.Id());
        return *this;
    }
};

class OpDef : public opwright::calls::Object {
public:
    explicit OpDef(const char* type, Where where = Here()) { Log("OpDef", where, type, aicore_.Id()); }

    OpParamDef& Input(const char* name, Where where = Here()) { return Child<OpParamDef>("Input", name, where); }
    OpParamDef& Output(const char* name, Where where = Here()) { return Child<OpParamDef>("Output", name, where); }
    OpAttrDef& Attr(const char* name, Where where = Here()) { return Child<OpAttrDef>("Attr", name, where); }
    OpAICoreDef& AICore() { return aicore_; }
    OPWRIGHT_CALLBACK(OpDef, SetInferShape)
    OPWRIGHT_CALLBACK(OpDef, SetInferShapeRange)
    OPWRIGHT_CALLBACK(OpDef, SetInferDataType)

private:
    OpAICoreDef aicore_;
};

#undef OPWRIGHT_CALL
#undef OPWRIGHT_BARE_CALL
#undef OPWRIGHT_CALLBACK

}  // namespace ops
