// The objects that tiling and inference functions are handed.
#include <cerrno>

#include "exe_graph/runtime/tiling_context.h"
#include "opwright/node.h"
#include "securec.h"

using opwright::sim::AttrType;

errno_t memcpy_s(void* destination, size_t capacity, const void* source, size_t count)
{
    if (destination == nullptr || source == nullptr || capacity == 0 || count > capacity) {
        return ERANGE;
    }
    std::memmove(destination, source, count);
    return EOK;
}

errno_t memset_s(void* destination, size_t capacity, int value, size_t count)
{
    if (destination == nullptr || capacity == 0 || count > capacity) {
        return ERANGE;
    }
    std::memset(destination, value, count);
    return EOK;
}

opwright::sim::Attr::Attr(AttrType attrType, const void* values, size_t count) : type(attrType), size(count)
{
    const bool narrow = type == AttrType::BOOL || type == AttrType::LIST_BOOL || type == AttrType::STRING;
    const bool single = type == AttrType::FLOAT || type == AttrType::LIST_FLOAT;
    const size_t bytes = count * (narrow ? 1 : single ? sizeof(float) : sizeof(int64_t));
    words.resize(bytes / sizeof(uint64_t) + 1);  // The spare zeros end a string.
    if (bytes != 0) {
        std::memcpy(words.data(), values, bytes);
    }
}

namespace gert {

bool Shape::operator==(const Shape& other) const
{
    return rank_ == other.rank_ && std::memcmp(dims_, other.dims_, rank_ * sizeof(int64_t)) == 0;
}

int64_t Shape::GetShapeSize() const
{
    int64_t size = 1;
    for (size_t axis = 0; axis < rank_; ++axis) {
        if (__builtin_mul_overflow(size, dims_[axis], &size)) {
            return kInvalidDimValue;
        }
    }
    return size;
}

void Shape::SetDim(size_t index, const int64_t value)
{
    if (index < kMaxDimNum) {
        dims_[index] = value;
        rank_ = index < rank_ ? rank_ : index + 1;
    }
}

Shape& Shape::AppendDim(const int64_t value)
{
    SetDim(rank_, value);
    return *this;
}

size_t RuntimeAttrs::GetAttrNum() const { return attrs_.size(); }

const void* RuntimeAttrs::Find(size_t index) const
{
    if (index >= attrs_.size() || attrs_[index].type == AttrType::ABSENT) {
        return nullptr;
    }
    const opwright::sim::Attr& attr = attrs_[index];
    if (attr.type < AttrType::LIST_BOOL) {
        return attr.words.data();
    }
    attr.list = ContinuousVector(attr.words.data(), attr.size);
    return &attr.list;
}

ExtendedKernelContext::ExtendedKernelContext(opwright::sim::Node& node) : node_(node), attrs_(node.attrs) {}

const ge::char_t* ExtendedKernelContext::GetNodeType() const { return node_.type.c_str(); }
size_t ExtendedKernelContext::GetComputeNodeOutputNum() const { return node_.outputs.size(); }

size_t ExtendedKernelContext::GetComputeNodeInputNum() const
{
    size_t count = 0;
    while (Input(count) != nullptr) {
        ++count;
    }
    return count;
}

const Tensor* ExtendedKernelContext::Input(size_t index) const
{
    for (size_t irIndex = 0; irIndex < node_.inputs.size(); ++irIndex) {
        if (IrInput(irIndex) != nullptr && index-- == 0) {
            return IrInput(irIndex);
        }
    }
    return nullptr;
}

const Tensor* ExtendedKernelContext::IrInput(size_t irIndex) const
{
    const bool present = irIndex < node_.inputs.size() && node_.inputs[irIndex].GetDataType() != ge::DT_UNDEFINED;
    return present ? &node_.inputs[irIndex] : nullptr;
}

Tensor* ExtendedKernelContext::Output(size_t index) const
{
    return index < node_.outputs.size() ? &node_.outputs[index] : nullptr;
}

ge::graphStatus TilingData::AppendBytes(const void* bytes, size_t count)
{
    if (size_ > capacity_ || memcpy_s(static_cast<char*>(data_) + size_, capacity_ - size_, bytes, count) != EOK) {
        return ge::GRAPH_FAILED;
    }
    size_ += count;
    return ge::GRAPH_SUCCESS;
}

}  // namespace gert
