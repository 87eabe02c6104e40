// The rules of SIMT threads.
#include "c_api/asc_simd.h"
#include "scene.h"
#include "simt_api/cooperative_groups.h"
#include "simt_api/cpp/kernel_simt_common_intf.h"

#define THREADS(name) __simt_vf__ inline void name(__gm__ float* x, __gm__ float* y, __ubuf__ float* ub, int32_t bug)

template <auto function>
__aicore__ inline void Start(Scene& s, int32_t bug, uint32_t threads = kCount)
{
    asc_vf_call<function>(dim3(threads), s.in.GetPhyAddr(), s.out.GetPhyAddr(), (__ubuf__ float*)s.a.GetPhyAddr(), bug);
}

// A kernel that only starts threads. `ub` holds x.
#define SIMT(name)                     \
    THREADS(name##_threads);           \
    RULE(name)                         \
    {                                  \
        Scene s(x, y);                 \
        Start<name##_threads>(s, bug); \
    }                                  \
    THREADS(name##_threads)

SIMT(reads_past_input)
{
    y[threadIdx.x] = x[threadIdx.x + bug];  // here
}

SIMT(writes_past_output)
{
    y[threadIdx.x + bug] = 1;  // here
}

SIMT(writes_past_buffer)
{
    ub[threadIdx.x + bug] = 1;  // here
}

SIMT(updates_an_input)
{
    asc_atomic_exch(bug ? x : y, 1);  // here
}

SIMT(share_an_element)
{
    y[threadIdx.x >> bug] = 1;  // here, other
}

SIMT(share_a_byte)
{
    ((__gm__ uint16_t*)y)[threadIdx.x] = 1;  // other
    if (threadIdx.x == 8) {
        ((__gm__ uint8_t*)y)[16 - bug] = 2;  // here
    }
}

// The order in which threads run gives the right values here, and the wrong ones in the next.
SIMT(reads_an_earlier_thread)
{
    ub[threadIdx.x] = 1;  // other
    if (!bug) {
        asc_syncthreads();
    }
    y[threadIdx.x] = ub[threadIdx.x / 2];  // here
}

SIMT(reads_a_later_thread)
{
    ub[threadIdx.x] = 1;  // here
    if (!bug) {
        asc_syncthreads();
    }
    y[threadIdx.x] = ub[threadIdx.x | 1];  // other
}

SIMT(last_reader_writes)
{
    y[threadIdx.x] = ub[0];  // other
    if (!bug) {
        asc_syncthreads();
    }
    if (threadIdx.x == kCount - 1) {
        ub[0] = 5;  // here
    }
}

SIMT(reads_a_sum_early)
{
    asc_atomic_add(ub, 1);  // other
    if (!bug) {
        asc_syncthreads();
    }
    if (threadIdx.x == kCount - 1) {
        y[0] = ub[0];  // here
    }
}

SIMT(fence_is_no_barrier)
{
    ub[threadIdx.x] = 1;  // other
    bug ? asc_threadfence() : asc_syncthreads();
    y[threadIdx.x] = ub[0];  // here
}

SIMT(shuffle_is_no_barrier)
{
    const auto tile = cooperative_groups::tiled_partition<4>(cooperative_groups::this_thread_block());
    ub[threadIdx.x] = 1;  // other
    bug ? void(tile.shfl(0, 0)) : tile.sync();
    y[threadIdx.x] = ub[threadIdx.x ^ 3];  // here
}

SIMT(reads_another_tile)
{
    ub[threadIdx.x] = 1;  // other
    cooperative_groups::tiled_partition<4>(cooperative_groups::this_thread_block()).sync();
    y[threadIdx.x] = ub[threadIdx.x ^ (2 << bug)];  // here
}

// The first thread waits for the last.
SIMT(flag_without_fence)
{
    if (threadIdx.x == kCount - 1) {
        ub[1] = 7;  // other
        if (!bug) {
            asc_threadfence_block();
        }
        asc_atomic_exch(ub, 1);
    } else if (threadIdx.x == 0) {
        while (*(volatile __ubuf__ float*)ub != 1) {
        }
        y[0] = ub[1];  // here
    }
}

SIMT(returns_before_barrier)
{
    if (threadIdx.x >= kCount - bug) {
        return;
    }
    asc_syncthreads();  // here
}

SIMT(barrier_in_each_branch)
{
    if (threadIdx.x < kCount - 3 * bug) {
        asc_syncthreads();  // here
    } else {
        asc_syncthreads();  // other
    }
}

SIMT(adds_to_unwritten)
{
    if (!bug) {
        y[threadIdx.x] = 0;
    }
    asc_atomic_add(y + threadIdx.x, 1);  // here
}

SIMT(reads_unwritten_variable)
{
    __ubuf__ float tile[2][kCount];
    tile[0][threadIdx.x] = 1;
    asc_syncthreads();
    y[threadIdx.x] = tile[bug][kCount - 1 - threadIdx.x];  // here
}

SIMT(writes_past_variable)
{
    __ubuf__ float first[kCount], second[kCount];
    first[threadIdx.x] = 1;
    (&second[0])[threadIdx.x + bug] = 1;  // here
}

SIMT(variable_too_large)
{
    if (bug) {
        __ubuf__ uint8_t large[216 * 1024];  // here
        large[threadIdx.x] = 1;
    }
}

SIMT(wide_atomic_in_ub)
{
    asc_atomic_exch((int64_t*)(bug ? ub : y), 1);  // here
}

SIMT(odd_shuffle_width)
{
    y[threadIdx.x] = asc_shfl(1, 0, 8 - bug);  // here
}

SIMT(dividend_too_large)
{
    y[threadIdx.x] = Simt::UintDiv<uint32_t>(INT32_MAX + bug * 0x7FFFFFFFU, 0x24924925, 3);  // here
}

SIMT(cores_share_elements)
{
    if (threadIdx.x == 0) {
        y[blockIdx.x >> bug] = 1;  // here, other
    }
}

SIMT(leaves_a_tail)
{
    if (threadIdx.x < kCount - bug) {
        y[threadIdx.x] = 1;
    }
}

// The first core waits for the second.
SIMT(block_fence_between_cores)
{
    if (blockIdx.x == 1 && threadIdx.x == 9) {
        y[1] = 7;  // other
        bug ? asc_threadfence_block() : asc_threadfence();
        asc_atomic_exch(y, 1);
    } else if (blockIdx.x == 0 && threadIdx.x == 0) {
        while (asc_ldcg(y) != 1) {
        }
        y[2] = y[1];  // here
    }
}

// Two threads write to one cache line, and only the first signals.
SIMT(signal_covers_one_thread)
{
    if (blockIdx.x == 1 && threadIdx.x < 2) {
        y[1 + threadIdx.x] = 7;  // other
        if (threadIdx.x == 0) {
            asc_threadfence();
            asc_atomic_exch(y + 64, 1);
        }
    } else if (blockIdx.x == 0 && threadIdx.x == 0) {
        while (asc_ldcg(y + 64) != 1) {
        }
        y[65] = y[1 + bug];  // here
    }
}

// With the bug, the last thread takes for granted that the others have drawn their tickets.
SIMT(ticket_is_not_read)
{
    ub[threadIdx.x] = 1;  // here
    asc_threadfence_block();
    const bool last = asc_atomic_add(y, 1) == kCount - 1;
    if (bug ? threadIdx.x == kCount - 1 : last) {
        y[1] = ub[kCount - 2];  // other
    }
}

SIMT(ticket_of_a_core_is_not_read)
{
    if (threadIdx.x == 0) {
        y[1 + blockIdx.x] = 1;  // here
        asc_threadfence();
        const bool last = asc_atomic_add(y, 1) == 1;
        if (bug ? blockIdx.x == 1 : last) {
            y[3] = y[1] + y[2];  // other
        }
    }
}

THREADS(ThroughATensor)
{
    GlobalTensor<float> out;
    out.SetGlobalBuffer(y);
    out.SetValue(threadIdx.x / (1 + bug), 1);
}

RULE(tensor_calls_in_threads)
{
    Scene s(x, y);
    Start<ThroughATensor>(s, bug);
}

RULE(threads_write_a_local)
{
    Scene s(x, y);
    float local = 0;
    asc_vf_call<ThroughATensor>(dim3(1), nullptr, bug ? &local : s.out.GetPhyAddr(), nullptr, 0);
}

THREADS(Reverse) { y[threadIdx.x] = ub[kCount - 1 - threadIdx.x]; }

THREADS(Ones) { ub[threadIdx.x] = 1; }

RULE(starts_before_load)
{
    Scene s(x, y, false);
    DataCopy(s.a, s.in, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE2_V>();
    }
    Start<Reverse>(s, bug);
}

RULE(stores_before_threads_end)
{
    Scene s(x, y);
    Start<Ones>(s, bug);
    if (!bug) {
        Order<HardEvent::V_MTE3>();
    }
    DataCopy(s.out, s.a, kCount);  // here
}

RULE(overtakes_a_store)
{
    Scene s(x, y);
    DataCopy(s.out, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE3_V>();
    }
    Start<Reverse>(s, bug);
}

RULE(too_many_threads)
{
    Scene s(x, y);
    Start<variable_too_large_threads>(s, 0, 2048 + bug);
}

RULE(barrier_outside_threads)
{
    if (bug) {
        asc_syncthreads();  // here
    }
}

RULE(buffers_reach_the_cache)
{
    Scene s(x, y);
    TBuf<> large;
    s.pipe.InitBuffer(large, 213 * 1024 + 32 * bug);
    Start<Ones>(s, bug);
}

// Calls follow one another, and the vector API, with no barrier.
RULE(two_calls)
{
    Scene s(x, y);
    Start<Ones>(s, bug);
    Start<Reverse>(s, bug);
    Adds(s.a, s.a, 1.0F, kCount);
    Start<Reverse>(s, bug);
}

RULE(takes_another_mutex)
{
    Scene s(x, y, false);
    const MutexID ids[] = {AllocMutexID(), AllocMutexID()};
    Mutex::Lock<PIPE_MTE2>(ids[0]);
    DataCopy(s.a, s.in, kCount);  // other
    Mutex::Unlock<PIPE_MTE2>(ids[0]);
    asc_lock(PIPE_V, ids[bug]);
    Abs(s.b, s.a, kCount);  // here
    asc_unlock(PIPE_V, ids[bug]);
}

RULE(locks_twice)
{
    Mutex::Lock<PIPE_V>(0);        // other
    Mutex::Lock<PIPE_V>(1 - bug);  // here
}

RULE(unlocks_on_another_pipe)
{
    Mutex::Lock<PIPE_V>(0);
    bug ? Mutex::Unlock<PIPE_MTE2>(0) : Mutex::Unlock<PIPE_V>(0);  // here
}

RULE(scalar_atomic_overtakes_a_store)
{
    Scene s(x, y);
    DataCopy(s.out, s.a, kCount);  // other
    if (!bug) {
        Order<HardEvent::MTE3_S>();
    }
    AtomicAdd(s.out.GetPhyAddr(), 1.0F);  // here
}

RULE(cores_signal_past_the_cache)
{
    auto* words = (__gm__ int32_t*)y;
    if (GetBlockIdx() == 0) {
        while (ReadGmByPassDCache(words) != 6) {
        }
        WriteGmByPassDCache(words + 1 - bug, 7);  // here
    } else {
        WriteGmByPassDCache(words, 6);  // other
    }
}

RULE(saturates_halves)
{
    Scene s(x, y);
    const int64_t before = GetCtrlSpr<48, 48>();
    ResetCtrlSpr<48, 48>();
    Adds(s.b, s.a, 1.0F, kCount);
    if (!bug) {
        SetCtrlSpr<48, 48>(before);
    }
    Adds(s.c.ReinterpretCast<half>(), s.a.ReinterpretCast<half>(), half(1), kCount);  // here
}

RULE(pointer_copy_past_its_variable)
{
    __ubuf__ float row[8];
    asc_copy_gm2ub_align(row, (__gm__ float*)x, 32 + 4 * bug);  // here
}

SIMT(asserts)
{
    assert(threadIdx.x + bug < kCount, "thread %u", threadIdx.x);  // here
}

// Three elements from each ten of x, packed; then elements 8 to 15 and 20 to 27 of its rows 1 and 3 of 32.
RULE(copies_with_gaps)
{
    Scene s(x, y, false);
    auto* ub = (__ubuf__ float*)s.a.GetPhyAddr();
    asc_copy_gm2ub_align(ub, (__gm__ float*)x, 8, 12, 0, 0, false, 0, 40, 12);
    const SliceInfo from[] = {{8, 27, 4, 1, 32}, {1, 3, 1, 1, 8}};
    const SliceInfo to[] = {{0, 15, 0, 1, 16}, {0, 1, 0, 1, 2}};
    DataCopy(s.b, s.in, to, from, 2);
    asc_sync_notify(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_MTE2, PIPE_MTE3, EVENT_ID0);
    asc_copy_ub2gm_align((__gm__ float*)y, ub, 3, 32, 0, 32, 32);
    DataCopy(s.out[24], s.b, to, to, 2);
}

RULE(pads_to_a_block)
{
    Scene s(x, y, false);
    DataCopyPad(s.a, s.in, {1, 12, 0, 0, 0}, {bug == 0, 0, 0, 9});
    Order<HardEvent::MTE2_MTE3>();
    DataCopy(s.out, s.a, 8);  // here
}

RULE(scalars)
{
    Scene s(x, y, false);
    auto* ub = (__ubuf__ float*)get_imm(4096);
    copy_gm_to_ubuf_align_v2(ub, (__gm__ float*)x, 0, 1, 32, 0, 0, false, 0, 0, 0);
    Order<HardEvent::MTE2_S>();
    float loaded[8];
    copy_data_align64(loaded, ub, sizeof(loaded));
    volatile half kept = loaded[5];
    kept = half(kept) + half(1);
    const float values[] = {static_cast<float>(kept),
                            static_cast<float>(GetRuntimeUBSize()),
                            NumericLimits<half>::Max(),
                            NumericLimits<half>::Min(),
                            NumericLimits<float>::Lowest(),
                            NumericLimits<bfloat16_t>::NegativeInfinity(),
                            static_cast<float>(NumericLimits<int8_t>::Min()),
                            static_cast<float>(NumericLimits<uint16_t>::Max())};
    for (uint32_t i = 0; i < 8; ++i) {
        AtomicExch((__gm__ uint32_t*)y + i, __float_as_uint(values[i]));
    }
}
