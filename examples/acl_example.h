// The ACL steps that every example repeats: open a device, place tensors on it, run an interface's second phase.
#ifndef EXAMPLES_ACL_EXAMPLE_H_
#define EXAMPLES_ACL_EXAMPLE_H_

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

namespace example {
inline void Require(int status, const char* step)
{
    if (status != ACL_SUCCESS) {
        const char* reason = aclGetRecentErrMsg();
        std::fprintf(stderr, "%s failed with status %d. %s\n", step, status, reason == nullptr ? "" : reason);
        std::exit(EXIT_FAILURE);
    }
}

class Device {
public:
    Device()
    {
        Require(aclInit(nullptr), "aclInit");
        Require(aclrtSetDevice(ID), "aclrtSetDevice");
        Require(aclrtCreateStream(&stream_), "aclrtCreateStream");
    }
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device()
    {
        aclrtDestroyStream(stream_);
        aclrtResetDevice(ID);
        aclFinalize();
    }

    template <typename SecondPhase>
    void Run(SecondPhase secondPhase, uint64_t workspaceSize, aclOpExecutor* executor) const
    {
        void* workspace = nullptr;
        if (workspaceSize > 0) {
            Require(aclrtMalloc(&workspace, workspaceSize, ACL_MEM_MALLOC_HUGE_FIRST), "aclrtMalloc");
        }
        Require(secondPhase(workspace, workspaceSize, executor, stream_), "The second phase");
        Require(aclrtSynchronizeStream(stream_), "aclrtSynchronizeStream");
        if (workspace != nullptr) {
            aclrtFree(workspace);
        }
    }

private:
    static constexpr int32_t ID = 0;
    aclrtStream stream_ = nullptr;
};

// A contiguous tensor in device memory. Without `values` it starts as zeros.
template <typename T>
class Tensor {
public:
    Tensor(const std::vector<int64_t>& shape, aclDataType dtype, aclFormat format, std::vector<T> values = {})
    {
        std::vector<int64_t> strides(shape.size());
        for (size_t axis = shape.size(); axis-- > 0;) {
            strides[axis] = static_cast<int64_t>(count_);
            count_ *= static_cast<size_t>(shape[axis]);
        }
        values.resize(count_);
        Require(aclrtMalloc(&memory_, Bytes(), ACL_MEM_MALLOC_HUGE_FIRST), "aclrtMalloc");
        Require(aclrtMemcpy(memory_, Bytes(), values.data(), Bytes(), ACL_MEMCPY_HOST_TO_DEVICE), "aclrtMemcpy");
        handle_ = aclCreateTensor(shape.data(), shape.size(), dtype, strides.data(), 0, format, shape.data(),
                                  shape.size(), memory_);
    }
    Tensor(const Tensor&) = delete;
    Tensor& operator=(const Tensor&) = delete;
    ~Tensor()
    {
        aclDestroyTensor(handle_);
        aclrtFree(memory_);
    }

    aclTensor* Handle() const { return handle_; }

    std::vector<T> Read() const
    {
        std::vector<T> values(count_);
        Require(aclrtMemcpy(values.data(), Bytes(), memory_, Bytes(), ACL_MEMCPY_DEVICE_TO_HOST), "aclrtMemcpy");
        return values;
    }

private:
    size_t Bytes() const { return count_ * sizeof(T); }

    size_t count_ = 1;
    void* memory_ = nullptr;
    aclTensor* handle_ = nullptr;
};

// Prints `actual` in rows of `width`, compares it with `expected`, and returns the program's exit status.
template <typename T>
int Check(const std::vector<T>& actual, const std::vector<T>& expected, size_t width, double tolerance = 0)
{
    bool right = actual.size() == expected.size();
    for (size_t i = 0; i < actual.size(); ++i) {
        const double value = actual[i];
        std::printf("%6g%s", value, (i + 1) % width == 0 ? "\n" : "");
        right = right && std::fabs(value - expected[i]) <= tolerance;
    }
    std::puts(right ? "The result is right." : "The result is WRONG.");
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
}  // namespace example

#endif  // EXAMPLES_ACL_EXAMPLE_H_
