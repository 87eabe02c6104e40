// Types, alignment, ranges and overlap, and what differs between SoCs.
#include "scene.h"

RULE(gather_bytes)
{
    Scene s(x, y);
    const auto offsets = s.Offsets(0);
    if (bug) {
        Gather(s.b.ReinterpretCast<uint8_t>(), s.a.ReinterpretCast<uint8_t>(), offsets, 0, 8);  // here
    } else {
        Gather(s.b.ReinterpretCast<half>(), s.a.ReinterpretCast<half>(), offsets, 0, 8);
    }
}

RULE(cast_without_mode)
{
    Scene s(x, y);
    Cast(s.b.ReinterpretCast<int32_t>(), s.a, bug ? RoundMode::CAST_NONE : RoundMode::CAST_RINT, 8);  // here
}

RULE(and_of_words)
{
    Scene s(x, y);
    const auto words = s.a.ReinterpretCast<int32_t>();
    bug ? And(words, words, words, 8) : Max(words, words, words, 8);  // here
}

RULE(misaligned_operand)
{
    Scene s(x, y);
    Abs(s.b, s.a[8 - bug], 8);  // here
}

RULE(misaligned_gm)
{
    Scene s(x, y);
    s.in.SetGlobalBuffer((__gm__ float*)(x + 4 - bug));
    DataCopy(s.b, s.in, 8);  // here
}

RULE(mask_too_wide)
{
    Scene s(x, y);
    Abs(s.b, s.a, 64 + bug, 1, {});  // here
}

RULE(too_many_bursts)
{
    Scene s(x, y);
    DataCopy(s.b, s.in, DataCopyParams(4095 + bug, 0, 0, 0));  // here
}

RULE(destination_stride_zero)
{
    Scene s(x, y);
    Abs(s.b, s.a, 64, 1, {1 - bug, 0, 8, 8});  // here
}

RULE(repeats_wrap)
{
    Scene s(x, y);
    Abs(s.b, s.a, 64, 255 + bug, {1, 1, 0, 0});  // here
}

RULE(stride_wraps)
{
    Scene s(x, y);
    BinaryRepeatParams params;
    params.src1RepStride = 255 + bug;
    Add(s.b, s.a, s.a, 64, 1, params);  // here
}

RULE(copy_rounds_down)
{
    Scene s(x, y);
    DataCopy(s.b, s.in, 16 - bug);  // here
}

RULE(gather_count_wraps)
{
    Scene s(x, y);
    TBuf<> offsets;
    TBuf<> result;
    s.pipe.InitBuffer(offsets, 65536);
    s.pipe.InitBuffer(result, 65536);
    Duplicate(offsets.Get<uint32_t>(), 0U, 16384);
    PipeBarrier<PIPE_ALL>();
    Gather(result.Get<float>(), s.a, offsets.Get<uint32_t>(), 0, 16383 + bug);  // here
}

RULE(compare_drops_tail)
{
    Scene s(x, y);
    Compare(s.b.ReinterpretCast<uint8_t>(), s.a, s.a, CMPMODE::LT, 64 + bug);  // here
}

RULE(partial_overlap)
{
    Scene s(x, y);
    Abs(s.a[8 * bug], s.a, 64);  // here
}

RULE(repeat_reads_earlier_result)
{
    Scene s(x, y);
    Abs(s.a[bug ? 64 : 0], s.a[bug ? 0 : 64], 128);  // here
}

RULE(accumulator_in_first_source)
{
    Scene s(x, y);
    Add(s.a, bug ? s.a : s.a[64], bug ? s.a[64] : s.a, 64, 3, {1, 1, 1, 0, 8 * !bug, 8 * bug});  // here
}

RULE(widening_in_place)
{
    Scene s(x, y);
    Cast(s.a, s.a.ReinterpretCast<half>()[bug ? 0 : 128], RoundMode::CAST_NONE, 128);  // here
}

RULE(gather_in_place)
{
    Scene s(x, y);
    Gather(s.a, s.a, s.Offsets(bug ? 0 : 32), 0, 8);  // here
}

RULE(offset_in_elements)
{
    Scene s(x, y);
    Gather(s.b, s.a, s.Offsets(bug ? 3 : 12), 0, 8);  // here
}

RULE(offset_past_source)
{
    Scene s(x, y);
    Gather(s.b, s.a, s.Offsets(1016 + 4 * bug), 4, 8);  // here
}

RULE(negative_offset)
{
    Scene s(x, y);
    Gather(s.b, s.a, s.Offsets(-4 * bug), 0, 8);  // here
}

RULE(block_offset_misaligned)
{
    Scene s(x, y);
    Gatherb(s.b.ReinterpretCast<uint32_t>(), s.a.ReinterpretCast<uint32_t>(), s.Offsets(32 - 4 * bug), 1, {});  // here
}

RULE(padded_copy)
{
    Scene s(x, y);
    bug ? DataCopyPad(s.out, s.a, DataCopyExtParams(1, 32, 0, 0, 0)) : DataCopy(s.out, s.a, 8);  // here
}

RULE(move_inside_ub)
{
    Scene s(x, y);
    bug ? DataCopy(s.b, s.a, 8) : Adds(s.b, s.a, 0.0F, 8);  // here
}

RULE(zero_count)
{
    Scene s(x, y);
    Abs(s.b, s.a, 1 - bug);  // here
}

// The next two are given an output of 5 floats.
RULE(tail_block_changes_neighbour)
{
    Scene s(x, y);
    DataCopy(s.b, s.out, 8);
    PipeBarrier<PIPE_ALL>();
    Abs(s.b, s.a, 5 + bug);
    PipeBarrier<PIPE_ALL>();
    DataCopy(s.out, s.b, 8);  // here
}

RULE(past_the_tail_block)
{
    Scene s(x, y);
    DataCopy(s.b, s.out[bug], 8);  // here
}
