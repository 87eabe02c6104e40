// CANN's header holds the tiling structs of the high-level APIs. None of those is modelled, but kernels that use none
// often include it.
#pragma once
