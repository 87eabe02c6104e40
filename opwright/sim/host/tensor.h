// The private side of aclTensor.
#pragma once

#include "opdev/common_types.h"

namespace opwright::sim {

// The memory that a tensor and its views share.
struct Storage {
    uint8_t* address = nullptr;  // of an intermediate, only while the executor runs
    int64_t offset = 0;          // in elements, from `address`
    bool fromWorkspace = false;
    bool onHost = false;
    std::vector<uint8_t> hostBytes;
};

using TensorPtr = std::shared_ptr<aclTensor>;

struct TensorAccess {
    // A contiguous tensor with storage of its own.
    static aclTensor* New(const op::Shape& shape, op::DataType dataType, op::Format format);
    // Shares the storage, but not later changes of shape or format.
    static TensorPtr Copy(const aclTensor& tensor) { return TensorPtr(new aclTensor(tensor)); }
    static Storage& StorageOf(const aclTensor& tensor) { return *tensor.storage_; }
};

void SetFormats(aclTensor& tensor, op::Format format);
void SetShapes(aclTensor& tensor, const op::Shape& shape);

// The lowest element of the view and the one after its highest, from its first.
struct Extent {
    int64_t begin = 0;
    int64_t end = 0;
};
Extent ExtentOf(const aclTensor& tensor);

// Tiling's picture of the tensor, which may be null for an absent one.
gert::Tensor ToGraphTensor(const aclTensor* tensor, bool withValues);

}  // namespace opwright::sim
