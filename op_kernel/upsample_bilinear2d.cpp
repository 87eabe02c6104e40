// UpsampleBilinear2d on the Atlas A2/A3 vector cores.
#include "kernel_operator.h"
#include "upsample_bilinear2d_blocks.h"
#include "upsample_bilinear2d_copy.h"
#include "upsample_bilinear2d_gather.h"
#include "upsample_bilinear2d_image_lanes.h"
#include "upsample_bilinear2d_pipeline.h"
#include "upsample_bilinear2d_row_lanes.h"
#include "upsample_bilinear2d_tiling_data.h"

// The output size comes with the tiling, so `size` is not read.
extern "C" __global__ __aicore__ void upsample_bilinear2d(GM_ADDR x, GM_ADDR size, GM_ADDR y, GM_ADDR workspace,
                                                          GM_ADDR tiling)
{
    (void)size;
    (void)workspace;
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    REGISTER_TILING_DEFAULT(UpsampleBilinear2dTilingData);
    GET_TILING_DATA(t, tiling);
    AscendC::TPipe pipe;
    if (TILING_KEY_IS(BILINEAR2D_KEY_COPY)) {
        bilinear2d::CopyThrough(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_GATHER)) {
        bilinear2d::Pipeline<bilinear2d::GatherStrategy>(x, y, t, pipe).Run();
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_BLOCKS)) {
        bilinear2d::Pipeline<bilinear2d::BlocksStrategy>(x, y, t, pipe).Run();
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_ROW_LANES)) {
        bilinear2d::Pipeline<bilinear2d::RowLanesStrategy>(x, y, t, pipe).Run();
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_IMAGE_LANES)) {
        bilinear2d::Pipeline<bilinear2d::ImageLanesStrategy>(x, y, t, pipe).Run();
    }
}
