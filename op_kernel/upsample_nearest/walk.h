// Divides items (rows or pixels) among cores, and cuts a core's share into batches of distinct source items.
#ifndef UPSAMPLE_NEAREST_WALK_H
#define UPSAMPLE_NEAREST_WALK_H

#include "../common/core.h"
#include "index.h"

namespace upsample::nearest {

constexpr uint32_t MAX_RUNS = 32;  // evenly spaced runs of items that one batch can hold

// Source items first, first + stride, ...: one copy loads them.
struct SourceRun {
    int64_t first;
    int64_t stride;
    uint32_t count;
};

// Neighbouring items of a batch that each fill `repeat` output items.
struct RepeatRun {
    uint32_t count;
    uint32_t repeat;
};

struct Batch {
    int64_t firstOut;
    uint32_t count;
    uint32_t sourceRuns;
    uint32_t repeatRuns;
    SourceRun sources[MAX_RUNS];
    RepeatRun repeats[MAX_RUNS];
};

struct BatchLimits {
    uint32_t items;
    uint32_t repeat;  // a source item that repeats more often than this enters again
    bool adjacent;    // only neighbouring source items may share a batch
};

constexpr uint32_t ANY_REPEAT = 1U << 24;

class Walker {
public:
    // `range` counts in walk.shares.
    __aicore__ inline void Start(const NearestWalk& walk, Range range, BatchLimits limits)
    {
        walk_ = walk;
        limits_ = limits;
        next_ = range.begin;
        end_ = range.end;
        if (walk.stride == 0) {
            const int64_t plane = next_ / walk.axis.out;
            planeStart_ = plane * walk.axis.in;
            position_ = static_cast<int32_t>(next_ - plane * walk.axis.out);
        }
        source_ = SourceIndex(walk.axis, walk.stride == 0 ? position_ : 0);
    }

    __aicore__ inline bool Done() const { return next_ >= end_; }

    __aicore__ inline void Next(Batch& batch)
    {
        if (walk_.stride > 0) {
            NextEven(batch);
        } else {
            NextUneven(batch);
        }
    }

private:
    __aicore__ inline void NextEven(Batch& batch)
    {
        batch.firstOut = next_ * walk_.repeat;
        batch.count = static_cast<uint32_t>(Smaller<int64_t>(limits_.items, end_ - next_));
        batch.sourceRuns = 1;
        batch.repeatRuns = 1;
        batch.sources[0] = {next_ * walk_.stride + source_, walk_.stride, batch.count};
        batch.repeats[0] = {batch.count, walk_.repeat};
        next_ += batch.count;
    }

    __aicore__ inline void NextUneven(Batch& batch)
    {
        batch.firstOut = next_;
        batch.count = 1;
        batch.sourceRuns = 1;
        batch.repeatRuns = 1;
        batch.sources[0] = {planeStart_ + source_, 1, 1};
        batch.repeats[0] = {1, Advance()};
        while (Room(batch) > 0 && AddSource(batch)) {
            const uint32_t repeat = Advance();
            const uint32_t same = batch.repeats[batch.repeatRuns - 1].repeat == repeat;
            batch.repeats[batch.repeatRuns] = {0, repeat};
            batch.repeatRuns += 1 - same;
            ++batch.repeats[batch.repeatRuns - 1].count;
            ++batch.count;
        }
    }

    __aicore__ inline int64_t Room(const Batch& batch) const
    {
        return Smaller<int64_t>(end_ - next_, Smaller(limits_.items - batch.count, MAX_RUNS - batch.repeatRuns));
    }

    // False if the batch cannot take the current source item.
    __aicore__ inline bool AddSource(Batch& batch) const
    {
        const int64_t source = planeStart_ + source_;
        SourceRun& last = batch.sources[batch.sourceRuns - 1];
        if (source == last.first + last.stride * last.count) {
            ++last.count;
        } else if (limits_.adjacent || batch.sourceRuns == MAX_RUNS) {
            return false;
        } else if (last.count == 1 && source > last.first) {
            last = {last.first, source - last.first, 2};
        } else {
            batch.sources[batch.sourceRuns++] = {source, 1, 1};
        }
        return true;
    }

    // Steps past the output items that read the current source item, and returns how many they are.
    // It runs for every item, so it multiplies by a condition where it could branch.
    __aicore__ inline uint32_t Advance()
    {
        const NearestAxis& axis = walk_.axis;
        const int64_t most = Smaller<int64_t>(end_ - next_, limits_.repeat);
        const int32_t limit = static_cast<int32_t>(Smaller<int64_t>(axis.out, position_ + most));
        // Indices never fall, so one look ahead spares the look at every item before it.
        int32_t end = Smaller(position_ + static_cast<int32_t>(walk_.repeat), limit);
        end -= (SourceIndex(axis, end - 1) != source_) * (end - position_ - 1);
        while ((SourceIndex(axis, end) == source_) * (limit - end) > 0) {
            ++end;
        }
        const uint32_t repeat = end - position_;
        next_ += repeat;
        const int32_t wraps = end == axis.out;
        planeStart_ += wraps * axis.in;
        position_ = (1 - wraps) * end;
        source_ = SourceIndex(axis, position_);
        return repeat;
    }

    NearestWalk walk_;
    BatchLimits limits_;
    int64_t next_ = 0;
    int64_t end_ = 0;
    int64_t planeStart_ = 0;  // the current plane's first source item
    int32_t position_ = 0;    // the next output item, within its plane
    int32_t source_ = 0;      // what that item reads, within its plane
};

}  // namespace upsample::nearest

#endif
