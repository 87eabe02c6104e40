// Events and barriers.
#pragma once

#include "tensor.h"

namespace AscendC {

// Each value is 4 * source pipe + destination pipe.
// clang-format off
enum class HardEvent : uint8_t {
    S_V = 1, S_MTE2 = 2, S_MTE3 = 3,
    V_S = 4, V_V = 5, V_MTE2 = 6, V_MTE3 = 7,
    MTE2_S = 8, MTE2_V = 9, MTE2_MTE3 = 11,
    MTE3_S = 12, MTE3_V = 13, MTE3_MTE2 = 14,
};
// clang-format on
using TEventID = int8_t;

OPWRIGHT_INLINE constexpr sim_abi::Route RouteOfEvent(HardEvent event)
{
    using opwright::sim::Pipe;
    return {static_cast<Pipe>(static_cast<int>(event) / 4), static_cast<Pipe>(static_cast<int>(event) % 4)};
}

template <HardEvent event>
OPWRIGHT_INLINE void SetFlag(int32_t eventID, OPWRIGHT_SITE)
{
    sim_abi::SetFlag(RouteOfEvent(event), eventID, site);
}

template <HardEvent event>
OPWRIGHT_INLINE void WaitFlag(int32_t eventID, OPWRIGHT_SITE)
{
    sim_abi::WaitFlag(RouteOfEvent(event), eventID, site);
}

template <pipe_t pipe>
OPWRIGHT_INLINE void PipeBarrier(OPWRIGHT_SITE)
{
    if constexpr (pipe == PIPE_ALL) {
        sim_abi::BarrierAll(site);
    } else {
        sim_abi::Barrier(static_cast<opwright::sim::Pipe>(pipe), site);
    }
}

template <pipe_t src, pipe_t dst>
class TQueSync {
public:
    OPWRIGHT_INLINE void SetFlag(TEventID id, OPWRIGHT_SITE) { AscendC::SetFlag<kEvent>(id, site); }
    OPWRIGHT_INLINE void WaitFlag(TEventID id, OPWRIGHT_SITE) { AscendC::WaitFlag<kEvent>(id, site); }

private:
    static_assert(src != dst && src != PIPE_ALL && dst != PIPE_ALL, "TQueSync takes two different pipes");
    static constexpr HardEvent kEvent = static_cast<HardEvent>(4 * static_cast<int>(src) + static_cast<int>(dst));
};

template <bool isAIVOnly = true>
OPWRIGHT_INLINE void SyncAll(OPWRIGHT_SITE)
{
    sim_abi::SyncAll(site);
}

template <bool isAIVOnly = true>
OPWRIGHT_INLINE void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace,
                             int32_t usedCores = 0, OPWRIGHT_SITE)
{
    sim_abi::SyncAll(gmWorkspace.ref, ubWorkspace.ref, usedCores, site);
}

}  // namespace AscendC

// The compiler's intrinsics behind those calls, which older kernels use directly.
#define pipe_barrier(pipe) ::AscendC::PipeBarrier<pipe>()
#define set_flag(src, dst, id) ::AscendC::TQueSync<src, dst>().SetFlag(id)
#define wait_flag(src, dst, id) ::AscendC::TQueSync<src, dst>().WaitFlag(id)
