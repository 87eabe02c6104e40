// The vector half of the API, which is all that the simulator has.
#pragma once

#include "kernel_operator.h"
