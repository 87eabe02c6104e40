// Generated from op.yaml by `invoke gen`. Do not edit.
// clang-format off
// The modelled costs of an Ascend910B1's vector core, in cycles unless the name gives another unit.
#ifndef OP_HOST_CYCLE_COSTS_H
#define OP_HOST_CYCLE_COSTS_H

namespace cycle_costs {
constexpr double CYCLES_PER_US = 1850;
constexpr double VECTOR_STARTUP = 22;  // fitted
constexpr double VECTOR_ISSUE = 3;  // measured
constexpr double PLAIN_FIXED = 0;  // measured
constexpr double PLAIN_REPEAT = 1;  // measured
constexpr double MUL_ADD_FIXED = 0;  // measured
constexpr double MUL_ADD_REPEAT = 6;  // measured
constexpr double SLOW_FIXED = 0;  // measured
constexpr double SLOW_REPEAT = 4;  // measured
constexpr double SOFTWARE_FIXED = 0;  // unmeasured
constexpr double SOFTWARE_REPEAT = 4;  // unmeasured
constexpr double REDUCE_FIXED = 0;  // measured
constexpr double REDUCE_REPEAT = 7;  // measured
constexpr double GATHER16_FIXED = 3;  // measured
constexpr double GATHER16_REPEAT = 24;  // measured
constexpr double GATHER32_FIXED = 3;  // measured
constexpr double GATHER32_REPEAT = 12;  // measured
constexpr double GATHERB_FIXED = 10;  // unmeasured
constexpr double GATHERB_REPEAT = 3;  // unmeasured
constexpr double GATHER_MASK_FIXED = 0;  // unmeasured
constexpr double GATHER_MASK_REPEAT = 14;  // unmeasured
constexpr double TRANSPOSE_FIXED = 0;  // unmeasured
constexpr double TRANSPOSE_REPEAT = 4;  // unmeasured
constexpr double BANK_GROUPS = 16;  // documented
constexpr double BANK_SPAN_BYTES = 65536;  // documented
constexpr double READ_WRITE_CONFLICT = 1.77;  // fitted
constexpr double LOAD_LATENCY_HOT = 235;  // measured
constexpr double STORE_LATENCY_HOT = 145;  // measured
constexpr double LOAD_LATENCY_COLD = 428;  // fitted
constexpr double STORE_LATENCY_COLD = 204;  // fitted
constexpr double RAMP_BYTES_PER_CYCLE = 90;  // measured
constexpr double LOAD_BYTES_PER_CYCLE = 45;  // measured
constexpr double STORE_BYTES_PER_CYCLE = 64;  // measured
constexpr double LOAD_ISSUE = 20.6;  // fitted
constexpr double LOAD_BURST = 8.3;  // fitted
constexpr double STORE_ISSUE = 20.6;  // unmeasured
constexpr double STORE_BURST = 8.3;  // unmeasured
constexpr double REQUEST_BYTES = 128;  // documented
constexpr double LINE_BYTES = 512;  // documented
constexpr double HBM_BYTES_PER_US = 1.49e6;  // fitted
constexpr double HBM910B4_BYTES_PER_US = 0.63e6;  // fitted
constexpr double L2_BYTES_PER_US = 6.0e6;  // measured
constexpr double L2_STORE_BYTES_PER_US = 3.4e6;  // fitted
constexpr double BASIC_BLOCK = 3;  // fitted
constexpr double SCALAR_ISSUE = 2;  // fitted
constexpr double UB_ACCESS = 2;  // fitted
constexpr double UB_READ_WAIT = 24;  // fitted
constexpr double GM_ACCESS = 10;  // unmeasured
constexpr double SCALAR_LINE_BYTES = 64;  // documented
constexpr double LAUNCH_US = 1;  // measured
constexpr double LAUNCH_US_PER_BLOCK = 0.05;  // measured
constexpr double KERNEL_START_US = 0.4;  // fitted
constexpr double HARSH_BASIC_BLOCK = 9;  // unmeasured
constexpr double HARSH_RAGGED_BURST = 200;  // fitted
constexpr double HARSH_TRANSPOSES = 2;  // unmeasured
}  // namespace cycle_costs

#endif
