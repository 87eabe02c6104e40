#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void probe(GM_ADDR x, GM_ADDR, GM_ADDR y, GM_ADDR, GM_ADDR tiling)
{
    GET_TILING_DATA(data, tiling);
    if (TILING_KEY_IS(7)) {
        const uint32_t bytes = (data.count + (data.overrun ? 1 : 0)) * sizeof(DTYPE_X);
        TPipe pipe;
        TBuf<TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, 64 * 1024);
        GlobalTensor<uint8_t> source;
        GlobalTensor<uint8_t> target;
        source.SetGlobalBuffer(x);
        target.SetGlobalBuffer(y);
        DataCopyPad(buffer.Get<uint8_t>(), source, DataCopyExtParams{1, bytes, 0, 0, 0},
                    DataCopyPadExtParams<uint8_t>{false, 0, 0, 0});
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(target, buffer.Get<uint8_t>(), DataCopyExtParams{1, bytes, 0, 0, 0});
    }
    if (data.values[1] > 0) {
        printf("cores %u, step %d\n", data.seen.cores, data.values[1]);
    }
}
