// How a block holds Brownian paths. A thread takes one *column*: the same normal of a run of paths,
// and later the same place of their output. A block's columns meet in a tile.
#pragma once

#include "../backend/path_batch.hpp"
#include "planning.hpp"
#include "shared_table.hpp"

namespace crossrand::gpu::tiled_paths {

inline constexpr uint32 threads = 256;
/// A column is this many chunks of 16 bytes.
inline constexpr int column_chunks = 2;

/// A value of each path of a run, as a lane of math/lane.hpp.
template <class Real>
struct run_of {
    using element_type = Real;
    template <class T>
    using like = run_of<T>;
    static constexpr int paths = column_chunks * 16 / sizeof(Real);
    array<Real, paths> values;

    run_of() = default;
    __device__ __forceinline__ run_of(Real all) : run_of(made([all](int) { return all; })) {}

    template <class Make>
    __device__ __forceinline__ static run_of made(Make make) {
        run_of run;
        CROSSRAND_UNROLL
        for (int i = 0; i < paths; ++i) run.values[i] = make(i);
        return run;
    }
    __device__ __forceinline__ static run_of fma(const run_of& a, const run_of& b,
                                                 const run_of& c) {
        return made([&](int i) { return math::fma(a.values[i], b.values[i], c.values[i]); });
    }
    __device__ __forceinline__ run_of operator*(const run_of& other) const {
        return made([&](int i) { return values[i] * other.values[i]; });
    }
    __device__ __forceinline__ run_of operator-(const run_of& other) const {
        return made([&](int i) { return values[i] - other.values[i]; });
    }
};

/// A plane for each chunk of a column.
template <class Real>
struct tile {
    using chunks = array<chunk<16>, column_chunks>;
    chunk<16>* planes;
    uint32 pitch;

    /// A level's columns lie a power of two apart, and this spreads any eight over all the banks.
    __device__ __forceinline__ static uint32 place_of(uint32 column) {
        return column ^ ((column >> 3 ^ column >> 6) & 7);
    }
    __device__ __forceinline__ run_of<Real> read(uint32 column) const {
        chunks all;
        CROSSRAND_UNROLL
        for (int i = 0; i < column_chunks; ++i) all[i] = planes[place_of(column) + i * pitch];
        return leading_bytes<run_of<Real>>(all);
    }
    __device__ __forceinline__ void write(uint32 column, const run_of<Real>& run) const {
        const auto all = leading_bytes<chunks>(run);
        CROSSRAND_UNROLL
        for (int i = 0; i < column_chunks; ++i) planes[place_of(column) + i * pitch] = all[i];
    }
};

/// Short paths share a block in `groups`, each of which takes `rounds` runs in turn.
template <class Real>
struct path_job {
    brownian<Real> motion;
    Real* output;
    uint64 paths;
    /// The paths of the first run that lie before the output.
    uint32 lead;
    uint32 groups;
    uint32 rounds;
    /// A tile for each piece of work, where shared memory is too small.
    chunk<16>* tiles;
    uint32 pitch;
};

/// Where a column stands. Its rank is its normal's place among the factor's, and its output's time.
struct column_place {
    uint32 group;
    uint32 index;
    uint32 rank;
    uint32 factor;
    /// The column of this group and factor that has rank 0.
    uint32 first;

    template <class Real>
    __device__ __forceinline__ column_place(const brownian<Real>& motion, uint32 column)
        : group(column / motion.length),
          index(column % motion.length),
          rank(index / motion.factors),
          factor(index % motion.factors),
          first(column - index + factor) {}
};

}  // namespace crossrand::gpu::tiled_paths
