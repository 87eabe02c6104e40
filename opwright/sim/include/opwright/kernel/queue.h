// TPipe, its queues and its buffers.
#pragma once

#include "sync.h"

namespace AscendC {

OPWRIGHT_INLINE constexpr HardEvent EventOfQueue(TPosition src, TPosition dst)
{
    return src == TPosition::GM ? HardEvent::MTE2_V : dst == TPosition::GM ? HardEvent::V_MTE3 : HardEvent::MTE2_MTE3;
}

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
public:
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> AllocTensor(OPWRIGHT_SITE)
    {
        static_assert(depth != 0, "a queue of depth 0 takes AllocTensor(tensor)");
        return LocalTensor<T>(sim_abi::AllocTensor(id_, site));
    }
    template <typename T>
    OPWRIGHT_INLINE void AllocTensor(LocalTensor<T>& tensor, OPWRIGHT_SITE)
    {
        static_assert(depth == 0, "AllocTensor(tensor) needs a queue of depth 0");
        tensor = LocalTensor<T>(sim_abi::AllocTensor(id_, site));
    }
    template <typename T>
    OPWRIGHT_INLINE void FreeTensor(LocalTensor<T>& tensor, OPWRIGHT_SITE)
    {
        sim_abi::FreeTensor(id_, tensor.ref, site);
    }

    template <typename T>
    OPWRIGHT_INLINE bool EnQue(const LocalTensor<T>& tensor, OPWRIGHT_SITE)
    {
        return EnQue<src, dst>(tensor, site);
    }
    template <TPosition srcUserPos, TPosition dstUserPos, typename T>
    OPWRIGHT_INLINE bool EnQue(const LocalTensor<T>& tensor, OPWRIGHT_SITE)
    {
        sim_abi::EnQue(id_, tensor.ref, kRoute<srcUserPos, dstUserPos>, site);
        return true;
    }

    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> DeQue(OPWRIGHT_SITE)
    {
        static_assert(depth != 0, "a queue of depth 0 takes DeQue(tensor)");
        return DeQue<src, dst, T>(site);
    }
    template <typename T>
    OPWRIGHT_INLINE void DeQue(LocalTensor<T>&, OPWRIGHT_SITE)
    {
        static_assert(depth == 0, "DeQue(tensor) needs a queue of depth 0");
        DeQue<src, dst, T>(site);
    }
    template <TPosition srcUserPos, TPosition dstUserPos, typename T>
    OPWRIGHT_INLINE LocalTensor<T> DeQue(OPWRIGHT_SITE)
    {
        return LocalTensor<T>(sim_abi::DeQue(id_, kRoute<srcUserPos, dstUserPos>, site));
    }

    OPWRIGHT_INLINE int32_t GetTensorCountInQue(OPWRIGHT_SITE) { return sim_abi::QueuedTensors(id_, site); }
    OPWRIGHT_INLINE bool HasTensorInQue(OPWRIGHT_SITE) { return GetTensorCountInQue(site) > 0; }
    OPWRIGHT_INLINE bool VacantInQue(OPWRIGHT_SITE) { return GetTensorCountInQue(site) < depth; }
    OPWRIGHT_INLINE bool HasIdleBuffer(OPWRIGHT_SITE) { return sim_abi::IdleBuffers(id_, site) > 0; }
    OPWRIGHT_INLINE void FreeAllEvent(OPWRIGHT_SITE) { sim_abi::FreeAllEvents(id_, site); }

private:
    friend class TPipe;
    template <TPosition from, TPosition to>
    static constexpr sim_abi::Route kRoute = RouteOfEvent(EventOfQueue(from, to));

    uint32_t id_ = 0;
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<pos == TPosition::VECIN ? TPosition::GM : pos,
                             pos == TPosition::VECIN ? pos : TPosition::GM, depth, mask> {
    static_assert(pos == TPosition::VECIN || pos == TPosition::VECOUT,
                  "a TQue is at VECIN or VECOUT; use TBuf for VECCALC");
};

template <TPosition pos = TPosition::LCM>
class TBuf {
public:
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> Get()
    {
        return LocalTensor<T>(ref_);
    }
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> Get(uint32_t len, OPWRIGHT_SITE)
    {
        return GetWithOffset<T>(len, 0, site);
    }
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset, OPWRIGHT_SITE)
    {
        return LocalTensor<T>(sim_abi::Slice(ref_, bufOffset, size * sizeof(T), site));
    }

    // A TBuf has the methods of a queue, and they synchronise nothing.
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> AllocTensor()
    {
        return Get<T>();
    }
    template <typename T>
    OPWRIGHT_INLINE LocalTensor<T> DeQue()
    {
        return Get<T>();
    }
    template <typename T>
    OPWRIGHT_INLINE void EnQue(const LocalTensor<T>&)
    {
    }
    template <typename T>
    OPWRIGHT_INLINE void FreeTensor(LocalTensor<T>&)
    {
    }

private:
    friend class TPipe;
    sim_abi::Local ref_{0, 0, sim_abi::kNoBuffer, sim_abi::Type::U8};
};

class TPipe {
public:
    OPWRIGHT_INLINE TPipe(OPWRIGHT_SITE) : site_(site) { Init(site); }
    OPWRIGHT_INLINE ~TPipe() { Destroy(site_); }
    TPipe(const TPipe&) = delete;
    TPipe& operator=(const TPipe&) = delete;

    OPWRIGHT_INLINE void Init(OPWRIGHT_SITE) { sim_abi::OpenPipe(this, site); }
    OPWRIGHT_INLINE void Destroy(OPWRIGHT_SITE) { sim_abi::ClosePipe(this, true, site); }
    OPWRIGHT_INLINE void DestroyWithoutPipeAll(OPWRIGHT_SITE) { sim_abi::ClosePipe(this, false, site); }
    OPWRIGHT_INLINE void Reset(OPWRIGHT_SITE)
    {
        DestroyWithoutPipeAll(site);
        Init(site);
    }

    template <TPosition src, TPosition dst, int32_t depth, auto mask>
    OPWRIGHT_INLINE bool InitBuffer(TQueBind<src, dst, depth, mask>& que, int64_t num, int64_t len, OPWRIGHT_SITE)
    {
        constexpr int position = static_cast<int>(src == TPosition::GM ? dst : src);
        constexpr sim_abi::Route route = RouteOfEvent(EventOfQueue(src, dst));
        que.id_ = sim_abi::InitQueue(route, position, depth, num, len, site);
        return true;
    }
    template <TPosition pos>
    OPWRIGHT_INLINE bool InitBuffer(TBuf<pos>& buf, int64_t len, OPWRIGHT_SITE)
    {
        buf.ref_ = sim_abi::InitBuffer(len, site);
        return true;
    }

    template <HardEvent evt>
    OPWRIGHT_INLINE TEventID AllocEventID(OPWRIGHT_SITE)
    {
        return sim_abi::TakeEventId(RouteOfEvent(evt), true, site);
    }
    template <HardEvent evt>
    OPWRIGHT_INLINE void ReleaseEventID(TEventID id, OPWRIGHT_SITE)
    {
        sim_abi::ReleaseEventId(RouteOfEvent(evt), id, site);
    }
    template <HardEvent evt>
    OPWRIGHT_INLINE TEventID FetchEventID(OPWRIGHT_SITE)
    {
        return FetchEventID(evt, site);
    }
    OPWRIGHT_INLINE TEventID FetchEventID(HardEvent evt, OPWRIGHT_SITE)
    {
        return sim_abi::TakeEventId(RouteOfEvent(evt), false, site);
    }

private:
    opwright::sim::Site site_;
};

template <typename T, TPosition pos>
OPWRIGHT_INLINE bool PopStackBuffer(LocalTensor<T>& popLocal, OPWRIGHT_SITE)
{
    popLocal = LocalTensor<T>(sim_abi::SpareUb(site));
    return true;
}

}  // namespace AscendC

OPWRIGHT_INLINE AscendC::TPipe* GetTPipePtr()
{
    return static_cast<AscendC::TPipe*>(opwright::sim::abi::CurrentPipe());
}
