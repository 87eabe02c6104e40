// Checked accesses to the kernel's arguments.
#pragma once

#include "core.h"

namespace opwright::sim {

struct GmPlace {
    Region& region;
    uint64_t offset;

    uint8_t* Data() const { return region.argument->data + offset; }
    Bytes Range(uint64_t bytes) const
    {
        return {region.Name(), static_cast<int64_t>(offset), static_cast<int64_t>(offset + bytes)};
    }
    // How many of the next `bytes` belong to the tensor, and not to its allocation's padding.
    uint64_t Inside(uint64_t bytes) const
    {
        const uint64_t size = region.argument->bytes;
        return offset < size ? std::min(bytes, size - offset) : 0;
    }
};

// Ends the launch unless all the bytes lie in one argument that allows the access. With `wholeBlocks`, a chip that
// has no finer copy may reach into the padding of the argument's allocation.
GmPlace LocateInGm(Core& core, const abi::Global& at, uint64_t bytes, Access access, uint32_t alignment,
                   bool wholeBlocks = false);

// Records the access, and reports those that it races with.
void TouchGm(Core& core, const GmPlace& place, uint64_t bytes, GmAccess access);

// Fills in the shadow of bytes read from there.
void ReadGmShadow(const GmPlace& place, uint64_t bytes, uint8_t* shadow);

}  // namespace opwright::sim
