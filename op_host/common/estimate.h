// A rough time for a plan, from the work that it gives each pipe. It only has to rank the few plans of one launch.
#ifndef UPSAMPLE_HOST_COMMON_ESTIMATE_H
#define UPSAMPLE_HOST_COMMON_ESTIMATE_H

#include "planning.h"

namespace upsample {

struct Work {
    double loaded = 0;  // bytes of bandwidth
    double stored = 0;
    double bursts = 0;
    double raggedBursts = 0;  // of stores that are not whole blocks of GM
    double vector = 0;        // cycles, without the transposes
    double transposes = 0;    // cycles
    double scalar = 0;        // cycles
    double idle = 0;          // cycles for which the memory has nothing to do

    Work& Add(const Work& other, double times)
    {
        loaded += times * other.loaded;
        stored += times * other.stored;
        bursts += times * other.bursts;
        raggedBursts += times * other.raggedBursts;
        vector += times * other.vector;
        transposes += times * other.transposes;
        scalar += times * other.scalar;
        idle += times * other.idle;
        return *this;
    }

    // `offsets` is the bitwise or of all that is added to a burst's address.
    void Load(double count, int64_t bytes, int64_t offsets)
    {
        loaded += count * Paid(bytes, offsets);
        bursts += count;
    }

    void Store(double count, int64_t bytes, int64_t offsets)
    {
        stored += count * Paid(bytes, offsets);
        bursts += count;
        raggedBursts += (bytes | offsets) % BLOCK_BYTES != 0 ? count : 0;
    }

    void Transpose(double repeats, int64_t pitchBytes)
    {
        // Blocks that lie a multiple of four apart meet in the same bank groups.
        const int64_t blocks = pitchBytes / BLOCK_BYTES | TRANSPOSE_SIDE;
        transposes += repeats * (cycle_costs::TRANSPOSE_REPEAT + Real(std::max<int64_t>((blocks & -blocks) - 2, 0)));
    }

    // Instructions that each wait for the one before.
    void Wait(double count) { vector += count * cycle_costs::VECTOR_STARTUP; }

    void Run(double basicBlocks, double instructions)
    {
        scalar += basicBlocks * cycle_costs::BASIC_BLOCK + instructions * cycle_costs::SCALAR_ISSUE;
    }

    // A short burst pays for whole requests, and a long one for the lines that it touches, on average.
    static double Paid(int64_t bytes, int64_t offsets)
    {
        if (bytes < LINE_BYTES) {
            return Real(RoundUp(bytes, static_cast<int64_t>(cycle_costs::REQUEST_BYTES)));
        }
        const int64_t alignment = (offsets | LINE_BYTES) & -(offsets | LINE_BYTES);
        return Real(((bytes + alignment - 1) & -alignment) + LINE_BYTES - alignment);
    }
};

// One way in which the chip may behave.
struct Outlook {
    double weight;
    double bytesPerUs;
    double basicBlock;
    double raggedBurst;
    double transposeFactor;
};

// A plan has to do well from HBM, also if the weakest costs are wrong, and fairly well from L2.
constexpr Outlook OUTLOOKS[] = {
    {1, cycle_costs::HBM_BYTES_PER_US, cycle_costs::BASIC_BLOCK, 0, 1},
    {0.5, cycle_costs::HBM_BYTES_PER_US, cycle_costs::HARSH_BASIC_BLOCK, cycle_costs::HARSH_RAGGED_BURST,
     cycle_costs::HARSH_TRANSPOSES},
    {0.2, cycle_costs::L2_STORE_BYTES_PER_US, cycle_costs::BASIC_BLOCK, 0, 1},
};

// `all` is the busiest core's work. `first` is the part up to its first store, during which the pipes take turns.
inline double Score(const Work& all, const Work& first, int64_t cores)
{
    using namespace cycle_costs;
    double score = 0;
    for (const Outlook& outlook : OUTLOOKS) {
        const double perByte = std::max(CYCLES_PER_US * Real(cores) / outlook.bytesPerUs, 1 / STORE_BYTES_PER_CYCLE);
        const auto memory = [&](const Work& work) {
            return std::max({(work.loaded + work.stored) * perByte, work.loaded / LOAD_BYTES_PER_CYCLE,
                             work.bursts * LOAD_BURST, work.raggedBursts * outlook.raggedBurst});
        };
        const auto compute = [&](const Work& work) {
            return std::max(work.vector + work.transposes * outlook.transposeFactor,
                            work.scalar * outlook.basicBlock / BASIC_BLOCK);
        };
        const double byMemory = memory(all) + all.idle + compute(first);
        const double byCompute = compute(all) + memory(first);
        // When the two are close, each sometimes waits for the other.
        const double cycles = std::max(byMemory, byCompute) + std::min(byMemory, byCompute) / 10;
        score += outlook.weight * (cycles + LAUNCH_US_PER_BLOCK * CYCLES_PER_US * Real(cores));
    }
    return score;
}

}  // namespace upsample

#endif
