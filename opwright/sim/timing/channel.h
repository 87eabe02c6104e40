// One core's share of the memory's bandwidth, which its loads and stores take turns to use.
#pragma once

#include <algorithm>
#include <deque>

namespace opwright::sim::timing {

// Copies arrive in program order, but a load often starts before a store that the program issued earlier. So the
// channel remembers when it is taken, and a copy fills the gaps that older copies of the other direction have left.
class Channel {
public:
    // Takes `cycles` of the channel from `start` on, and returns the end. In one direction, copies never overlap.
    double Take(bool load, double start, double cycles)
    {
        Spans& own = taken_[load];
        Spans& other = taken_[!load];
        for (; !other.empty() && other.front().begin < start + cycles; other.pop_front()) {
            const Span& blocked = other.front();
            if (blocked.begin > start) {
                Append(own, {start, blocked.begin});
                cycles -= blocked.begin - start;
            }
            start = std::max(start, blocked.end);
        }
        Append(own, {start, start + cycles});
        return start + cycles;
    }

private:
    struct Span {
        double begin;
        double end;
    };
    using Spans = std::deque<Span>;

    // A kernel that only loads would grow its list without end. Closing the oldest gap can only delay a store.
    static void Append(Spans& spans, Span span)
    {
        constexpr size_t kMostSpans = 256;
        if (!spans.empty() && spans.back().end >= span.begin) {
            spans.back().end = span.end;
            return;
        }
        spans.push_back(span);
        if (spans.size() > kMostSpans) {
            spans[1].begin = spans[0].begin;
            spans.pop_front();
        }
    }

    Spans taken_[2];  // in order of time; a span goes once the other direction has passed it
};

}  // namespace opwright::sim::timing
