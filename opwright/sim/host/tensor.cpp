// aclTensor, aclScalar and the arrays, with the C functions that make them.
#include "tensor.h"

#include "numbers.h"
#include "opdev/format_utils.h"
#include "opdev/shape_utils.h"
#include "opdev/tensor_view_utils.h"
#include "opwright/host_log.h"

namespace opwright::sim {

aclTensor* TensorAccess::New(const op::Shape& shape, op::DataType dataType, op::Format format)
{
    auto* tensor = new aclTensor;
    tensor->storage_ = std::make_shared<Storage>();
    tensor->SetDataType(dataType);
    SetShapes(*tensor, shape);
    SetFormats(*tensor, format);
    return tensor;
}

void SetFormats(aclTensor& tensor, op::Format format)
{
    tensor.SetViewFormat(format);
    tensor.SetStorageFormat(format);
    tensor.SetOriginalFormat(format);
}

void SetShapes(aclTensor& tensor, const op::Shape& shape)
{
    tensor.SetViewShape(shape);
    tensor.SetStorageShape(shape);
    tensor.SetOriginalShape(shape);
}

Extent ExtentOf(const aclTensor& tensor)
{
    if (tensor.IsEmpty()) {
        return {};
    }
    if (op::IsPrivateFormat(tensor.GetStorageFormat())) {
        return {0, tensor.GetStorageShape().GetShapeSize()};
    }
    Extent extent{0, 1};
    for (size_t axis = 0; axis < tensor.GetViewStrides().size(); ++axis) {
        const int64_t reach = tensor.GetViewStrides()[axis] * (tensor.GetViewShape()[axis] - 1);
        (reach < 0 ? extent.begin : extent.end) += reach;
    }
    return extent;
}

gert::Tensor ToGraphTensor(const aclTensor* tensor, bool withValues)
{
    if (tensor == nullptr) {
        return {};
    }
    gert::StorageShape shape;
    shape.MutableOriginShape() = tensor->GetOriginalShape();
    shape.MutableStorageShape() = tensor->GetStorageShape();
    const gert::StorageFormat format(tensor->GetOriginalFormat(), tensor->GetStorageFormat());
    return {shape, format, tensor->GetDataType(), withValues ? tensor->GetData() : nullptr};
}

}  // namespace opwright::sim

namespace op {

size_t TypeSize(DataType dataType)
{
    const int bytes = ge::GetSizeByDataType(dataType);
    return bytes > 0 ? bytes : 16;  // CANN's answer for a type of no fixed size
}

void ToContiguousStrides(const Shape& shape, Strides& strides)
{
    strides.assign(shape.GetDimNum(), 1);
    for (size_t axis = shape.GetDimNum(); axis-- > 1;) {
        // The shape is not checked yet, so the product may wrap.
        strides[axis - 1] = static_cast<int64_t>(static_cast<uint64_t>(strides[axis]) * shape[axis]);
    }
}

void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape)
{
    shape.SetScalar();
    for (uint64_t axis = 0; dims != nullptr && axis < dimNum; ++axis) {
        shape.AppendDim(dims[axis]);
    }
}

void ToShape(const ShapeVector& dims, Shape& shape) { ToShape(dims.data(), dims.size(), shape); }
ShapeVector ToShapeVector(const Shape& shape) { return ShapeVector(&shape[0], &shape[0] + shape.GetDimNum()); }

bool IsPrivateFormat(Format format)
{
    constexpr Format BLOCKED[] = {ge::FORMAT_NC1HWC0,    ge::FORMAT_FRACTAL_Z,   ge::FORMAT_NDC1HWC0,
                                  ge::FORMAT_FRACTAL_NZ, ge::FORMAT_NC1HWC0_C04, ge::FORMAT_FRACTAL_Z_3D};
    return std::count(std::begin(BLOCKED), std::end(BLOCKED), GetPrimaryFormat(format)) != 0;
}

bool IsContiguous(const aclTensor* tensor)
{
    if (tensor == nullptr || tensor->IsEmpty() || IsPrivateFormat(tensor->GetStorageFormat())) {
        return true;
    }
    Strides dense;
    ToContiguousStrides(tensor->GetViewShape(), dense);
    for (size_t axis = 0; axis < dense.size() && axis < tensor->GetViewStrides().size(); ++axis) {
        if (tensor->GetViewShape()[axis] != 1 && tensor->GetViewStrides()[axis] != dense[axis]) {
            return false;
        }
    }
    return true;
}

bool Validate(const aclTensor* tensor)
{
    if (tensor->GetViewStrides().size() == tensor->GetViewShape().GetDimNum()) {
        const opwright::sim::Extent extent = opwright::sim::ExtentOf(*tensor);
        const int64_t offset = tensor->GetViewOffset();
        if (offset + extent.begin >= 0 && offset + extent.end <= tensor->GetStorageShape().GetShapeSize()) {
            return true;
        }
    }
    opwright::sim::ReportError("the view reaches outside its storage: %s", tensor->ToString().GetString());
    return false;
}

}  // namespace op

void aclTensor::SetViewShape(const op::Shape& shape)
{
    viewShape_ = shape;
    op::ToContiguousStrides(shape, strides_);
}

bool aclTensor::IsEmpty() const { return std::count(&viewShape_[0], &viewShape_[0] + viewShape_.GetDimNum(), 0) != 0; }
void* aclTensor::GetStorageAddr() const { return storage_->address; }
bool aclTensor::IsFromWorkspace() const { return storage_->fromWorkspace; }
op::TensorPlacement aclTensor::GetPlacement() const { return storage_->onHost ? gert::kOnHost : gert::kOnDeviceHbm; }

void* aclTensor::GetData() const
{
    const int64_t bytes = (storage_->offset + viewOffset_) * static_cast<int64_t>(op::TypeSize(dataType_));
    return storage_->address == nullptr ? nullptr : storage_->address + bytes;
}

aclScalar::aclScalar(const void* data, op::DataType dataType) : dataType_(dataType)
{
    std::memcpy(bytes_, data, std::min(op::TypeSize(dataType), sizeof(bytes_)));
}

double aclScalar::ToDouble() const { return static_cast<double>(opwright::sim::LoadNumber(bytes_, dataType_)); }
int64_t aclScalar::ToInt64() const { return static_cast<int64_t>(opwright::sim::LoadNumber(bytes_, dataType_)); }

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType, const int64_t* stride,
                           int64_t offset, aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                           void* tensorData)
{
    using opwright::sim::TensorAccess;
    if ((viewDims == nullptr && viewDimsNum != 0) || std::max(viewDimsNum, storageDimsNum) > op::MAX_DIM_NUM) {
        opwright::sim::ReportError("aclCreateTensor: the shape is null or has more than 25 dimensions");
        return nullptr;
    }
    op::Shape shape;
    op::ToShape(storageDims, storageDimsNum, shape);
    aclTensor* tensor = TensorAccess::New(shape, op::ToOpDataType(dataType), op::ToOpFormat(format));
    op::ToShape(viewDims, viewDimsNum, shape);
    tensor->SetViewShape(shape);
    if (stride != nullptr) {
        tensor->SetViewStrides(op::Strides(stride, stride + viewDimsNum));
    }
    tensor->SetViewOffset(offset);
    TensorAccess::StorageOf(*tensor).address = static_cast<uint8_t*>(tensorData);
    return tensor;
}

namespace {

template <typename Array, typename T>
Array* NewArray(const T* values, uint64_t size)
{
    return values == nullptr && size != 0 ? nullptr : new Array(values, size);
}

template <typename T>
aclnnStatus Destroy(const T* object)
{
    delete object;
    return OK;
}

}  // namespace

aclScalar* aclCreateScalar(void* value, aclDataType dataType)
{
    return value == nullptr ? nullptr : new aclScalar(value, op::ToOpDataType(dataType));
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) { return NewArray<aclIntArray>(value, size); }
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) { return NewArray<aclFloatArray>(value, size); }
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) { return NewArray<aclBoolArray>(value, size); }
aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return Destroy(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return Destroy(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return Destroy(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return Destroy(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return Destroy(array); }
