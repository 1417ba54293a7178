// Where the normals of paths come from.
//
// A supply of normals makes a `reader` for a column and its first run. The whole block calls that
// reader's `next` for each run in turn.
#pragma once

#include "path_tile.hpp"
#include "sobol_columns.hpp"

namespace crossrand::gpu::tiled_paths {

template <class Real>
struct from_output {
    static constexpr bool draws = false;

    struct reader {
        template <class Table>
        __device__ __forceinline__ run_of<Real> next(const path_job<Real>& job,
                                                     const column_place& at, uint64 run,
                                                     const tile<Real>& /*room*/,
                                                     const Table& /*table*/) const {
            const uint64 first = run * run_of<Real>::paths;
            return run_of<Real>::made([&](int i) {
                return first + i < job.paths
                           ? job.output[(first + i) * job.motion.length + at.index]
                           : 0;
            });
        }
    };
    __device__ reader reader_of(const column_place& /*at*/, uint64 /*run*/) const { return {}; }
};

template <class Real>
struct from_sobol {
    static constexpr bool draws = true;
    sobol_tables<uint32> tables;
    /// A multiple of a run's paths.
    uint32 first_point;

    struct reader {
        static constexpr int near = 8;
        const uint32* directions;
        array<uint32, near> near_directions;
        owen_scramble<uint32> nested;
        bool is_nested;
        uint32 point;
        uint32 coordinate;

        template <class Table>
        __device__ __forceinline__ run_of<Real> next(const path_job<Real>& /*job*/,
                                                     const column_place& /*at*/, uint64 /*run*/,
                                                     const tile<Real>& /*room*/,
                                                     const Table& table) {
            constexpr int paths = run_of<Real>::paths;
            array<uint32, paths> words;
            CROSSRAND_UNROLL
            for (int i = 0; i < paths; ++i)
                words[i] = coordinate ^ sobol_coordinate<3>(near_directions.elements, i);
            const int bit = sobol_direction_to(point += paths);
            uint32 direction = bit < near ? 0 : directions[bit];
            CROSSRAND_UNROLL
            for (int i = 0; i < near; ++i) {
                if (1 << i >= paths && i == bit) direction = near_directions[i];
            }
            coordinate = words[paths - 1] ^ direction;
            if (is_nested) {
                CROSSRAND_UNROLL
                for (int i = 0; i < paths; ++i) words[i] = nested.from_reversed(words[i]);
            }
            return run_of<Real>::made([&](int i) {
                const uint32 both[] = {0, words[i]};
                return gaussian_from<Real>(both + 2 - words_in_real<Real>, true, table.table);
            });
        }
    };

    __device__ __forceinline__ reader reader_of(const column_place& at, uint64 run) const {
        const uint32 point = first_point + math::low_word(run) * run_of<Real>::paths;
        const uint32* const directions = tables.directions_of(at.index);
        return {directions,
                leading_bytes<array<uint32, reader::near>>(
                    chunk<32>(*reinterpret_cast<const chunk<32>*>(directions))),
                tables.nested_of(at.index),
                tables.kind == scramble::owen,
                point,
                first_coordinate(tables, at.index, point)};
    }
};

/// A block of Philox holds neighbouring normals of one path, so they reach their columns through
/// the tile. Only the counter's lowest word changes within a call.
template <class Real>
struct from_philox {
    static constexpr bool draws = true;
    philox_place philox;

    template <class Table>
    __device__ __forceinline__ run_of<Real> next(const path_job<Real>& job, const column_place& at,
                                                 uint64 run, const tile<Real>& room,
                                                 const Table& table) const {
        const uint32 length = job.motion.length;
        chunk<16>* const own = room.planes + at.group * length * column_chunks;
        array<array<uint32, 4>, column_chunks> words;
        CROSSRAND_UNROLL
        for (int i = 0; i < column_chunks; ++i) {
            words[i] = philox.counter.words();
            words[i][0] += (math::low_word(run) * column_chunks + i) * length + at.index;
        }
        philox.encipher(words, philox.has_ten_rounds());
        __syncthreads();
        CROSSRAND_UNROLL
        for (int i = 0; i < column_chunks; ++i) {
            const auto made =
                make_chunk<word_format, 4 / words_in_real<Real>>(table, words[i].elements);
            if (at.group < job.groups) own[i * length + at.index] = made;
        }
        __syncthreads();
        const auto* const reals =
            reinterpret_cast<const Real*>(at.group < job.groups ? own : room.planes);
        return run_of<Real>::made([&](int i) { return reals[i * length + at.index]; });
    }

    __device__ const from_philox& reader_of(const column_place& /*at*/, uint64 /*run*/) const {
        return *this;
    }
};

}  // namespace crossrand::gpu::tiled_paths
