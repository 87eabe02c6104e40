// The arguments of one tiling call, under the names that ops-cv's tests use.
#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "opwright/node.h"

namespace Ops::Cv {

struct AnyValue {
    template <typename T>
    static AnyValue CreateFrom(const T& value)
    {
        using opwright::sim::AttrType;
        if constexpr (std::is_same_v<T, std::string>) {
            return {{AttrType::STRING, value.c_str(), value.size()}};
        } else if constexpr (std::is_same_v<T, std::vector<bool>>) {
            const std::vector<uint8_t> bytes(value.begin(), value.end());
            return {{AttrType::LIST_BOOL, bytes.data(), bytes.size()}};
        } else if constexpr (std::is_same_v<T, std::vector<int64_t>>) {
            return {{AttrType::LIST_INT, value.data(), value.size()}};
        } else if constexpr (std::is_same_v<T, std::vector<float>>) {
            return {{AttrType::LIST_FLOAT, value.data(), value.size()}};
        } else if constexpr (std::is_same_v<T, bool>) {
            return {{AttrType::BOOL, &value, 1}};
        } else if constexpr (std::is_same_v<T, int64_t>) {
            return {{AttrType::INT, &value, 1}};
        } else {
            static_assert(std::is_same_v<T, float>, "ops-cv's AnyValue does not have this type");
            return {{AttrType::FLOAT, &value, 1}};
        }
    }

    opwright::sim::Attr attr;
};

}  // namespace Ops::Cv

namespace gert {

struct TilingContextPara {
    struct TensorDescription {
        TensorDescription(const StorageShape& shape, ge::DataType dtype, ge::Format format, bool isConst = false,
                          void* values = nullptr)
            : tensor(shape, {format, format}, dtype, isConst ? values : nullptr)
        {
        }
        Tensor tensor;
    };
    struct OpAttr {
        OpAttr(const std::string&, const Ops::Cv::AnyValue& value) : attr(value.attr) {}
        opwright::sim::Attr attr;
    };
    using Tensors = std::vector<TensorDescription>;

    TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs,
                      const std::vector<OpAttr>& attrs, void* info, std::string socName, uint64_t coreCount,
                      uint64_t ubSize)
        : compileInfo(info), soc(std::move(socName)), cores(coreCount), ubBytes(ubSize)
    {
        node.type = type;
        for (const TensorDescription& input : inputs) {
            node.inputs.push_back(input.tensor);
        }
        for (const TensorDescription& output : outputs) {
            node.outputs.push_back(output.tensor);
        }
        for (const OpAttr& attr : attrs) {
            node.attrs.push_back(attr.attr);
        }
    }
    TilingContextPara(const std::string& type, const Tensors& inputs, const Tensors& outputs, void* info,
                      std::string socName, uint64_t coreCount, uint64_t ubSize)
        : TilingContextPara(type, inputs, outputs, {}, info, std::move(socName), coreCount, ubSize)
    {
    }

    opwright::sim::Node node;
    void* compileInfo;
    std::string soc;
    uint64_t cores;
    uint64_t ubBytes;
};

}  // namespace gert
