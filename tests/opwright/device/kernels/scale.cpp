// An ordinary double-buffered kernel, as a user of `opwright sim` would write it: y = x * factor.
#include "kernel_operator.h"

using namespace AscendC;

struct ScaleTiling {
    uint32_t perCore;
    float factor;
};

// Not a kernel: __global__ void decoy(GM_ADDR x)
extern "C" __global__ __aicore__ void scale(GM_ADDR x, __gm__ float* y, GM_ADDR tiling)
{
    constexpr uint32_t kTile = 64;
    REGISTER_TILING_DEFAULT(ScaleTiling);
    GET_TILING_DATA(data, tiling);
    TPipe pipe;
    TQue<TPosition::VECIN, 1> loaded;
    TQue<TPosition::VECOUT, 1> scaled;
    pipe.InitBuffer(loaded, 2, kTile * sizeof(float));
    pipe.InitBuffer(scaled, 2, kTile * sizeof(float));
    GlobalTensor<float> source;
    GlobalTensor<float> target;
    source.SetGlobalBuffer((__gm__ float*)x + GetBlockIdx() * data.perCore);
    target.SetGlobalBuffer(y + GetBlockIdx() * data.perCore);
    for (uint32_t done = 0; done < data.perCore; done += kTile) {
        LocalTensor<float> in = loaded.AllocTensor<float>();
        DataCopy(in, source[done], kTile);
        loaded.EnQue(in);
        in = loaded.DeQue<float>();
        LocalTensor<float> out = scaled.AllocTensor<float>();
        Muls(out, in, data.factor, kTile);
        if (TILING_KEY_IS(7)) {
            Adds(out, out, 1.0F, kTile);
        }
        loaded.FreeTensor(in);
        scaled.EnQue(out);
        out = scaled.DeQue<float>();
        DataCopy(target[done], out, kTile);
        scaled.FreeTensor(out);
    }
    if (TILING_KEY_IS(9) && GetBlockIdx() == 1) {
        TBuf<> spare;
        pipe.InitBuffer(spare, 32);
        spare.Get<half>()(1) = half(0.5F);
        printf("core %d: %s %5.2f %f %x 100%%\n", GetBlockIdx(), "factor", data.factor, spare.Get<half>()(1), 255U);
        DumpTensor(spare.Get<half>(), 3, 3);
        const uint32_t shape[] = {2, 2};
        DumpTensor(source, 4, 4, ShapeInfo(2, shape));
    }
}
