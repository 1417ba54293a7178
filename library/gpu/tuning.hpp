// Launch shapes. None of them changes a value. What a comment says that the neighbours cost was
// measured on an H200, with the benchmark of docs/performance.md.
#pragma once

#include <algorithm>
#include <cmath>
#include <crossrand/engine/philox.hpp>

#include "../backend/source.hpp"

namespace crossrand::gpu::tuning {

/// The shapes that depend on the vendor.
struct vendor_shapes {
    int counter_threads;
    int strands_threads;
    int runs_per_multiprocessor;
    int sample_threads;
    bool has_partial_barriers;
    int table_copies_log2;
    int path_least_blocks;
    bool staggers_bridges;
};

// Timed on an H200. 256 counter threads lose 1% on normals; 256 sample threads lose 6% on integers,
// and 64 lose 13% on gamma.
inline constexpr vendor_shapes nvidia{128, 512, 512, 128, true, 3, 4, true};

// Reasoned for an MI300X, and never timed. It has 304 compute units, each with four SIMDs for waves
// of 64 and with 64 KiB of shared memory.
//  - 256 threads give each SIMD one wave.
//  - 131072 strands, two to a thread, need blocks of 128 to reach every unit.
//  - A block of runs takes 17 KiB for 64 threads, so a unit holds three.
//  - A barrier stops the whole block, so mt19937 gets no helpers.
//  - With four copies of gaussian's table, so do two of its blocks.
//  - A staggered bridge does not fit, and a bound on a path's registers would spill them.
inline constexpr vendor_shapes amd{256, 128, 192, 256, false, 2, 1, false};

// Naming the other vendor lets one card check the bits of both rows.
#if defined(CROSSRAND_SHAPES_OF)
inline constexpr vendor_shapes vendor = CROSSRAND_SHAPES_OF;
#elif defined(__HIP__)
inline constexpr vendor_shapes vendor = amd;
#else
inline constexpr vendor_shapes vendor = nvidia;
#endif

constexpr bool is_bound_by_stores(const any_fused& distribution) {
    return distribution.index() < CROSSRAND_NORMAL_HALF - CROSSRAND_BITS_8;
}

/// The same for a type, which may also be that of the one-word samplers.
template <class Distribution>
constexpr bool is_light_fill() {
    if constexpr (std::is_default_constructible_v<Distribution>)
        return is_bound_by_stores(Distribution());
    return false;
}

inline constexpr int counter_threads = vendor.counter_threads;
// An unroll of 2 loses 5% on normals.
template <class Engine>
inline constexpr int counter_unroll = is_philox<Engine> ? 4 : 1;

/// Stores are fastest from short-lived blocks, and arithmetic from long-lived ones: 8 rows lose 2%
/// on bits, and 4 lose 7% on normals. A small fill gets fewer, to keep every multiprocessor busy.
template <class Engine>
uint32 counter_rows(const any_fused& distribution, uint64 rows_per_multiprocessor) {
    const bool is_light = is_philox<Engine> && is_bound_by_stores(distribution);
    // Uniform halves lie between the two: 16 rows or 32 lose 1 to 2%.
    const uint64 most_passes = std::holds_alternative<uniform<float16>>(distribution) ? 6
                               : is_light                                             ? 1
                                                                                      : 8;
    return 4 * std::clamp<uint64>(rows_per_multiprocessor / 128, 1, most_passes);
}

// For gaussian, whose block first copies a table to shared memory. With seven rounds, 64 rows
// lose 3%, and four copies in blocks of 256 lose 15%; with ten rounds, 16 rows lose 2%.
inline constexpr int table_copies_log2 = vendor.table_copies_log2;
inline constexpr int tabled_threads = 512;
inline uint32 tabled_rows(uint64 rows_per_multiprocessor) {
    return 4 * std::clamp<uint64>(rows_per_multiprocessor / 32, 1, 8);
}

/// A keyed block may first fold a step into its key, which costs as much as a row.
inline uint32 keyed_rows(uint64 rows_per_multiprocessor) {
    return 4 * std::clamp<uint64>(rows_per_multiprocessor / 128, 1, 4);
}

// 4-byte chunks lose 18% on bits; 16-byte ones leave too few warps, and lose 13% on Poisson.
// 81920 strands make too few large blocks to share out evenly, which loses 18%.
template <class Layout>
inline constexpr int strands_threads = Layout::members == 81920 ? 64 : vendor.strands_threads;
inline constexpr int strands_chunk_bytes = 8;
inline constexpr uint32 strands_in_flight = 131072;
// In rows. A segment pays for a jump.
inline constexpr uint64 shortest_strands_segment = 64;

// A run of mt19937 makes 7 words a nanosecond, and its jump takes the whole GPU 0.4 microseconds.
// One run nearly fills a multiprocessor, so a second is not worth its jump.
inline constexpr uint64 twister_single_run = 1 << 17;
inline constexpr uint32 most_twister_runs = 256;
inline constexpr uint32 most_twister_parts = 1320;

/// Each length needs a table of its own, so it is rounded up to three binary digits.
inline uint64 twister_run_words(uint64 words, uint32 most_runs) {
    constexpr double words_worth_a_jump = 2800;
    const uint64 least =
        std::max(divide_up(words, most_runs),
                 static_cast<uint64>(std::sqrt(words_worth_a_jump * static_cast<double>(words))));
    const uint64 unit = 1ULL << (61 - __builtin_clzll(least));
    return divide_up(least, unit) * unit;
}

/// A few jumps are each cut into more parts, to keep the GPU busy. The number divides 80.
inline uint32 twister_parts(uint64 jumps) {
    return jumps <= 40 ? 20 : jumps <= most_twister_parts / 10 ? 10 : 5;
}

/// The threads that only turn words into values. 256 lose 5% on bits, and 128 lose 20% on normals.
/// Even the conversion of a uniform is more than 128 can keep up with.
template <class Distribution, class Value = typename Distribution::result_type>
inline constexpr int twister_helpers =
    !vendor.has_partial_barriers                                  ? 0
    : is_light_fill<Distribution>() && is_unsigned_integer<Value> ? 128
                                                                  : 256;

// Tiles twice as long gain 2% where stores are the bound, and elsewhere crowd out the cache.
template <class Distribution>
inline constexpr int lagged_strides = is_light_fill<Distribution>() ? 2 : 1;

/// A block's jump costs by the hexadecimal digit. Where stores are the bound, 10 blocks a
/// multiprocessor lose 9%, and runs that are not rounded 1%; 6 blocks lose 8% on normals.
template <class Distribution>
uint64 lagged_run_tiles(uint64 tiles_per_multiprocessor) {
    constexpr bool is_light = is_light_fill<Distribution>();
    const uint64 tiles = divide_up(tiles_per_multiprocessor, is_light ? 7 : 8);
    return is_light && tiles > 64 ? divide_up(tiles, 8) * 8 : tiles;
}

inline constexpr int braid_threads = 128;
// 2048 segments lose 2 to 5% on normals; 512 gain 3% on bits, and lose half on normals.
inline constexpr uint32 braid_most_segments = 4096;
/// A jump takes this many steps, so a segment that starts sooner steps there.
inline constexpr uint64 braid_jump_rows = 256;
/// Segments that are shorter than their jumps are few enough to have a scheduler each.
inline int braid_segment_log2(uint64 rows) {
    int rows_log2 = 2;
    while ((rows - 1) >> rows_log2 >= (rows_log2 < 9 ? 512 : braid_most_segments)) ++rows_log2;
    return rows_log2;
}

// Pieces of 8 chunks, which are single cache lines, lose 18% on bits.
inline constexpr int runs_threads = 64;
inline constexpr int runs_chunks = 16;
inline constexpr int runs_per_multiprocessor = vendor.runs_per_multiprocessor;

inline constexpr int leapfrog_threads = 256;
inline constexpr uint32 leapfrog_most_blocks = 1024;

inline constexpr int sample_threads = vendor.sample_threads;
inline constexpr int reorder_rows = 16;
/// The rows bound a block's retry queue.
template <class Sampler>
inline constexpr int most_sample_rows = Sampler::rejects ? 16 : 32;
/// The rarer distributions get one plain loop each, which keeps the library small.
template <class Sampler>
inline constexpr bool is_rare_sampler = Sampler::family >= CROSSRAND_GUMBEL;
/// Whether a sampler is cheap enough to gain from unrolling.
template <class Sampler>
inline constexpr bool is_light_sampler = (Sampler::words == 1 && !is_rare_sampler<Sampler>) ||
                                         (Sampler::family < CROSSRAND_BERNOULLI &&
                                          (Sampler::is_alike || !Sampler::takes_random_bits));
/// Whether it is too long to be worth compiling again for Philox alone, which gains 10% on gamma.
template <class Sampler>
inline constexpr bool is_long_sampler = is_rare_sampler<Sampler> ||
                                        (Sampler::rejects && !is_light_sampler<Sampler> &&
                                         Sampler::family !=
                                             uint32{CROSSRAND_GAMMA} + CROSSRAND_FLOAT);
/// How many chunks a thread loads or draws before it uses any.
template <class Sampler>
inline constexpr int sample_batch = is_light_sampler<Sampler> ? 4 : 1;

/// As for `counter_rows`. A piece of staged words is small, and so gets few.
template <class Sampler>
uint32 sample_rows(uint64 rows_per_multiprocessor) {
    return 4 * std::clamp<uint64>(rows_per_multiprocessor / 128, Sampler::rejects ? 2 : 1,
                                  most_sample_rows<Sampler> / 4);
}

inline constexpr int sobol_threads = 256;
inline constexpr int sobol_unroll = 4;
inline constexpr int sobol_most_rows = 64;
static_assert(2 * (sobol_most_rows + 1) <= sobol_threads);

// The blocks that must fit on a multiprocessor, or 0 for the compiler's choice. That is 5 for float
// normals, and loses 5% to the registers that 4 allow; 3 lose 7%.
template <class Word, class Distribution>
inline constexpr int sobol_least_blocks = 0;
#if !defined(__HIP__)  // On AMD the bound would spill registers to scratch memory.
template <>
inline constexpr int sobol_least_blocks<uint32, normal<float>> = 4;
template <>
inline constexpr int sobol_least_blocks<uint32, lognormal<float>> = 4;
#endif

/// As for `counter_rows`: 32 rows lose 2% on bits and 1% on normals.
inline uint32 sobol_rows(const any_fused& distribution, uint64 rows_per_multiprocessor) {
    const bool is_light =
        is_bound_by_stores(distribution) || std::holds_alternative<bits<uint64>>(distribution);
    const bool has_long_set_up = std::holds_alternative<bits<uint8>>(distribution);
    const uint64 most_passes = is_light && !has_long_set_up ? 4 : sobol_most_rows / sobol_unroll;
    return sobol_unroll * std::clamp<uint64>(rows_per_multiprocessor / 32, 1, most_passes);
}

/// A column's thread first reads all the direction vectors of its dimension.
inline uint32 sobol_column_rows(uint64 rows_per_multiprocessor) {
    return std::clamp<uint64>(rows_per_multiprocessor / 32, 8, 256);
}

/// So does a path's, and its block copies a table.
inline uint32 path_rounds(uint64 tiles_per_multiprocessor) {
    return std::clamp<uint64>(tiles_per_multiprocessor / 16, 1, 32);
}

/// A staggered bridge also fills and drains its ring, so it has one wave of blocks: four lose 4%.
inline uint32 staggered_rounds(uint64 tiles, uint32 multiprocessors) {
    return divide_up(tiles, uint64{2} * multiprocessors);
}

}  // namespace crossrand::gpu::tuning
