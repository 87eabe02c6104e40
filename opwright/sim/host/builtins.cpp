// CANN's own level-0 functions. Their kernels are plain loops here, with no modelled time.
#include "aclnn_kernels/cast.h"
#include "aclnn_kernels/contiguous.h"
#include "aclnn_kernels/reshape.h"
#include "aclnn_kernels/transdata.h"
#include "aclnn_kernels/transpose.h"
#include "numbers.h"
#include "opdev/format_utils.h"
#include "opdev/platform.h"
#include "opdev/tensor_view_utils.h"
#include "plan.h"

#define REQUIRE(condition, ...) OP_CHECK(condition, OP_LOGE(ACLNN_ERR_PARAM_INVALID, __VA_ARGS__), return nullptr)

namespace l0op {
namespace {

using namespace opwright::sim;

void CopyElements(const aclTensor& from, const aclTensor& to, size_t axis, const uint8_t* source, uint8_t* target)
{
    const auto sourceBytes = static_cast<int64_t>(op::TypeSize(from.GetDataType()));
    const auto targetBytes = static_cast<int64_t>(op::TypeSize(to.GetDataType()));
    const bool sameType = from.GetDataType() == to.GetDataType();
    const size_t rank = std::min(from.GetViewShape().GetDimNum(), to.GetViewShape().GetDimNum());
    const int64_t count = axis < rank ? to.GetViewShape()[axis] : 1;
    const int64_t sourceStep = axis < rank ? from.GetViewStrides()[axis] * sourceBytes : 0;
    const int64_t targetStep = axis < rank ? to.GetViewStrides()[axis] * targetBytes : 0;
    if (axis + 1 == rank && sameType && sourceStep == sourceBytes && targetStep == targetBytes) {
        std::memmove(target, source, count * sourceBytes);
        return;
    }
    for (int64_t index = 0; index < count; ++index, source += sourceStep, target += targetStep) {
        if (axis + 1 < rank) {
            CopyElements(from, to, axis + 1, source, target);
        } else if (sameType) {
            std::memmove(target, source, sourceBytes);
        } else {
            StoreNumber(LoadNumber(source, from.GetDataType()), target, to.GetDataType());
        }
    }
}

const aclTensor* AddCopy(const char* name, const aclTensor* from, const aclTensor* to, aclOpExecutor* executor)
{
    Plan::Of(*executor).Add(name, {from, to}, [name](const Tensors& placed) {
        const aclTensor& source = *placed[0];
        const aclTensor& target = *placed[1];
        if (!target.IsEmpty()) {
            CopyElements(source, target, 0, static_cast<uint8_t*>(source.GetData()),
                         static_cast<uint8_t*>(target.GetData()));
        }
        Launches().Record(std::string("{\"kernel\": \"") + name + "\", \"builtin\": true, \"us\": null}");
        return true;
    });
    return to;
}

aclTensor* AllocLike(const aclTensor* x, op::DataType dataType, aclOpExecutor* executor)
{
    aclTensor* result = executor->AllocTensor(x->GetViewShape(), dataType, x->GetViewFormat());
    result->SetStorageFormat(x->GetStorageFormat());
    result->SetOriginalFormat(x->GetOriginalFormat());
    return result;
}

// Chips that write whole blocks would spoil what follows y in its storage.
bool KernelsMayWriteTo(const aclTensor* y)
{
    const op::SocVersion soc = op::GetCurrentPlatformInfo().GetSocVersion();
    const bool wholeBlocks = soc == op::SocVersion::ASCEND310P || soc == op::SocVersion::ASCEND910;
    return !wholeBlocks || y->GetStorageShape().GetShapeSize() == y->GetViewOffset() + y->Numel();
}

// 0 for a format of any rank.
size_t RankOf(op::Format format)
{
    switch (format) {
        case ge::FORMAT_NCL:
            return 3;
        case ge::FORMAT_NCHW:
        case ge::FORMAT_NHWC:
        case ge::FORMAT_HWCN:
        case ge::FORMAT_FRACTAL_Z:
            return 4;
        case ge::FORMAT_NCDHW:
        case ge::FORMAT_NDHWC:
        case ge::FORMAT_NC1HWC0:
            return 5;
        case ge::FORMAT_NDC1HWC0:
            return 6;
        default:
            return 0;
    }
}

}  // namespace

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor)
{
    if (op::IsContiguous(x)) {
        return x == nullptr ? nullptr : executor->CreateView(x, x->GetViewShape(), x->GetViewOffset());
    }
    CHECK_RET(op::Validate(x), nullptr);
    return AddCopy("Contiguous", x, AllocLike(x, x->GetDataType(), executor), executor);
}

const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor)
{
    REQUIRE(x != nullptr && y != nullptr && !y->IsFromWorkspace(), "ViewCopy needs x, and a y of the caller's");
    const bool sameFormat = x->GetStorageFormat() == y->GetStorageFormat() || x->GetStorageFormat() == ge::FORMAT_ND;
    const bool sameShape = x->GetViewShape() == y->GetViewShape() || (x->Numel() == 1 && y->Numel() == 1);
    REQUIRE(x->GetDataType() == y->GetDataType() && sameFormat && sameShape,
            "ViewCopy needs the same dtype, format and shape, but x is %s and y is %s", x->ToString().GetString(),
            y->ToString().GetString());
    if (op::IsContiguous(x) && op::IsContiguous(y)) {
        if (!x->IsFromWorkspace() && x->GetData() == y->GetData()) {
            return y;
        }
        if (x->IsFromWorkspace() && KernelsMayWriteTo(y)) {
            Storage& storage = TensorAccess::StorageOf(*x);
            storage = TensorAccess::StorageOf(*y);
            storage.offset += y->GetViewOffset();
            return y;
        }
    }
    return AddCopy("ViewCopy", x, y, executor);
}

const aclTensor* ReFormat(const aclTensor* x, const op::Format& format, aclOpExecutor* executor)
{
    REQUIRE(x != nullptr, "ReFormat: x is null");
    REQUIRE(RankOf(format) == 0 || RankOf(format) == x->GetViewShape().GetDimNum(), "ReFormat: %s cannot be %s",
            op::ToString(x->GetViewShape()).GetString(), op::ToString(format).GetString());
    aclTensor* result = executor == nullptr ? const_cast<aclTensor*>(x)
                                            : executor->CreateView(x, x->GetViewShape(), x->GetViewOffset());
    SetFormats(*result, format);
    return result;
}

const aclTensor* Reshape(const aclTensor* x, const op::Shape& shape, aclOpExecutor* executor)
{
    REQUIRE(x != nullptr && op::IsContiguous(x), "Reshape needs a contiguous tensor");
    op::Shape resolved = shape;
    int64_t* const end = &resolved[0] + resolved.GetDimNum();
    if (int64_t* open = std::find(&resolved[0], end, -1); open != end && shape.GetShapeSize() != 0) {
        *open = x->Numel() / -shape.GetShapeSize();
    }
    REQUIRE(
        std::all_of(&resolved[0], end, [](int64_t size) { return size > 0; }) && resolved.GetShapeSize() == x->Numel(),
        "Reshape: %s cannot become %s", op::ToString(x->GetViewShape()).GetString(), op::ToString(shape).GetString());
    if (shape == x->GetViewShape() && shape == x->GetStorageShape() && shape == x->GetOriginalShape()) {
        return x;
    }
    const aclTensor* view = executor->CreateView(x, resolved, x->GetViewOffset());
    return shape.GetDimNum() == x->GetViewShape().GetDimNum() ? view : ReFormat(view, ge::FORMAT_ND);
}

const aclTensor* Reshape(const aclTensor* x, const aclIntArray* shape, aclOpExecutor* executor)
{
    REQUIRE(shape != nullptr, "Reshape: the shape is null");
    op::Shape converted;
    op::ToShape(shape->GetData(), shape->Size(), converted);
    return Reshape(x, converted, executor);
}

const aclTensor* Transpose(const aclTensor* x, const aclIntArray* perm, aclOpExecutor* executor)
{
    REQUIRE(x != nullptr && perm != nullptr && op::IsContiguous(x), "Transpose needs a contiguous tensor and perm");
    const auto rank = static_cast<int64_t>(x->GetViewShape().GetDimNum());
    op::Shape shape;
    op::Strides strides;
    uint64_t unused = (uint64_t{1} << rank) - 1;
    for (uint64_t index = 0; index < perm->Size(); ++index) {
        const int64_t axis = (*perm)[index] < 0 ? (*perm)[index] + rank : (*perm)[index];
        REQUIRE(axis >= 0 && axis < rank && (unused >> axis & 1) != 0, "Transpose: perm is not a permutation");
        unused ^= uint64_t{1} << axis;
        shape.AppendDim(x->GetViewShape()[axis]);
        strides.push_back(x->GetViewStrides()[axis]);
    }
    REQUIRE(unused == 0, "Transpose: perm is not a permutation");
    const aclTensor* view = executor->CreateView(x, shape, x->GetStorageShape(), strides, x->GetViewOffset());
    return AddCopy("Transpose", view, AllocLike(view, x->GetDataType(), executor), executor);
}

const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor)
{
    REQUIRE(self != nullptr && op::IsContiguous(self), "Cast needs a contiguous tensor");
    if (self->GetDataType() == dstDtype) {
        return self;
    }
    REQUIRE(IsRealType(self->GetDataType()) && IsRealType(dstDtype), "Cast from %s to %s is not modelled",
            op::ToString(self->GetDataType()).GetString(), op::ToString(dstDtype).GetString());
    return AddCopy("Cast", self, AllocLike(self, dstDtype, executor), executor);
}

}  // namespace l0op

#undef REQUIRE
