#include "sharing.h"

#include <algorithm>

namespace opwright::sim::timing {
namespace {

// Interpolates between the two nearest crowds. Bytes over bandwidth is linear in the crowd, so that bound still holds.
std::array<double, kCrowds> Between(const Crowds& crowds, double running)
{
    std::array<double, kCrowds> weights{};
    int larger = 0;
    while (larger + 2 < kCrowds && crowds[larger + 1] > running) ++larger;
    const double gap = crowds[larger] - crowds[larger + 1];
    weights[larger] = gap > 0 ? (running - crowds[larger + 1]) / gap : 1;
    weights[larger + 1] = 1 - weights[larger];
    return weights;
}

struct Runner {
    size_t core;
    Times whole;  // the phase's work
    double left;  // as a fraction of it
};

}  // namespace

Schedule::Schedule(const Marks& marks, const Crowds& crowds, Memory memory) : marks_(marks), memory_(memory)
{
    size_t phases = 0;
    for (const auto& core : marks) {
        weights_.emplace_back(core.size());
        phases = std::max(phases, core.size());
    }
    for (size_t phase = 0; phase < phases; ++phase) {
        Share(phase, crowds);
        double end = starts_[phase];
        for (size_t core = 0; core < marks.size(); ++core) {
            if (phase < marks[core].size()) end = std::max(end, Place(core, phase, marks[core][phase].elapsed));
        }
        starts_.push_back(end);
    }
}

// Advances all cores to the moment when the next one ends, and again with the smaller crowd.
void Schedule::Share(size_t phase, const Crowds& crowds)
{
    std::vector<Runner> running;
    for (size_t core = 0; core < marks_.size(); ++core) {
        if (phase >= marks_[core].size()) continue;
        const Progress& after = marks_[core][phase];
        if (after.paidBytes > Before(core, phase).paidBytes) {
            running.push_back({core, after.elapsed - Before(core, phase).elapsed, 1});
        } else {
            weights_[core][phase] = {1};  // It takes no bandwidth, so its timelines agree.
        }
    }
    while (!running.empty()) {
        const Weights pace = Between(crowds, static_cast<double>(running.size()));
        const auto remaining = [&](const Runner& runner) { return runner.left * Blend(pace, runner.whole); };
        const auto first = std::min_element(running.begin(), running.end(), [&](const Runner& a, const Runner& b) {
            return remaining(a) < remaining(b);
        });
        const double step = remaining(*first);
        for (Runner& runner : running) {
            const double done = std::min(runner.left, step / Blend(pace, runner.whole));
            for (int crowd = 0; crowd < kCrowds; ++crowd) weights_[runner.core][phase][crowd] += done * pace[crowd];
            runner.left -= done;
        }
        running.erase(first);
    }
}

double Schedule::Place(size_t core, size_t phase, const Times& moment) const
{
    return starts_[phase] + Blend(weights_[core][phase], moment - Before(core, phase).elapsed);
}

double Schedule::End(size_t core) const
{
    return marks_[core].empty() ? 0 : Place(core, marks_[core].size() - 1, marks_[core].back().elapsed);
}

double Schedule::Busy(size_t core, int resource) const
{
    double cycles = 0;
    for (size_t phase = 0; phase < marks_[core].size(); ++phase) {
        const Times busy = marks_[core][phase].busy[resource] - Before(core, phase).busy[resource];
        cycles += Blend(weights_[core][phase], busy);
    }
    return cycles;
}

double Schedule::Blend(const Weights& weights, const Times& times) const
{
    double cycles = 0;
    for (int crowd = 0; crowd < kCrowds; ++crowd) cycles += weights[crowd] * times.at[Timeline(memory_, crowd)];
    return cycles;
}

const Progress& Schedule::Before(size_t core, size_t phase) const
{
    static const Progress nothing;
    return phase == 0 ? nothing : marks_[core][phase - 1];
}

}  // namespace opwright::sim::timing
