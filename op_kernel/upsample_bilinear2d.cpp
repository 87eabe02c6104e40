// UpsampleBilinear2d on the Atlas A2/A3 vector cores.
#include "kernel_operator.h"
#include "upsample_bilinear2d_bands.h"
#include "upsample_bilinear2d_blocks.h"
#include "upsample_bilinear2d_copy.h"
#include "upsample_bilinear2d_gather.h"
#include "upsample_bilinear2d_height_first.h"
#include "upsample_bilinear2d_height_first_lanes.h"
#include "upsample_bilinear2d_image_lanes.h"
#include "upsample_bilinear2d_row_lanes.h"
#include "upsample_bilinear2d_tiling_data.h"
#include "upsample_bilinear2d_width_first.h"

// The output size comes with the tiling, so `size` is not read.
extern "C" __global__ __aicore__ void upsample_bilinear2d(GM_ADDR x, GM_ADDR size, GM_ADDR y, GM_ADDR workspace,
                                                          GM_ADDR tiling)
{
    using namespace bilinear2d;
    (void)size;
    (void)workspace;
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    REGISTER_TILING_DEFAULT(UpsampleBilinear2dTilingData);
    GET_TILING_DATA(t, tiling);
    AscendC::TPipe pipe;
    if (TILING_KEY_IS(BILINEAR2D_KEY_COPY)) {
        CopyThrough(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_GATHER)) {
        RunStrips<WidthFirst<GatherStrategy>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_BLOCKS)) {
        RunStrips<WidthFirst<BlocksStrategy>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_ROW_LANES)) {
        RunStrips<WidthFirst<RowLanesStrategy>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_IMAGE_LANES)) {
        RunStrips<WidthFirst<ImageLanesStrategy>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_HEIGHT_FIRST)) {
        RunStrips<HeightFirst>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_HEIGHT_FIRST_LANES)) {
        RunStrips<HeightFirstLanes>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_BANDS)) {
        Bands(x, y, t, pipe).Run();
    }
}
