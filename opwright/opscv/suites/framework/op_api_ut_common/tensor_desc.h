// A tensor without data, as an argument of OP_API_UT.
#pragma once

#include <memory>
#include <vector>

#include "aclnn/acl_meta.h"

class TensorDesc {
public:
    using Dims = std::vector<int64_t>;

    TensorDesc(const Dims& shape, aclDataType dtype, aclFormat format, const Dims& strides = {}, int64_t offset = 0,
               const Dims& storage = {})
    {
        const Dims& stored = storage.empty() ? shape : storage;
        tensor_.reset(aclCreateTensor(shape.data(), shape.size(), dtype, strides.empty() ? nullptr : strides.data(),
                                      offset, format, stored.data(), stored.size(), nullptr),
                      aclDestroyTensor);
    }

    operator aclTensor*() const { return tensor_.get(); }

private:
    std::shared_ptr<aclTensor> tensor_;
};
