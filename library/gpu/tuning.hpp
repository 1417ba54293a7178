// Launch shapes. None of them changes a value. They were chosen on an H200 with the benchmark of
// docs/performance.md, and serve as the default for every other card.
#pragma once

namespace crossrand::gpu::tuning {

#ifndef T_CR
#define T_CR 8
#endif
#ifndef T_CT
#define T_CT 256
#endif
#ifndef T_LT
#define T_LT 128
#endif
#ifndef T_LB
#define T_LB 16
#endif
#ifndef T_LU
#define T_LU 1
#endif
#ifndef T_GB
#define T_GB 12
#endif
#ifndef T_XT
#define T_XT 64
#endif
#ifndef T_XC
#define T_XC 16
#endif
#ifndef T_XM
#define T_XM 512
#endif
#ifndef T_SR
#define T_SR 16
#endif
inline constexpr int counter_threads = T_CT;
inline constexpr int counter_rows = T_CR;

inline constexpr int lanes_threads = T_LT;
inline constexpr int lanes_chunk_bytes = T_LB;

inline constexpr int lagged_blocks_per_multiprocessor = T_GB;

inline constexpr int runs_threads = T_XT;
inline constexpr int runs_chunks = T_XC;
inline constexpr int runs_per_multiprocessor = T_XM;

inline constexpr int sobol_threads = 256;
inline constexpr int sobol_rows = T_SR;

}  // namespace crossrand::gpu::tuning
