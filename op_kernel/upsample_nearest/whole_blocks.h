// UpsampleNearest for 310P and the Kirin chips, which write GM only in whole 32-byte blocks.
//
// The output is one flat run, cut into tiles of whole blocks, so no two cores share a block. A tile is made of pieces,
// each within one output row. Gather can only start on a block, so a piece also spoils the lanes before it; filling a
// tile from its end lets the next piece mend them.
#ifndef UPSAMPLE_NEAREST_WHOLE_BLOCKS_H
#define UPSAMPLE_NEAREST_WHOLE_BLOCKS_H

#include "kernel_operator.h"
#include "whole_blocks_table.h"
#include "whole_blocks_tiling_data.h"
#include "index.h"

namespace upsample::nearest {

// T only carries bits, so -0 and NaN payloads survive.
template <typename T>
class WholeBlockResizer {
public:
    __aicore__ inline WholeBlockResizer(const UpsampleNearest310pTilingData& tiling, AscendC::TPipe& pipe, GM_ADDR x,
                                        GM_ADDR y)
        : tiling_(tiling), tables_(tiling, pipe)
    {
        x_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(x));
        y_.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));
        pipe.InitBuffer(windowQueue_, 1, (tiling.windowLength + 2 * BLOCK) * sizeof(T));
        pipe.InitBuffer(tileQueue_, 2, tiling.tileLength * sizeof(T));
    }

    __aicore__ inline void Process()
    {
        const int64_t core = AscendC::GetBlockIdx();
        const int64_t cores = AscendC::GetBlockNum();
        const int64_t blocks = tiling_.outLength / BLOCK;
        const int64_t end = blocks * (core + 1) / cores * BLOCK;
        window_ = windowQueue_.template AllocTensor<T>();
        for (int64_t first = blocks * core / cores * BLOCK; first < end; first += tiling_.tileLength) {
            MakeTile(first, Smaller<int64_t>(tiling_.tileLength, end - first));
        }
        if (core == cores - 1 && end < tiling_.outLength) {
            // The last block is moved back to end with the tensor. It overlaps only what this core stored.
            AscendC::PipeBarrier<PIPE_MTE3>();
            const int64_t length = Smaller<int64_t>(BLOCK, tiling_.outLength);
            MakeTile(tiling_.outLength - length, length);
        }
        windowQueue_.FreeTensor(window_);
    }

private:
    static constexpr int64_t BLOCK = BLOCK_BYTES / sizeof(T);

    __aicore__ inline void MakeTile(int64_t first, int64_t length)
    {
        AscendC::LocalTensor<T> tile = tileQueue_.template AllocTensor<T>();
        if (length < BLOCK) {
            // The whole output is less than a block, so the bytes after it are read and put back.
            AscendC::DataCopy(tile, y_, static_cast<uint32_t>(BLOCK));
            const auto loaded = GetTPipePtr()->FetchEventID(AscendC::HardEvent::MTE2_V);
            AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(loaded);
            AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(loaded);
        }
        const int64_t rowLength = tiling_.pixels.out * tiling_.channels;
        const int64_t lowestSource = SourceRowStart(first / rowLength);
        for (int64_t left = length; left > 0;) {
            const int64_t row = (first + left - 1) / rowLength;
            const int64_t last = first + left - 1 - row * rowLength;
            const int64_t count = Smaller(Smaller<int64_t>(left, tiling_.pieceLength), last % tiling_.groupLength + 1);
            left -= count;
            const Piece piece = {last + 1 - count, static_cast<int32_t>(count), static_cast<int32_t>(left % BLOCK)};
            GatherPiece(tile[left - piece.lead], piece, SourceRowStart(row), lowestSource);
        }
        tileQueue_.EnQue(tile);
        tile = tileQueue_.template DeQue<T>();
        AscendC::DataCopy(y_[first], tile, static_cast<uint32_t>(RoundUp(length, BLOCK)));
        tileQueue_.FreeTensor(tile);
    }

    __aicore__ inline void GatherPiece(const AscendC::LocalTensor<T>& target, const Piece& piece, int64_t rowStart,
                                       int64_t lowestSource)
    {
        const SourceSpan span = SpanOf(tiling_, piece);
        const int64_t begin = rowStart + span.begin;
        const int64_t end = rowStart + span.end;
        if (begin < windowBegin_ || end > windowEnd_) {
            const int64_t ahead = end - Smaller<int64_t>(tiling_.windowLength, end - lowestSource);
            LoadWindow(tiling_.readAhead ? ahead : begin, end);
        }
        const uint32_t base = static_cast<uint32_t>((begin - windowBegin_) * sizeof(T));
        AscendC::Gather(target, window_, tables_.For(piece), base, static_cast<uint32_t>(piece.lead + piece.count));
        Fence();
    }

    __aicore__ inline void LoadWindow(int64_t begin, int64_t end)
    {
        windowBegin_ = begin / BLOCK * BLOCK;
        windowEnd_ = RoundUp(end, BLOCK);
        windowQueue_.FreeTensor(window_);
        window_ = windowQueue_.template AllocTensor<T>();
        AscendC::DataCopy(window_, x_[windowBegin_], static_cast<uint32_t>(windowEnd_ - windowBegin_));
        windowQueue_.EnQue(window_);
        window_ = windowQueue_.template DeQue<T>();
    }

    // Rows count on across planes.
    __aicore__ inline int64_t SourceRowStart(int64_t row) const
    {
        const int64_t plane = row / tiling_.rows.out;
        const int64_t source = SourceIndex(tiling_.rows, static_cast<int32_t>(row - plane * tiling_.rows.out));
        return (plane * tiling_.rows.in + source) * tiling_.pixels.in * tiling_.channels;
    }

    const UpsampleNearest310pTilingData& tiling_;
    PieceTables tables_;
    AscendC::GlobalTensor<T> x_;
    AscendC::GlobalTensor<T> y_;
    AscendC::TQue<AscendC::TPosition::VECIN, 1> windowQueue_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> tileQueue_;
    AscendC::LocalTensor<T> window_;
    int64_t windowBegin_ = 0;
    int64_t windowEnd_ = 0;
};

__aicore__ inline void ResizeInWholeBlocks(const UpsampleNearest310pTilingData& tiling, AscendC::TPipe& pipe, GM_ADDR x,
                                           GM_ADDR y)
{
    if (tiling.dataType == sizeof(uint16_t)) {
        WholeBlockResizer<uint16_t>(tiling, pipe, x, y).Process();
    } else {
        WholeBlockResizer<uint32_t>(tiling, pipe, x, y).Process();
    }
}

}  // namespace upsample::nearest

#endif
