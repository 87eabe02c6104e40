// UpsampleBilinear2d on the Atlas A2/A3 vector cores.
#include "kernel_operator.h"
#include "upsample_bilinear2d/bands.h"
#include "upsample_bilinear2d/blocks.h"
#include "upsample_bilinear2d/copy.h"
#include "upsample_bilinear2d/gather.h"
#include "upsample_bilinear2d/height_first.h"
#include "upsample_bilinear2d/image_lanes.h"
#include "upsample_bilinear2d/lane_writer.h"
#include "upsample_bilinear2d/row_lanes.h"
#include "upsample_bilinear2d/row_writer.h"
#include "upsample_bilinear2d/tiling_data.h"
#include "upsample_bilinear2d/width_first.h"

// The output size comes with the tiling, so `size` is not read.
extern "C" __global__ __aicore__ void upsample_bilinear2d(GM_ADDR x, GM_ADDR size, GM_ADDR y, GM_ADDR workspace,
                                                          GM_ADDR tiling)
{
    using namespace upsample::bilinear;
    (void)size;
    (void)workspace;
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    REGISTER_TILING_DEFAULT(UpsampleBilinear2dTilingData);
    GET_TILING_DATA(t, tiling);
    AscendC::TPipe pipe;
    if (TILING_KEY_IS(BILINEAR2D_KEY_COPY)) {
        CopyThrough(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_GATHER)) {
        RunStrips<WidthFirst<GatherStrategy, RowWriter>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_BLOCKS)) {
        RunStrips<WidthFirst<BlocksStrategy, RowWriter>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_ROW_LANES)) {
        RunStrips<WidthFirst<RowLanesStrategy, RowWriter>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_IMAGE_LANES)) {
        RunStrips<WidthFirst<ImageLanesStrategy, LaneWriter>>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_HEIGHT_FIRST)) {
        RunStrips<HeightFirst>(x, y, t, pipe);
    } else if (TILING_KEY_IS(BILINEAR2D_KEY_BANDS)) {
        Bands(x, y, t, pipe).Run();
    }
}
