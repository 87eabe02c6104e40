// Puts the cores' timelines together: the bandwidth is split equally among the cores that are still running.
#pragma once

#include <array>
#include <vector>

#include "core_clock.h"
#include "times.h"

namespace opwright::sim::timing {

// For each core, its progress at every SyncAll and at its end. The stretches between these marks are phases.
using Marks = std::vector<std::vector<Progress>>;

class Schedule {
public:
    Schedule(const Marks& marks, const Crowds& crowds, Memory memory);

    double Cycles() const { return starts_.back(); }
    // When `moment`, on this core's timelines in this phase, falls in the launch.
    double Place(size_t core, size_t phase, const Times& moment) const;
    double End(size_t core) const;
    double Busy(size_t core, int resource) const;

private:
    // The part of a phase's work that a core does at the pace of each crowd. They add up to 1.
    using Weights = std::array<double, kCrowds>;

    double Blend(const Weights& weights, const Times& times) const;
    const Progress& Before(size_t core, size_t phase) const;
    void Share(size_t phase, const Crowds& crowds);

    const Marks& marks_;
    Memory memory_;
    std::vector<std::vector<Weights>> weights_;  // by core and phase
    std::vector<double> starts_{0};              // of each phase, and the end of the last
};

}  // namespace opwright::sim::timing
