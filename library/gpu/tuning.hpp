// Launch shapes. None of them changes a value. They were chosen on an H200 with the benchmark of
// docs/performance.md, and serve as the default for every other card.
#pragma once

#include <algorithm>

#include "../layout/laws.hpp"

namespace crossrand::gpu::tuning {

#ifndef T_CR
#define T_CR 32
#endif
#ifndef T_CU
#define T_CU 4
#endif
#ifndef T_CT
#define T_CT 128
#endif
#ifndef T_CM
#define T_CM 1
#endif
#ifndef T_LT
#define T_LT 512
#endif
#ifndef T_LB
#define T_LB 8
#endif
#ifndef T_LU
#define T_LU 1
#endif
#ifndef T_GB
#define T_GB 8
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
#ifndef T_SU
#define T_SU 4
#endif
#ifndef T_SR
#define T_SR 32
#endif
inline constexpr int counter_threads = T_CT;
inline constexpr int counter_unroll = T_CU;

/// Stores are fastest from short-lived blocks, and arithmetic from long-lived ones.
inline bool is_bound_by_stores(const any_law& law) {
    return law.index() < CROSSRAND_NORMAL_HALF - CROSSRAND_BITS_8;
}

/// Rows for each block, which leave every multiprocessor enough blocks to even out.
inline uint32 counter_rows(const any_law& law, uint64 rows_per_multiprocessor) {
    const uint64 most = is_bound_by_stores(law) && law.index() != 3 ? 4 : T_CR;
    return std::clamp<uint64>(rows_per_multiprocessor / 32, counter_unroll, most) / counter_unroll * counter_unroll;
}

inline constexpr int lanes_threads = T_LT;
inline constexpr int lanes_chunk_bytes = T_LB;

inline constexpr int lagged_blocks_per_multiprocessor = T_GB;

inline constexpr int runs_threads = T_XT;
inline constexpr int runs_chunks = T_XC;
inline constexpr int runs_per_multiprocessor = T_XM;

inline constexpr int sobol_threads = 256;
inline constexpr int sobol_rows = T_SR;

}  // namespace crossrand::gpu::tuning
