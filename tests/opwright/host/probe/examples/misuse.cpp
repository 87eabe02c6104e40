// Makes the mistakes that only a real device would punish, and prints the status of each.
#include <cstdio>

#include "acl/acl.h"
#include "aclnn/acl_meta.h"

extern "C" aclnnStatus aclnnProbeGetWorkspaceSize(const aclTensor*, const char*, aclTensor*, uint64_t*,
                                                  aclOpExecutor**);
extern "C" aclnnStatus aclnnProbe(void*, uint64_t, aclOpExecutor*, aclrtStream);

namespace {

void Show(const char* name, int status) { std::printf("%s: %d\n", name, status); }

int Copy(void* from, void* to, int64_t count, const char* mode)
{
    aclTensor* x = aclCreateTensor(&count, 1, ACL_UINT8, nullptr, 0, ACL_FORMAT_ND, &count, 1, from);
    aclTensor* y = aclCreateTensor(&count, 1, ACL_UINT8, nullptr, 0, ACL_FORMAT_ND, &count, 1, to);
    uint64_t workspaceSize = 0;
    aclOpExecutor* executor = nullptr;
    int status = aclnnProbeGetWorkspaceSize(x, mode, y, &workspaceSize, &executor);
    status = status != 0 ? status : aclnnProbe(nullptr, 0, executor, nullptr);
    aclDestroyTensor(x);
    aclDestroyTensor(y);
    return status;
}

}  // namespace

int main()
{
    char host[64] = {};
    void* x = nullptr;
    void* y = nullptr;
    Show("init", aclInit(nullptr));
    Show("init twice", aclInit(nullptr));
    Show("malloc before set device", aclrtMalloc(&x, 8, ACL_MEM_MALLOC_HUGE_FIRST));
    Show("second device", aclrtSetDevice(1));
    aclrtSetDevice(0);
    Show("malloc nothing", aclrtMalloc(&x, 0, ACL_MEM_MALLOC_HUGE_FIRST));
    Show("malloc too much", aclrtMalloc(&x, size_t{1} << 60, ACL_MEM_MALLOC_HUGE_FIRST));
    aclrtMalloc(&x, 8, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc(&y, 8, ACL_MEM_MALLOC_HUGE_FIRST);
    Show("upload", aclrtMemcpy(x, 8, host, 8, ACL_MEMCPY_HOST_TO_DEVICE));
    Show("wrong direction", aclrtMemcpy(x, 8, host, 8, ACL_MEMCPY_DEVICE_TO_HOST));
    Show("upload past the end", aclrtMemcpy(x, 9, host, 9, ACL_MEMCPY_HOST_TO_DEVICE));
    Show("host tensor", Copy(host, y, 8, "copy"));
    Show("tensor past the end", Copy(x, y, 9, "copy"));
    Show("no workspace", Copy(x, y, 8, "workspace"));
    Show("kernel fault", Copy(x, y, 8, "overrun"));
    const int status = Copy(x, y, 8, "copy");
    Show("copy", status);
    aclrtFree(x);
    Show("free twice", aclrtFree(x));
    return status;
}
