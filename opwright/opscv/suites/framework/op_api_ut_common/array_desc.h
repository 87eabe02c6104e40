// Arrays, as arguments of OP_API_UT.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "aclnn/acl_meta.h"

template <typename Array, typename Element, auto Create, auto Destroy>
class ArrayDesc {
public:
    ArrayDesc(const std::vector<Element>& values)
    {
        // std::vector<bool> has no data().
        const auto plain = std::make_unique<Element[]>(values.size());
        std::copy(values.begin(), values.end(), plain.get());
        array_.reset(Create(plain.get(), values.size()), Destroy);
    }

    operator Array*() const { return array_.get(); }

private:
    std::shared_ptr<Array> array_;
};

using IntArrayDesc = ArrayDesc<aclIntArray, int64_t, aclCreateIntArray, aclDestroyIntArray>;
using FloatArrayDesc = ArrayDesc<aclFloatArray, float, aclCreateFloatArray, aclDestroyFloatArray>;
using BoolArrayDesc = ArrayDesc<aclBoolArray, bool, aclCreateBoolArray, aclDestroyBoolArray>;
