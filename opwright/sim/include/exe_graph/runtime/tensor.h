#pragma once

#include "exe_graph/runtime/shape.h"
#include "graph/types.h"

namespace gert {

enum TensorPlacement { kOnDeviceHbm, kOnHost };

struct StorageFormat {
public:
    StorageFormat() = default;
    StorageFormat(ge::Format origin, ge::Format storage) : origin_(origin), storage_(storage) {}

    ge::Format GetOriginFormat() const { return origin_; }
    ge::Format GetStorageFormat() const { return storage_; }

private:
    ge::Format origin_ = ge::FORMAT_ND;
    ge::Format storage_ = ge::FORMAT_ND;
};

class CompileTimeTensorDesc {
public:
    CompileTimeTensorDesc() = default;
    CompileTimeTensorDesc(ge::DataType dataType, StorageFormat format) : dataType_(dataType), format_(format) {}

    ge::DataType GetDataType() const { return dataType_; }
    void SetDataType(const ge::DataType dataType) { dataType_ = dataType; }
    const StorageFormat& GetFormat() const { return format_; }
    ge::Format GetOriginFormat() const { return format_.GetOriginFormat(); }
    ge::Format GetStorageFormat() const { return format_.GetStorageFormat(); }

private:
    ge::DataType dataType_ = ge::DT_UNDEFINED;
    StorageFormat format_;
};

class Tensor : public CompileTimeTensorDesc {
public:
    Tensor() = default;
    Tensor(const StorageShape& shape, const StorageFormat& format, ge::DataType dataType, const void* data = nullptr)
        : CompileTimeTensorDesc(dataType, format), shape_(shape), data_(data)
    {
    }

    const StorageShape& GetShape() const { return shape_; }
    StorageShape& GetShape() { return shape_; }
    const Shape& GetStorageShape() const { return shape_.GetStorageShape(); }
    const Shape& GetOriginShape() const { return shape_.GetOriginShape(); }
    int64_t GetShapeSize() const { return GetStorageShape().GetShapeSize(); }
    size_t GetSize() const { return static_cast<size_t>(GetShapeSize() * ge::GetSizeByDataType(GetDataType())); }

    // Null unless the values are on the host: a converted array, or an input with a declared data dependency.
    const void* GetAddr() const { return data_; }
    template <typename T>
    const T* GetData() const
    {
        return static_cast<const T*>(data_);
    }

private:
    StorageShape shape_;
    const void* data_ = nullptr;
};

}  // namespace gert
