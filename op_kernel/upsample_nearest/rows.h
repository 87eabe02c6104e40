// The pipeline of every key but COMMON: load distinct source rows, expand each once, store it as often as it repeats.
#ifndef UPSAMPLE_NEAREST_ROWS_H
#define UPSAMPLE_NEAREST_ROWS_H

#include "kernel_operator.h"
#include "copy.h"
#include "table.h"

namespace upsample::nearest {

// An Expander says how long its table is (Entries), what the table counts in (UnitPitch), and applies it (Expand).
template <typename Expander>
class RowPipeline {
public:
    __aicore__ inline RowPipeline(const UpsampleNearestTilingData& tiling, AscendC::TPipe& pipe, GM_ADDR x, GM_ADDR y)
        : tiling_(tiling), source_(x, tiling.inBytes), sink_(y, tiling.outBytes)
    {
        pipe.InitBuffer(workBuffer_, BufferBytes(tiling.ubEnds, WORK));
        table_.Init(tiling, pipe);
        pipe.InitBuffer(inQueue_, QUEUE_BUFFERS, BufferBytes(tiling.ubEnds, INPUT) / QUEUE_BUFFERS);
        if (tiling.packRows > 0) {
            pipe.InitBuffer(expandedBuffer_, BufferBytes(tiling.ubEnds, EXPANDED));
        }
        pipe.InitBuffer(outQueue_, QUEUE_BUFFERS, BufferBytes(tiling.ubEnds, OUTPUT) / QUEUE_BUFFERS);
    }

    __aicore__ inline void Process()
    {
        const int64_t core = AscendC::GetBlockIdx();
        rows_ = Share(tiling_.rows.shares, tiling_.rowGroups, core / tiling_.columnGroups);
        segments_ = Share(tiling_.segments, tiling_.columnGroups, core % tiling_.columnGroups);
        // Each load is issued a tile early, so that it runs while the vector pipe is busy.
        Tile tiles[QUEUE_BUFFERS];
        bool more = Load(tiles[0]);
        for (uint32_t current = 0; more; current ^= 1) {
            const Tile& tile = tiles[current];
            if (tile.opensSegment) {
                BuildTable(tile.window);
            }
            more = Load(tiles[current ^ 1]);
            if (tiling_.packRows > 0) {
                ExpandAndPack(tile);
            } else {
                ExpandAndStore(tile);
            }
        }
    }

private:
    struct Tile {
        Batch batch;
        Window window;
        bool opensSegment;
    };

    // False once this core has no tile left.
    __aicore__ inline bool Load(Tile& tile)
    {
        tile.opensSegment = walker_.Done();
        if (tile.opensSegment) {
            if (segments_.begin == segments_.end) {
                return false;
            }
            window_ = SegmentWindow(tiling_, segments_.begin++);
            // Rows that lie back to back at an unaligned pitch must come in one burst.
            const bool adjacent = tiling_.inPitch % BLOCK_BYTES != 0;
            const uint32_t repeat = tiling_.packRows > 0 ? tiling_.packRows : ANY_REPEAT;
            walker_.Start(tiling_.rows, rows_, {tiling_.tileRows, repeat, adjacent});
        }
        tile.window = window_;
        walker_.Next(tile.batch);
        const Bytes in = inQueue_.AllocTensor<uint8_t>();
        LoadBatch(source_, in, {window_.inStart, tiling_.inRowBytes, window_.inBytes, tiling_.inPitch}, tile.batch);
        inQueue_.EnQue(in);
        return true;
    }

    __aicore__ inline Window LaneWindow(const Window& window) const
    {
        return tiling_.streamed ? Window{0, 0, tiling_.laneOutPitch, tiling_.laneInPitch} : window;
    }

    __aicore__ inline void BuildTable(const Window& window)
    {
        const Window lane = LaneWindow(window);
        const uint32_t entries = Expander::Entries(lane.outBytes / tiling_.unitBytes, tiling_.unitBytes);
        table_.Build(tiling_, lane, entries, Expander::UnitPitch(tiling_.unitBytes), workBuffer_.Get<uint8_t>());
    }

    __aicore__ inline void Expand(const Tile& tile, const Bytes& out)
    {
        Bytes in = inQueue_.DeQue<uint8_t>();
        const Window lane = LaneWindow(tile.window);
        const uint32_t count = DivideUp(tile.batch.count * tiling_.outPitch, tiling_.laneOutPitch);
        Expander::Expand(tiling_, {in, out, workBuffer_.Get<uint8_t>(), table_.Entries(), count, tiling_.laneInPitch,
                                   tiling_.laneOutPitch, lane.inBytes, lane.outBytes});
        Fence();
        inQueue_.FreeTensor(in);
    }

    __aicore__ inline void ExpandAndStore(const Tile& tile)
    {
        Bytes out = outQueue_.AllocTensor<uint8_t>();
        Expand(tile, out);
        outQueue_.EnQue(out);
        out = outQueue_.DeQue<uint8_t>();
        const Strip strip{tile.window.outStart, tiling_.outRowBytes, tile.window.outBytes, tiling_.outPitch};
        StoreBatch(sink_, out, strip, tile.batch);
        outQueue_.FreeTensor(out);
    }

    // A burst pays for whole 512-byte lines. Repeating short or ragged rows in UB first makes one long burst of them.
    __aicore__ inline void ExpandAndPack(const Tile& tile)
    {
        const Bytes expanded = expandedBuffer_.Get<uint8_t>();
        Expand(tile, expanded);
        const uint32_t rowBytes = tile.window.outBytes;
        Bytes packed = outQueue_.AllocTensor<uint8_t>();
        int64_t firstOut = tile.batch.firstOut;
        uint32_t slot = 0;
        uint32_t filled = 0;
        for (uint32_t i = 0; i < tile.batch.repeatRuns; ++i) {
            const RepeatRun& run = tile.batch.repeats[i];
            for (uint32_t left = run.count; left > 0;) {
                if (filled + run.repeat > tiling_.packRows) {
                    StorePacked(packed, firstOut, filled);
                    packed = outQueue_.AllocTensor<uint8_t>();
                    firstOut += filled;
                    filled = 0;
                }
                const uint32_t count = Smaller(left, (tiling_.packRows - filled) / run.repeat);
                Repeat(packed[filled * rowBytes], expanded[slot * tiling_.outPitch], {count, run.repeat});
                filled += count * run.repeat;
                slot += count;
                left -= count;
            }
        }
        StorePacked(packed, firstOut, filled);
        Fence();  // the next tile overwrites `expanded`
    }

    __aicore__ inline void Repeat(const Bytes& to, const Bytes& from, RepeatRun run) const
    {
        const uint32_t rowBlocks = static_cast<uint32_t>(tiling_.outRowBytes) / BLOCK_BYTES;
        const uint32_t fromGap = tiling_.outPitch / BLOCK_BYTES - rowBlocks;
        const AscendC::DataCopyParams params(static_cast<uint16_t>(run.count), static_cast<uint16_t>(rowBlocks),
                                             static_cast<uint16_t>(fromGap),
                                             static_cast<uint16_t>((run.repeat - 1) * rowBlocks));
        for (uint32_t copy = 0; copy < run.repeat; ++copy) {
            AscendC::DataCopy(to[copy * rowBlocks * BLOCK_BYTES], from, params);
        }
    }

    __aicore__ inline void StorePacked(const Bytes& packed, int64_t firstOut, uint32_t rows)
    {
        outQueue_.EnQue(packed);
        Bytes out = outQueue_.DeQue<uint8_t>();
        const uint32_t rowBytes = static_cast<uint32_t>(tiling_.outRowBytes);
        sink_.Move(out, {firstOut * rowBytes, rowBytes, rowBytes, rowBytes}, rows);
        outQueue_.FreeTensor(out);
    }

    const UpsampleNearestTilingData& tiling_;
    Source source_;
    Sink sink_;
    AscendC::TQue<AscendC::TPosition::VECIN, QUEUE_BUFFERS> inQueue_;
    AscendC::TQue<AscendC::TPosition::VECOUT, 1> outQueue_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> workBuffer_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> expandedBuffer_;
    OffsetTable table_;
    Walker walker_;
    Range rows_;
    Range segments_;  // those not yet begun
    Window window_;
};

}  // namespace upsample::nearest

#endif
