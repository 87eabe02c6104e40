// A stand-in for libascendcl.so, whose NPU is the one that FAKE_NPU names.
#include <cstdint>
#include <cstdlib>

extern "C" {
int aclInit(const char*) { return 0; }
int aclFinalize() { return 0; }
int aclrtSetDevice(int32_t) { return std::getenv("FAKE_NPU") ? 0 : 507033; }
int aclrtResetDevice(int32_t) { return 0; }
const char* aclrtGetSocName() { return std::getenv("FAKE_NPU"); }

int aclrtGetDeviceInfo(uint32_t, int attribute, int64_t* value)
{
    *value = attribute == 201 ? 40 : 196608;
    return 0;
}
}
