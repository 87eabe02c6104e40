#include "kernel_operator.h"
#include "upsample_nearest/tiling_data.h"
#if __CCE_AICORE__ == 220
#include "upsample_nearest/blocks.h"
#include "upsample_nearest/pixel_copier.h"
#include "upsample_nearest/gather.h"
#include "upsample_nearest/rows.h"
#include "upsample_nearest/transposed.h"
#else
#include "upsample_nearest/whole_blocks.h"
#endif

extern "C" __global__ __aicore__ void upsample_nearest(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling)
{
    using namespace upsample::nearest;
    (void)workspace;
#if __CCE_AICORE__ == 220
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
    REGISTER_TILING_DEFAULT(UpsampleNearestTilingData);
    GET_TILING_DATA_WITH_STRUCT(UpsampleNearestTilingData, tilingData, tiling);
    AscendC::TPipe pipe;
    // The three SMALL keys name the layouts that Gather serves; the tiling data carries what differs between them.
    if (TILING_KEY_IS(NEAREST_KEY_COMMON)) {
        PixelCopier(tilingData, pipe, x, y).Process();
    } else if (TILING_KEY_IS(NEAREST_KEY_SMALL_CW)) {
        RowPipeline<GatherExpander>(tilingData, pipe, x, y).Process();
    } else if (TILING_KEY_IS(NEAREST_KEY_SMALL_C)) {
        RowPipeline<GatherExpander>(tilingData, pipe, x, y).Process();
    } else if (TILING_KEY_IS(NEAREST_KEY_SMALL_NCH)) {
        RowPipeline<GatherExpander>(tilingData, pipe, x, y).Process();
    } else if (TILING_KEY_IS(NEAREST_KEY_BLOCKS)) {
        RowPipeline<BlockExpander>(tilingData, pipe, x, y).Process();
    } else if (TILING_KEY_IS(NEAREST_KEY_TRANSPOSED)) {
        RowPipeline<TransposedExpander>(tilingData, pipe, x, y).Process();
    }
#else
    REGISTER_TILING_DEFAULT(UpsampleNearest310pTilingData);
    GET_TILING_DATA_WITH_STRUCT(UpsampleNearest310pTilingData, tilingData, tiling);
    AscendC::TPipe pipe;
    if (TILING_KEY_IS(NEAREST_KEY_WHOLE_BLOCKS)) {
        ResizeInWholeBlocks(tilingData, pipe, x, y);
    }
#endif
}
