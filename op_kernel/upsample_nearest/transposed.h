// TRANSPOSED: lanes are turned so that each column fills a block, Gatherb picks the columns, and they are turned back.
// One table entry then moves 16 two-byte units or 32 bytes, where Gather moves one.
#ifndef UPSAMPLE_NEAREST_TRANSPOSED_H
#define UPSAMPLE_NEAREST_TRANSPOSED_H

#include "kernel_operator.h"
#include "table.h"

namespace upsample::nearest {

// T is uint8_t or uint16_t. TransDataTo5HD turns 16 x 16 units, which for bytes is half of each block. So there a
// lane's block is turned in two halves, and a column's block has room for two groups of 16 lanes.
template <typename T>
class Transposer {
public:
    __aicore__ inline Transposer(const Lanes& lanes, uint32_t pickedBlocks) : lanes_(lanes), pickedBlocks_(pickedBlocks)
    {
    }

    __aicore__ inline void Run() const
    {
        const Bytes picked = lanes_.work;
        const Bytes columns = lanes_.work[pickedBlocks_ * BLOCK_BYTES];
        const uint32_t outUnits = RoundUp(lanes_.outBytes, BLOCK_BYTES) / sizeof(T);
        for (uint32_t lane = 0; lane < lanes_.count; lane += BLOCK_UNITS) {
            const uint32_t groups = Smaller(HALVES, DivideUp(lanes_.count - lane, LANES));
            ToColumns(columns, lanes_.in[lane * lanes_.inPitch], groups);
            for (uint32_t unit = 0; unit < outUnits; unit += pickedBlocks_) {
                const uint32_t units = Smaller(pickedBlocks_, outUnits - unit);
                Fence();
                GatherBlocks(picked, columns, lanes_.offsets[unit], units);
                Fence();
                ToLanes(lanes_.out[lane * lanes_.outPitch + unit * sizeof(T)], picked, units, groups);
            }
        }
    }

private:
    static constexpr uint32_t LANES = TRANSPOSE_SIDE;
    static constexpr uint32_t BLOCK_UNITS = BLOCK_BYTES / sizeof(T);
    static constexpr uint32_t HALVES = BLOCK_UNITS / LANES;
    static constexpr uint32_t HALF_PITCH = LANES * BLOCK_BYTES;

    __aicore__ inline void ToColumns(const Bytes& columns, const Bytes& in, uint32_t groups) const
    {
        const uint32_t repeats = DivideUp(lanes_.inBytes, BLOCK_BYTES);
        for (uint32_t group = 0; group < groups; ++group) {
            if (group > 0) {
                Fence();  // both groups write the same blocks
            }
            for (uint32_t part = 0; part < HALVES; ++part) {
                Turn({columns[part * HALF_PITCH], BLOCK_BYTES, BLOCK_UNITS, group > 0},
                     {in[group * LANES * lanes_.inPitch], lanes_.inPitch, 1, part > 0}, repeats);
            }
        }
    }

    __aicore__ inline void ToLanes(const Bytes& out, const Bytes& picked, uint32_t units, uint32_t groups) const
    {
        for (uint32_t part = 0; part < HALVES; ++part) {
            if (part > 0) {
                Fence();  // both parts write the same blocks
            }
            for (uint32_t group = 0; group < groups; ++group) {
                Turn({out[group * LANES * lanes_.outPitch], lanes_.outPitch, 1, part > 0},
                     {picked[part * HALF_PITCH], BLOCK_BYTES, BLOCK_UNITS, group > 0}, units / BLOCK_UNITS);
            }
        }
    }

    // Sixteen blocks, `pitch` bytes apart, that move on by `stride` blocks with each repeat.
    struct Side {
        Bytes first;
        uint32_t pitch;
        uint32_t stride;
        bool highHalf;
    };

    static __aicore__ inline void Turn(const Side& to, const Side& from, uint32_t repeats)
    {
        uint64_t targets[LANES];
        uint64_t sources[LANES];
        const uint64_t target = reinterpret_cast<uint64_t>(to.first.GetPhyAddr());
        const uint64_t source = reinterpret_cast<uint64_t>(from.first.GetPhyAddr());
#pragma GCC unroll 16
        for (uint32_t i = 0; i < LANES; ++i) {
            targets[i] = target + i * to.pitch;
            sources[i] = source + i * from.pitch;
        }
        // With a single repeat the hardware adds the strides before its first access.
        const uint16_t toStride = static_cast<uint16_t>(repeats == 1 ? 0 : to.stride);
        const uint16_t fromStride = static_cast<uint16_t>(repeats == 1 ? 0 : from.stride);
        const AscendC::TransDataTo5HDParams params(to.highHalf, from.highHalf, static_cast<uint8_t>(repeats), toStride,
                                                   fromStride);
        AscendC::TransDataTo5HD<T>(targets, sources, params);
    }

    const Lanes& lanes_;
    uint32_t pickedBlocks_;
};

struct TransposedExpander {
    static __aicore__ inline uint32_t Entries(uint32_t units, uint32_t unitBytes)
    {
        return RoundUp(units, BLOCK_BYTES / unitBytes);
    }

    static __aicore__ inline uint32_t UnitPitch(uint32_t /* unitBytes */) { return BLOCK_BYTES; }

    static __aicore__ inline void Expand(const UpsampleNearestTilingData& tiling, const Lanes& lanes)
    {
        if (tiling.unitBytes == sizeof(uint8_t)) {
            Transposer<uint8_t>(lanes, tiling.pickedBlocks).Run();
        } else {
            Transposer<uint16_t>(lanes, tiling.pickedBlocks).Run();
        }
    }
};

}  // namespace upsample::nearest

#endif
