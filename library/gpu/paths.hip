// Brownian paths, whose bridges are built level by level in a tile.
//
// Sobol's and Philox's normals are drawn here if a path fits a block. Others wait in the output.
#include "path_normals.hpp"

namespace crossrand::gpu {
namespace {
using namespace tiled_paths;

/// What fits in shared memory, where there is no table of quantiles.
constexpr uint32 most_shared_columns = 1024;

template <class Real>
__device__ __forceinline__ void place_on_bridge(const brownian<Real>& motion,
                                                const tile<Real>& room, const column_place& at,
                                                const bridge_step<Real>& step,
                                                const run_of<Real>& normals) {
    const auto column_at = [&](uint32 time) { return at.first + time * motion.factors; };
    room.write(column_at(step.time), step.level == 0
                                         ? step.alone(normals)
                                         : step.between(normals, room.read(column_at(step.left)),
                                                        room.read(column_at(step.right))));
}

/// Leaves a column in the tile: its point of the bridge, or else its normal. Called by the whole
/// block, whose columns have the levels from `first_level` to `last_level`.
template <class Real>
__device__ __forceinline__ void place_column(const brownian<Real>& motion, const tile<Real>& room,
                                             const column_place& at, bool is_wanted,
                                             const bridge_step<Real>& step, uint32 first_level,
                                             uint32 last_level, const run_of<Real>& normals) {
    if (motion.construction != path_construction::bridge) {
        if (is_wanted) room.write(at.first + at.rank * motion.factors, normals);
        return __syncthreads();
    }
    CROSSRAND_NO_UNROLL
    for (uint32 level = first_level; level <= last_level; ++level) {
        if (is_wanted && level == step.level) place_on_bridge(motion, room, at, step, normals);
        __syncthreads();
    }
}

/// The sums of steps have one order, so a thread takes one path of one factor through them all.
template <class Real>
__device__ __forceinline__ void add_up_steps(const path_job<Real>& job, const tile<Real>& room) {
    const brownian<Real>& motion = job.motion;
    constexpr uint32 paths = run_of<Real>::paths, in_chunk = 16 / sizeof(Real), ahead = 8;
    for (uint32 own = threadIdx.x; own < job.groups * motion.factors * paths; own += threads) {
        const uint32 path = own % paths, chain = own / paths;
        const uint32 first = chain / motion.factors * motion.length + chain % motion.factors;
        Real* const plane =
            reinterpret_cast<Real*>(room.planes + path / in_chunk * room.pitch) + path % in_chunk;
        const auto at = [&](uint32 time) -> Real& {
            return plane[room.place_of(first + time * motion.factors) * in_chunk];
        };
        Real sum = 0;
        for (uint32 time = 0; time < motion.times; time += ahead) {
            array<Real, ahead> sums;
            CROSSRAND_UNROLL
            for (uint32 i = 0; i < ahead; ++i) {
                const uint32 own_time = math::min(time + i, motion.times - 1);
                sum = sums[i] =
                    motion.stepped(own_time, at(own_time), motion.are_increments ? 0 : sum);
            }
            CROSSRAND_UNROLL
            for (uint32 i = 0; i < ahead; ++i) {
                if (time + i < motion.times) at(time + i) = sums[i];
            }
        }
    }
    __syncthreads();
}

template <class Real>
__device__ __forceinline__ void store_column(const path_job<Real>& job, const tile<Real>& room,
                                             const column_place& at, uint64 run) {
    using lane = run_of<Real>;
    const brownian<Real>& motion = job.motion;
    const auto independent = [&](uint32 factor) {
        const auto read = [&](uint32 time) {
            return room.read(at.first - at.factor + factor + time * motion.factors);
        };
        if (motion.construction == path_construction::pca) {
            lane sum(0);
            for (uint32 rank = 0; rank < motion.times; ++rank)
                sum = motion.with_component(rank, at.rank, read(rank), sum);
            return sum;
        }
        if (motion.takes_differences() && at.rank != 0) return read(at.rank) - read(at.rank - 1);
        return read(at.rank);
    };
    const lane made = motion.factors == 1
                          ? independent(0)
                          : motion.template correlated<lane>(at.factor, independent);

    // Before the output, it has wrapped round.
    const uint64 first = run * lane::paths - job.lead;
    Real* target = job.output + (first * motion.length + at.index);
    if (first < job.paths && job.paths - first >= lane::paths) {
        CROSSRAND_UNROLL
        for (int i = 0; i < lane::paths; ++i, target += motion.length) *target = made.values[i];
    } else {
        CROSSRAND_UNROLL
        for (int i = 0; i < lane::paths; ++i, target += motion.length) {
            if (first + i < job.paths) *target = made.values[i];
        }
    }
}

template <class Real>
__device__ __forceinline__ bridge_step<Real> step_of(const brownian<Real>& motion, uint32 index) {
    if (motion.construction != path_construction::bridge) return {};
    return motion.bridge_steps()[math::min(index, motion.length - 1) / motion.factors];
}

/// For paths that fit a block, so that a thread keeps its column from one run to the next.
template <class Real, class Supply>
__global__ __launch_bounds__(threads, tuning::vendor.path_least_blocks) void short_paths_kernel(
    uint64 blocks, path_job<Real> job, Supply supply) {
    __shared__ chunk<16> planes[column_chunks * threads];
    const tile<Real> room{planes, threads};
    const auto table =
        shared_by_block<threads>(conditional<Supply::draws, gaussian<Real>, normal<Real>>());
    const column_place at(job.motion, threadIdx.x);
    const bool is_wanted = at.group < job.groups;
    const bridge_step<Real> step = step_of(job.motion, at.index);
    const uint32 last_level = step_of(job.motion, threads).level;
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        uint64 run = (block * job.groups + at.group) * job.rounds;
        auto reader = supply.reader_of(at, run);
        CROSSRAND_NO_UNROLL
        for (uint32 round = 0; round < job.rounds; ++round, ++run) {
            const run_of<Real> normals = reader.next(job, at, is_wanted ? run : 0, room, table);
            __syncthreads();
            place_column(job.motion, room, at, is_wanted, step, 0, last_level, normals);
            if (job.motion.construction == path_construction::steps) add_up_steps(job, room);
            if (is_wanted) store_column(job, room, at, run);
        }
    }
}

/// A tile for each level of the longest short bridge, and one that is being stored.
constexpr uint32 ring_tiles = 10;
constexpr uint32 ring_bytes = ring_tiles * column_chunks * threads * sizeof(chunk<16>);
/// Two blocks, each with its ring, its table of quantiles and the runtime's kilobyte.
constexpr uint32 staggered_bytes = 2 * (ring_bytes + 33 * 1024);

/// Sobol's short bridges, with one barrier for a run, not one for each level. Level l works l runs
/// behind level 0, in a ring of tiles, so no thread waits for its turn.
template <class Real>
__global__ __launch_bounds__(threads, 2) void staggered_bridge_kernel(uint64 blocks,
                                                                      path_job<Real> job,
                                                                      from_sobol<Real> supply) {
    extern __shared__ chunk<16> ring[];
    // The host has seen to this, and the compiler now drops the other constructions.
    job.motion.construction = path_construction::bridge;
    const auto table = shared_by_block<threads>(gaussian<Real>());
    const column_place at(job.motion, threadIdx.x);
    const bridge_step<Real> step = step_of(job.motion, at.index);
    const uint32 last_level = step_of(job.motion, threads).level;
    const uint32 rounds = at.group < job.groups ? job.rounds : 0;
    const auto tile_of = [](uint32 round) {
        return tile<Real>{ring + round % ring_tiles * column_chunks * threads, threads};
    };
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const uint64 first_run = (block * job.groups + at.group) * job.rounds;
        auto reader = supply.reader_of(at, first_run);
        __syncthreads();
        CROSSRAND_NO_UNROLL
        for (uint32 tick = 0; tick < job.rounds + last_level; ++tick) {
            // Until a level's first run, its round has wrapped.
            if (const uint32 round = tick - step.level; round < rounds) {
                const tile<Real> room = tile_of(round);
                place_on_bridge(job.motion, room, at, step,
                                reader.next(job, at, first_run + round, room, table));
            }
            __syncthreads();
            if (const uint32 round = tick - last_level; round < rounds)
                store_column(job, tile_of(round), at, first_run + round);
        }
    }
}

template <class Real, bool IsShared>
__global__ __launch_bounds__(threads) void long_paths_kernel(uint64 blocks, path_job<Real> job) {
    __shared__ chunk<16> planes[IsShared ? column_chunks * most_shared_columns : 1];
    const brownian<Real>& motion = job.motion;
    for (uint64 block = blockIdx.x; block < blocks; block += gridDim.x) {
        const tile<Real> room{IsShared ? planes : job.tiles + block * column_chunks * job.pitch,
                              IsShared ? most_shared_columns : job.pitch};
        for (uint64 run = block; run * run_of<Real>::paths < job.paths; run += blocks) {
            __syncthreads();
            for (uint32 first = 0; first < motion.length; first += threads) {
                const column_place at(motion, first + threadIdx.x);
                const auto normals =
                    typename from_output<Real>::reader().next(job, at, run, room, 0);
                place_column(motion, room, at, at.group == 0, step_of(motion, at.index),
                             step_of(motion, first).level,
                             step_of(motion, first + threads - 1).level, normals);
            }
            if (motion.construction == path_construction::steps) add_up_steps(job, room);
            for (uint32 column = threadIdx.x; column < motion.length; column += threads)
                store_column(job, room, column_place(motion, column), run);
        }
    }
}

/// The pieces of work of a call with long paths, each of which may need a tile in staging memory.
struct long_tiles {
    uint32 pitch;
    uint64 count;

    long_tiles(const path_batch& work, uint32 multiprocessors)
        : pitch(divide_up(work.length(), 8) * 8),
          count(
              std::min({divide_up(work.paths, work.type == CROSSRAND_FLOAT ? run_of<float>::paths
                                                                           : run_of<double>::paths),
                        uint64{4} * multiprocessors, divide_up(1 << 20, pitch)})) {}

    uint64 words() const {
        return pitch <= most_shared_columns ? 0 : count * pitch * column_chunks * 4;
    }
};

}  // namespace

template <class Motion, class Real, class Supply>
void device_source::launch_short_paths(const Motion& motion, Real* output, uint64 paths,
                                       uint32 lead, const Supply& supply, const execution& how) {
    const uint32 groups = threads / motion.length;
    const uint64 tiles = divide_up(divide_up(lead + paths, run_of<Real>::paths), groups);
    const auto launch_with = [&](auto kernel, block_shape block, uint32 rounds) {
        launch(kernel, divide_up(tiles, rounds), block, how,
               path_job<Real>{motion, output, paths, lead, groups, rounds, nullptr, 0}, supply);
    };
    if constexpr (tuning::vendor.staggers_bridges && std::is_same_v<Supply, from_sobol<Real>>) {
        if (motion.construction == path_construction::bridge &&
            multiprocessor_shared_bytes() >= staggered_bytes) {
            return launch_with(staggered_bridge_kernel<Real>, {threads, ring_bytes},
                               tuning::staggered_rounds(tiles, multiprocessors()));
        }
    }
    launch_with(short_paths_kernel<Real, Supply>, threads,
                tuning::path_rounds(tiles / multiprocessors()));
}

bool device_source::draw_whole_paths(const path_batch& work, const execution& how) {
    if (work.length() > threads || position().used != 0) return false;
    return work.with_motion([&](const auto& motion, auto* output) {
        using Real = std::remove_pointer_t<decltype(output)>;
        if (const std::optional<sobol_tables<uint32>> tables = direct_points()) {
            const uint32 point = math::low_word(position().units),
                         lead = point % run_of<Real>::paths;
            launch_short_paths(motion, output, work.paths, lead,
                               from_sobol<Real>{*tables, point - lead}, how);
            return true;
        }
        const std::optional<philox_place> philox = direct_engine();
        const uint64 blocks = divide_up(work.paths * motion.length * sizeof(Real), 16);
        if (!philox || philox->phase != 0 || blocks > ~math::low_word(philox->counter.block))
            return false;
        launch_short_paths(motion, output, work.paths, 0, from_philox<Real>{*philox}, how);
        return true;
    });
}

uint64 device_source::prepare_paths(const path_batch& work, const execution& /*how*/) {
    staging(long_tiles(work, multiprocessors()).words());
    return work.paths;
}

void device_source::build_paths(const path_batch& work, const execution& how) {
    note_use_of_table(how);
    work.with_motion([&](const auto& motion, auto* output) {
        using Real = std::remove_pointer_t<decltype(output)>;
        if (motion.length <= threads)
            return launch_short_paths(motion, output, work.paths, 0, from_output<Real>{}, how);
        const long_tiles tiles(work, multiprocessors());
        launch(tiles.words() == 0 ? long_paths_kernel<Real, true> : long_paths_kernel<Real, false>,
               tiles.count, threads, how,
               path_job<Real>{motion, output, work.paths, 0, 1, 0,
                              reinterpret_cast<chunk<16>*>(staging(0)), tiles.pitch});
    });
}

}  // namespace crossrand::gpu
