// The cycle model's costs, for the A2/A3 vector core. docs/manual/cycle-model.md gives the rules that use it.
// A value changes only toward a cited measurement, in a commit of its own, and never toward a target.
//
// Sources:
//   mskpp   Ascend/mskpp 065b75cc, csrc/prof_data/resource910b.cpp: Huawei's single-core 910B1 statistics
//   A0..D2  timings in asc-devkit 0da921b9, examples/01_simd_cpp_api/05_best_practices; `invoke calibrate` runs them
//   H1..H16 timings of whole operators, whose sources docs/manual/cycle-model.md gives
//   guide   asc-devkit 0da921b9, docs/zh: the programming guide and the API reference
#pragma once

namespace opwright::sim::timing {

enum class Basis {
    Measured,    // read from a published measurement
    Fitted,      // chosen so that the named calibration row comes out
    Documented,  // a property of the hardware that Huawei states
    Unmeasured,  // nobody has published a timing: a pessimistic choice
};

struct Cost {
    double value;  // core cycles, unless the name gives another unit
    Basis basis;
    const char* source;
};

// An instruction of r repeats occupies the vector pipe for fixed + r * perRepeat cycles, before bank conflicts.
struct VectorCost {
    double fixed;
    double perRepeat;
    Basis basis;
    const char* source;
};

namespace cost {
// clang-format off
// Vector pipe
constexpr Cost kVectorStartup      {22,   Basis::Fitted,     "A1 to A6, C1 to C4: 22 + r or 22 + 2r"};
constexpr Cost kVectorIssue        {3,    Basis::Measured,   "mskpp: no instruction takes less"};
constexpr VectorCost kPlain        {0,  1,  Basis::Measured,   "mskpp, C1: arithmetic, Cast, Copy, Duplicate, Brcb"};
constexpr VectorCost kMulAdd       {0,  6,  Basis::Measured,   "mskpp: MulAddDst, FusedMulAdd"};
constexpr VectorCost kSlow         {0,  4,  Basis::Measured,   "mskpp: the slowest of Div, Exp, Ln, Sqrt and Rsqrt"};
constexpr VectorCost kSoftware     {0,  4,  Basis::Unmeasured, "a step of high-level maths, at the slowest basic rate"};
constexpr VectorCost kReduce       {0,  7,  Basis::Measured,   "mskpp: the slowest of the reductions"};
constexpr VectorCost kGather16     {3,  24, Basis::Measured,   "mskpp; the index pattern is not stated"};
constexpr VectorCost kGather32     {3,  12, Basis::Measured,   "mskpp; the index pattern is not stated"};
constexpr VectorCost kGatherb      {10, 3,  Basis::Unmeasured, "the guide's rate; mskpp's few points are nearer 2r"};
constexpr VectorCost kGatherMask   {0,  14, Basis::Unmeasured, "mskpp's vreducev2; the guide's rate would be 2r"};
constexpr VectorCost kTranspose    {0,  4,  Basis::Unmeasured, "twice the guide's rate, for 16 blocks a repeat"};

// UB banks. Blocks that one repeat reads from one group, or writes to one, take a cycle each (C2, C3, D1).
constexpr Cost kBankGroups         {16,    Basis::Documented, "guide: group = address / 32 mod 16"};
constexpr Cost kBankSpanBytes      {65536, Basis::Documented, "guide: bank within its group = address / 65536"};
constexpr Cost kReadWriteConflict  {1.77,  Basis::Fitted,     "C5: a repeat reads and writes one bank, out of step"};

// Copies between GM and UB, for one core. Alone, B bytes take max(latency + B / ramp rate, B / pipe rate).
constexpr Cost kLoadLatencyHot     {235,  Basis::Measured,   "mskpp"};
constexpr Cost kStoreLatencyHot    {145,  Basis::Measured,   "mskpp"};
constexpr Cost kLoadLatencyCold    {428,  Basis::Fitted,     "A1: two 8 KiB loads from HBM take 701"};
constexpr Cost kStoreLatencyCold   {204,  Basis::Fitted,     "A1: one 8 KiB store takes 295"};
constexpr Cost kRampBytesPerCycle  {90,   Basis::Measured,   "mskpp, 1 to 16 KiB"};
constexpr Cost kLoadBytesPerCycle  {45,   Basis::Measured,   "mskpp, 32 KiB and more"};
constexpr Cost kStoreBytesPerCycle {64,   Basis::Measured,   "mskpp, 32 KiB and more"};
constexpr Cost kLoadIssue          {20.6, Basis::Fitted,     "B1: the least that one load occupies its pipe"};
constexpr Cost kLoadBurst          {8.3,  Basis::Fitted,     "B2: the least for each burst of a load"};
constexpr Cost kStoreIssue         {20.6, Basis::Unmeasured, "taken from loads"};
constexpr Cost kStoreBurst         {8.3,  Basis::Unmeasured, "taken from loads"};
constexpr Cost kRequestBytes       {128,  Basis::Documented, "guide: a shorter burst is rounded up to this"};
constexpr Cost kLineBytes          {512,  Basis::Documented, "guide, B4: a longer burst pays for each line touched"};

// Bandwidth that all cores share, where reads and writes take turns
constexpr Cost kHbmBytesPerUs      {1.49e6, Basis::Fitted,   "B3; only reads were measured"};
constexpr Cost kHbm910B4BytesPerUs {0.63e6, Basis::Fitted,   "H14, on a 910B4; the 910B4-1 is taken to be as slow"};
constexpr Cost kL2BytesPerUs       {6.0e6,  Basis::Measured, "the data_copy sample's L2 hits; only reads"};
constexpr Cost kL2StoreBytesPerUs  {3.4e6,  Basis::Fitted,   "H11, after its launch; its author saw 2.5 to 3.4"};

// Scalar pipe
constexpr Cost kBasicBlock         {3,    Basis::Fitted,     "A0: 34 a pass, with three accesses"};
constexpr Cost kScalarIssue        {2,    Basis::Fitted,     "A1: 26 a tile for 12 instructions and events"};
constexpr Cost kUbAccess           {2,    Basis::Fitted,     "A0, H16: one GetValue or SetValue"};
constexpr Cost kUbReadWait         {24,   Basis::Fitted,     "A0, H16: once for reads that follow each other"};
constexpr Cost kGmAccess           {10,   Basis::Unmeasured, "the mean of A0's accesses to UB; also 8 bytes of tiling"};
constexpr Cost kScalarLineBytes    {64,   Basis::Documented, "guide; a new line of GM costs a load's latency"};

// Launch
constexpr Cost kLaunchUs           {1,    Basis::Measured,   "a third party saw 1.8 us for 16 near-empty blocks"};
constexpr Cost kLaunchUsPerBlock   {0.05, Basis::Measured,   "H12: 32 blocks take 1.6 us longer than one"};
constexpr Cost kKernelStartUs      {0.4,  Basis::Fitted,     "H12, hot; H8 to H10 take 2 us more. Not in the floor"};

// What is left if the weakest costs are wrong. These are defined against release 080490f, and do not follow the default.
constexpr Cost kHarshBasicBlock    {9,    Basis::Unmeasured, "three times that release's, as is all scalar work"};
constexpr Cost kHarshRaggedBurst   {200,  Basis::Fitted,     "H1: a store's burst that is not whole blocks of GM"};
constexpr Cost kHarshTransposes    {2,    Basis::Unmeasured, "a factor on their repeats and their conflicts"};
// clang-format on
}  // namespace cost

// The costs in which the default and the harsh table differ.
struct CostSet {
    double basicBlock;
    double issue;
    double ubAccess;
    double ubReadWait;
    double gmAccess;
    double gmMiss;       // in latencies of a load
    double raggedBurst;  // the least for a burst of a store that does not start and end on 32-byte blocks of GM
    double transposes;   // a factor on their repeats and their conflicts
};

constexpr CostSet kDefaultCosts{cost::kBasicBlock.value,
                                cost::kScalarIssue.value,
                                cost::kUbAccess.value,
                                cost::kUbReadWait.value,
                                cost::kGmAccess.value,
                                1,
                                0,
                                1};

constexpr CostSet kHarshCosts{cost::kHarshBasicBlock.value, 3 * 2, 3 * 10, 0, 3 * 10, 3, cost::kHarshRaggedBurst.value,
                              cost::kHarshTransposes.value};
static_assert(kHarshCosts.ubAccess >= kDefaultCosts.ubAccess + kDefaultCosts.ubReadWait);
static_assert(cost::kTranspose.perRepeat == 4, "the harsh table doubles this figure, so restate its factor");

}  // namespace opwright::sim::timing
