#pragma once

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"
#include "graph/error_codes.h"

namespace opwright::sim {
struct Node;
}

namespace gert {

// A plain index counts the tensors that are present. An irIndex is a position in the OpDef.
class ExtendedKernelContext {
public:
    explicit ExtendedKernelContext(opwright::sim::Node& node);

    const CompileTimeTensorDesc* GetInputDesc(const size_t index) const { return Input(index); }
    const CompileTimeTensorDesc* GetOptionalInputDesc(const size_t irIndex) const { return IrInput(irIndex); }
    const CompileTimeTensorDesc* GetRequiredInputDesc(const size_t irIndex) const { return IrInput(irIndex); }
    const CompileTimeTensorDesc* GetOutputDesc(const size_t index) const { return Output(index); }
    size_t GetComputeNodeInputNum() const;
    size_t GetComputeNodeOutputNum() const;
    const RuntimeAttrs* GetAttrs() const { return &attrs_; }
    const ge::char_t* GetNodeType() const;
    const ge::char_t* GetNodeName() const { return GetNodeType(); }

protected:
    const Tensor* Input(size_t index) const;
    const Tensor* IrInput(size_t irIndex) const;
    Tensor* Output(size_t index) const;

private:
    opwright::sim::Node& node_;
    RuntimeAttrs attrs_;
};

}  // namespace gert
