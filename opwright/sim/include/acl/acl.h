#pragma once

#include "acl/acl_rt.h"

extern "C" {

aclError aclInit(const char* configPath);
aclError aclFinalize();
// This thread's errors since the last call, or null.
const char* aclGetRecentErrMsg();

}  // extern "C"
