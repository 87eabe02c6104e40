// What the rule kernels share. Each breaks one rule when `bug` is 1, and is its own passing twin when it is 0.
// A comment marks the line that the finding must name ("here"), and the other side's ("other").
#pragma once

#include <initializer_list>

#include "kernel_operator.h"

using namespace AscendC;

#define RULE(name) extern "C" __global__ __aicore__ void name(GM_ADDR x, GM_ADDR y, int32_t bug)

constexpr uint32_t kCount = 256;  // floats in x, and in y

template <HardEvent event>
__aicore__ inline void Order()
{
    SetFlag<event>(0);
    WaitFlag<event>(0);
}

// Three buffers of kCount floats. `a` holds x unless `load` is false.
struct Scene {
    __aicore__ Scene(GM_ADDR x, GM_ADDR y, bool load = true)
    {
        in.SetGlobalBuffer((__gm__ float*)x);
        out.SetGlobalBuffer((__gm__ float*)y);
        for (LocalTensor<float>* tensor : {&a, &b, &c}) {
            TBuf<> buffer;
            pipe.InitBuffer(buffer, kCount * sizeof(float));
            *tensor = buffer.Get<float>();
        }
        if (load) {
            DataCopy(a, in, kCount);
            PipeBarrier<PIPE_ALL>();
        }
    }

    // Fills c with the same offset in every lane.
    __aicore__ LocalTensor<uint32_t> Offsets(uint32_t offset)
    {
        Duplicate(c.ReinterpretCast<uint32_t>(), offset, kCount);
        PipeBarrier<PIPE_ALL>();
        return c.ReinterpretCast<uint32_t>();
    }

    TPipe pipe;
    GlobalTensor<float> in;
    GlobalTensor<float> out;
    LocalTensor<float> a;
    LocalTensor<float> b;
    LocalTensor<float> c;
};
