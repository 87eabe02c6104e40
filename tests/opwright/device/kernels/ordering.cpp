// Ordering between pipes and between cores.
#include "scene.h"

RULE(compute_before_load)
{
    Scene s(x, y, false);
    DataCopy(s.a, s.in, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE2_V>();
    }
    Abs(s.b, s.a, kCount);  // here
}

RULE(store_before_compute)
{
    Scene s(x, y);
    Abs(s.b, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::V_MTE3>();
    }
    DataCopy(s.out, s.b, kCount);  // here
}

RULE(reload_during_store)
{
    Scene s(x, y);
    DataCopy(s.out, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE3_MTE2>();
    }
    DataCopy(s.a, s.in, kCount);  // here
}

RULE(broken_chain)
{
    Scene s(x, y, false);
    DataCopy(s.a, s.in, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE2_V>();
    }
    Order<HardEvent::V_MTE3>();
    DataCopy(s.out, s.a, kCount);  // here
}

RULE(flag_set_too_early)
{
    Scene s(x, y, false);
    if (bug) {
        SetFlag<HardEvent::MTE2_V>(0);
    }
    DataCopy(s.a, s.in, kCount);  // other
    if (!bug) {
        SetFlag<HardEvent::MTE2_V>(0);
    }
    WaitFlag<HardEvent::MTE2_V>(0);
    Abs(s.b, s.a, kCount);  // here
}

RULE(scalar_wait_orders_all)
{
    Scene s(x, y, false);
    DataCopy(s.a, s.in, kCount);  // other
    bug ? Order<HardEvent::V_S>() : Order<HardEvent::MTE2_S>();
    Abs(s.b, s.a, kCount);  // here
}

RULE(overlapping_loads)
{
    Scene s(x, y, false);
    DataCopy(s.a, s.in, kCount);  // other
    if (!bug) {
        PipeBarrier<PIPE_MTE2>();
    }
    DataCopy(s.a, s.in, 8);  // here
}

RULE(overlapping_stores)
{
    Scene s(x, y);
    DataCopyPad(s.out, s.a, DataCopyExtParams(1, 20, 0, 0, 0));           // other
    DataCopyPad(s.out[5 - bug], s.a, DataCopyExtParams(1, 20, 0, 0, 0));  // here
}

RULE(load_of_fresh_store)
{
    Scene s(x, y);
    DataCopy(s.out, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE3_MTE2>();
    }
    DataCopy(s.b, s.out, kCount);  // here
}

RULE(vector_after_vector)
{
    Scene s(x, y);
    Abs(s.b, s.a, kCount);  // other
    if (!bug) {
        PipeBarrier<PIPE_V>();
    }
    Abs(s.c, s.b, kCount);  // here
}

RULE(scalar_after_vector)
{
    Scene s(x, y);
    Abs(s.b, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::V_S>();
    }
    s.b.GetValue(3);  // here
}

RULE(store_after_scalar)
{
    Scene s(x, y);
    s.a.SetValue(3, 1.0F);  // other
    if (!bug) {
        Order<HardEvent::S_MTE3>();
    }
    DataCopy(s.out, s.a, kCount);  // here
}

RULE(strided_write_meets_store)
{
    Scene s(x, y);
    DataCopy(s.out, s.a[8], 8);                   // other
    Duplicate(s.a[8 * bug], 0.0F, 64, 2, 2, 16);  // here
}

RULE(bound_queue_skips_vector)
{
    Scene s(x, y);
    TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue;
    s.pipe.InitBuffer(queue, 1, 1024);
    LocalTensor<float> tile = queue.AllocTensor<float>();
    DataCopy(tile, s.in, kCount);  // other
    queue.EnQue(tile);
    tile = queue.DeQue<float>();
    bug ? Abs(s.b, tile, kCount) : DataCopy(s.out, tile, kCount);  // here
    queue.FreeTensor(tile);
}

RULE(cores_share_a_byte)
{
    Scene s(x, y);
    GlobalTensor<uint8_t> bytes;
    bytes.SetGlobalBuffer(y + 7 * GetBlockIdx());
    DataCopyPad(bytes, s.a.ReinterpretCast<uint8_t>(), DataCopyExtParams(1, 7 + bug, 0, 0, 0));  // here, other
}

RULE(core_reads_neighbour)
{
    Scene s(x, y);
    if (GetBlockIdx() == 1) {
        DataCopy(s.out, s.a, kCount);  // here
    }
    if (!bug) {
        SyncAll();
    }
    if (GetBlockIdx() == 0) {
        DataCopy(s.b, s.out, kCount);  // other
    }
}

RULE(scalars_share_a_line)
{
    Scene s(x, y);
    s.out.SetValue(GetBlockIdx() * (bug ? 15 : 16), 1.0F);  // here, other
}

RULE(plain_stores_to_one_sum)
{
    Scene s(x, y);
    if (GetBlockIdx() == 0) {
        DataCopy(s.out, s.a, kCount);
    }
    SyncAll();
    if (!bug) {
        SetAtomicAdd<float>();
    }
    DataCopy(s.out, s.a, kCount);  // here, other
    SetAtomicNone();
}

RULE(stale_scalar_read)
{
    Scene s(x, y);
    DataCopy(s.out, s.a, kCount);
    PipeBarrier<PIPE_ALL>();
    s.out.GetValue(0);
    PipeBarrier<PIPE_ALL>();
    DataCopy(s.out, s.a, 8);  // other
    PipeBarrier<PIPE_ALL>();
    if (!bug) {
        DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(s.out);
    }
    s.out.GetValue(0);  // here
}

RULE(unflushed_scalar_write)
{
    Scene s(x, y);
    s.out.SetValue(0, 1.0F);  // other
    if (!bug) {
        DataCacheCleanAndInvalid<float, CacheLine::SINGLE_CACHE_LINE>(s.out);
    }
    PipeBarrier<PIPE_ALL>();
    DataCopy(s.b, s.out, 8);  // here
}

RULE(wait_without_set)
{
    Scene s(x, y);
    SetFlag<HardEvent::V_MTE2>(1);
    WaitFlag<HardEvent::V_MTE2>(1 + bug);  // here
}

RULE(fetched_id_set_twice)
{
    Scene s(x, y);
    const TEventID first = bug ? s.pipe.FetchEventID<HardEvent::V_S>() : s.pipe.AllocEventID<HardEvent::V_S>();
    const TEventID second = s.pipe.FetchEventID(HardEvent::V_S);
    SetFlag<HardEvent::V_S>(first);   // other
    SetFlag<HardEvent::V_S>(second);  // here
    WaitFlag<HardEvent::V_S>(first);
    if (!bug) {
        WaitFlag<HardEvent::V_S>(second);
    }
}

RULE(flag_left_up)
{
    Scene s(x, y);
    SetFlag<HardEvent::V_MTE2>(1);  // here
    if (!bug) {
        WaitFlag<HardEvent::V_MTE2>(1);
    }
}

RULE(idle_core_skips_sync)
{
    Scene s(x, y);
    if (!bug || GetBlockIdx() == 0) {
        SyncAll();  // here
    }
}

RULE(scalar_barrier)
{
    Scene s(x, y);
    bug ? PipeBarrier<PIPE_S>() : PipeBarrier<PIPE_V>();  // here
}
