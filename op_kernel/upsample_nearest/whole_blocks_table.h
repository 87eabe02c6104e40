// The Gather offsets of the 310P kernel.
#ifndef UPSAMPLE_NEAREST_WHOLE_BLOCKS_TABLE_H
#define UPSAMPLE_NEAREST_WHOLE_BLOCKS_TABLE_H

#include "../common/core.h"
#include "whole_blocks_tiling_data.h"
#include "index.h"

namespace upsample::nearest {

// `count` elements of an output row from `start`, which land `lead` lanes after the beginning of a block.
struct Piece {
    int64_t start;
    int32_t count;
    int32_t lead;
};

// The elements of the source row that a piece reads. Its offsets count from `begin`.
struct SourceSpan {
    int64_t begin;
    int64_t end;
    int32_t firstChannel;  // of the piece, counted from `begin`
};

__aicore__ inline SourceSpan SpanOf(const UpsampleNearest310pTilingData& tiling, const Piece& piece)
{
    const int32_t first = static_cast<int32_t>(piece.start / tiling.channels);
    const int32_t last = static_cast<int32_t>((piece.start + piece.count - 1) / tiling.channels);
    const int64_t channel = piece.start - first * tiling.channels;
    const int64_t begin = SourceIndex(tiling.pixels, first) * tiling.channels;
    if (first == last) {  // The pixel may be wider than the window.
        return {begin + channel, begin + channel + piece.count, 0};
    }
    return {begin, (SourceIndex(tiling.pixels, last) + 1) * tiling.channels, static_cast<int32_t>(channel)};
}

// Keeps a few tables, since short rows repeat the same piece with a few leads.
class PieceTables {
public:
    __aicore__ inline PieceTables(const UpsampleNearest310pTilingData& tiling, AscendC::TPipe& pipe) : tiling_(tiling)
    {
        const uint32_t bytes = tiling.tableLength * sizeof(float);
        pipe.InitBuffer(tables_, bytes * tiling.tables);
        pipe.InitBuffer(ramp_, bytes);
        pipe.InitBuffer(floats_, bytes);
        pipe.InitBuffer(integers_, bytes);
        AscendC::CreateVecIndex(ramp_.Get<float>(), 0.0f, static_cast<uint32_t>(tiling.tableLength));
        Fence();
    }

    __aicore__ inline AscendC::LocalTensor<uint32_t> For(const Piece& piece)
    {
        const int32_t slot = piece.lead % tiling_.tables;
        const AscendC::LocalTensor<int32_t> table = tables_.Get<int32_t>()[slot * tiling_.tableLength];
        Piece& held = held_[slot];
        if (held.start != piece.start || held.count != piece.count || held.lead != piece.lead) {
            Build(table, piece);
            held = piece;
        }
        return table.ReinterpretCast<uint32_t>();
    }

private:
    // A lane is element e, counted from the piece's first pixel. With q = e / C, it reads e + (source(q) - q) * C.
    __aicore__ inline void Build(const AscendC::LocalTensor<int32_t>& table, const Piece& piece)
    {
        using AscendC::RoundMode;
        const int32_t lanes = piece.lead + piece.count;
        const int32_t firstPixel = static_cast<int32_t>(piece.start / tiling_.channels);
        const int32_t channels = static_cast<int32_t>(Smaller<int64_t>(tiling_.channels, tiling_.tableLength));
        const AscendC::LocalTensor<float> floats = floats_.Get<float>();
        const AscendC::LocalTensor<int32_t> integers = integers_.Get<int32_t>();

        // The half keeps the quotient clear of whole numbers. The lead lanes read what is loaded anyway.
        const float shift = static_cast<float>(SpanOf(tiling_, piece).firstChannel - piece.lead) + 0.5f;
        AscendC::Adds(floats, ramp_.Get<float>(), shift, lanes);
        Fence();
        AscendC::Maxs(floats, floats, 0.5f, lanes);
        Fence();
        AscendC::Cast(table, floats, RoundMode::CAST_FLOOR, lanes);
        Fence();
        AscendC::Muls(floats, floats, 1.0f / static_cast<float>(channels), lanes);
        Fence();
        AscendC::Cast(integers, floats, RoundMode::CAST_FLOOR, lanes);
        Fence();
        AscendC::Cast(floats, integers, RoundMode::CAST_NONE, lanes);
        Fence();
        AddScaled(table, integers, -channels, lanes);

        SourcePixels(integers, floats, firstPixel, lanes);
        AddScaled(table, integers, channels, lanes);
        AscendC::Muls(table, table, static_cast<int32_t>(tiling_.dataType), lanes);
        Fence();
    }

    // SourceIndex of `firstPixel + pixels`, less that of `firstPixel`. It spoils `pixels`.
    __aicore__ inline void SourcePixels(const AscendC::LocalTensor<int32_t>& result,
                                        const AscendC::LocalTensor<float>& pixels, int32_t firstPixel, int32_t lanes)
    {
        const NearestAxis& axis = tiling_.pixels;
        AscendC::Adds(pixels, pixels, static_cast<float>(firstPixel), lanes);
        Fence();
        AscendC::Adds(pixels, pixels, axis.shift, lanes);
        Fence();
        AscendC::Muls(pixels, pixels, axis.step, lanes);
        Fence();
        AscendC::Mins(pixels, pixels, static_cast<float>(axis.in - 1), lanes);
        Fence();
        AscendC::Cast(result, pixels, AscendC::RoundMode::CAST_FLOOR, lanes);
        Fence();
        AscendC::Adds(result, result, -SourceIndex(axis, firstPixel), lanes);
        Fence();
    }

    // It spoils `terms`.
    __aicore__ inline void AddScaled(const AscendC::LocalTensor<int32_t>& sums,
                                     const AscendC::LocalTensor<int32_t>& terms, int32_t factor, int32_t lanes)
    {
        AscendC::Muls(terms, terms, factor, lanes);
        Fence();
        AscendC::Add(sums, sums, terms, lanes);
        Fence();
    }

    const UpsampleNearest310pTilingData& tiling_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> tables_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> ramp_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> floats_;
    AscendC::TBuf<AscendC::TPosition::VECCALC> integers_;
    Piece held_[MAX_PIECE_TABLES] = {};
};

}  // namespace upsample::nearest

#endif
