// Turns rows of normals into Brownian paths. A vector holds one place of several paths, so a tile
// of them is transposed on its way in and out.
#include "paths.hpp"

#include "../../backend/path_batch.hpp"
#include "../threads.hpp"
#include "coordinates.hpp"
#include "sink.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {
namespace {

/// Two registers of either type.
template <class Real>
using path_lane = math::like<Real, words_in<8 / sizeof(Real)>>;

/// Past this a tile would leave the cache, and take more memory than a few paths do.
constexpr uint32 longest_in_lanes = 1 << 15;

/// Of paths that are worked on at a time. It is enough to share among many threads.
constexpr uint64 most_path_bytes = 1 << 24;

/// Writes element (i, j) of a matrix to (j, i).
template <class Real>
void transpose(const Real* from, size_t from_pitch, Real* to, size_t to_pitch, size_t rows,
               size_t columns) {
    size_t whole_rows = 0, whole_columns = 0;
#ifdef CROSSRAND_VECTORS
    constexpr size_t side = 16 / sizeof(Real);
    constexpr hn::Full128<Real> lanes;
    whole_rows = rows - rows % side;
    whole_columns = columns - columns % side;
    for (size_t i = 0; i < whole_rows; i += side) {
        for (size_t j = 0; j < whole_columns; j += side) {
            array<hn::Vec<hn::Full128<Real>>, side> square;
            CROSSRAND_UNROLL
            for (size_t k = 0; k < side; ++k)
                square[k] = hn::LoadU(lanes, from + (i + k) * from_pitch + j);
            CROSSRAND_UNROLL
            for (size_t round = 1; round < side; round *= 2) {
                const auto before = square;
                CROSSRAND_UNROLL
                for (size_t k = 0; k < side / 2; ++k) {
                    square[2 * k] = hn::InterleaveLower(lanes, before[k], before[k + side / 2]);
                    square[2 * k + 1] = hn::InterleaveUpper(lanes, before[k], before[k + side / 2]);
                }
            }
            CROSSRAND_UNROLL
            for (size_t k = 0; k < side; ++k)
                hn::StoreU(square[k], lanes, to + (j + k) * to_pitch + i);
        }
    }
#endif
    for (size_t i = whole_columns == columns ? whole_rows : 0; i < rows; ++i) {
        for (size_t j = i < whole_rows ? whole_columns : 0; j < columns; ++j)
            to[j * to_pitch + i] = from[i * from_pitch + j];
    }
}

/// Four times at once, so that eight sums are under way.
template <class Real, class Lane>
void add_components(const brownian<Real>& motion, const Lane* normals, Lane* path) {
    constexpr uint32 together = 4;
    for (uint32 factor = 0; factor < motion.factors; ++factor, ++normals, ++path) {
        for (uint32 first = 0; first < motion.times; first += together) {
            array<uint32, together> times;
            array<Lane, together> sums;
            CROSSRAND_UNROLL
            for (uint32 i = 0; i < together; ++i) {
                times[i] = std::min(first + i, motion.times - 1);
                sums[i] = 0;
            }
            for (uint32 rank = 0; rank < motion.times; ++rank) {
                const Lane normal = normals[rank * motion.factors];
                CROSSRAND_UNROLL
                for (uint32 i = 0; i < together; ++i)
                    sums[i] = motion.with_component(rank, times[i], normal, sums[i]);
            }
            CROSSRAND_UNROLL
            for (uint32 i = 0; i < together; ++i) path[times[i] * motion.factors] = sums[i];
        }
    }
}

/// `tile` has the normals, and then room for their paths.
template <class Real, class Lane>
const Real* build_tile(const brownian<Real> motion, Lane* tile) {
    const Lane* normals = tile;
    Lane* const path = tile + motion.length;
    if (motion.construction == path_construction::pca) {
        add_components(motion, normals, path);
    } else {
        motion.lay_out([&] { return *normals++; }, path);
    }
    motion.finish(path);
    return reinterpret_cast<Real*>(path);
}

/// Beside a word of an engine.
template <class Real>
uint64 cost_of(const brownian<Real>& motion) {
    const uint64 terms = motion.construction == path_construction::pca ? motion.times : 0;
    return motion.length * (1 + (motion.factors + terms) / 16);
}

/// The coordinates of aligned runs of `Width` points, a dimension's side by side.
template <size_t Width>
class sobol_runs {
public:
    static uint64 words_for(uint32 dimensions) { return 2 * Width * dimensions + tile_slack; }

    sobol_runs(const sobol_tables<uint32>& tables, uint32 dimensions, uint64 first_run,
               uint32* words)
        : tables_(tables), dimensions_(dimensions), point_(first_run * Width), plain_(words) {
        for (uint32 dimension = 0; dimension < dimensions; ++dimension) {
            const uint32* const directions = tables.directions_of(dimension);
            uint32 coordinate = sobol_coordinate(directions, point_) ^ tables.shift_of(dimension);
            for (uint32 i = 0; i < Width; coordinate ^= directions[sobol_direction_to(++i)])
                *words++ = coordinate;
        }
    }

    const uint32* coordinates() const {
        if (tables_.kind != scramble::owen) return plain_;
        uint32* const nested = plain_ + Width * dimensions_;
        for (size_t dimension = 0; dimension < dimensions_; ++dimension)
            nest(plain_ + Width * dimension, nested + Width * dimension, Width,
                 tables_.nested_of(dimension));
        return nested;
    }

    void move_on() {
        const int bit = sobol_direction_to(point_ += Width);
        const uint32* directions = tables_.directions;
        for (uint32* words = plain_; words != plain_ + Width * dimensions_;
             words += Width, directions += 32) {
            const uint32 step =
                directions[bit] ^ (Width == 1 ? 0 : directions[__builtin_ctz(Width) - 1]);
            for (size_t i = 0; i < Width; i += width_of<words_in<1>>)
                store(load<words_in<1>>(words + i) ^ step, words + i);
        }
    }

private:
    sobol_tables<uint32> tables_;
    uint32 dimensions_;
    uint32 point_;
    uint32* plain_;
};

/// Returns `visit(motion, output, lane)`, where only the last one's type matters.
template <class Visit>
auto with_lane(const path_batch& work, Visit visit) {
    return work.with_motion([&](const auto& motion, auto* output) {
        using Real = std::remove_pointer_t<decltype(output)>;
        if (motion.length > longest_in_lanes) return visit(motion, output, Real());
        return visit(motion, output, path_lane<Real>());
    });
}

}  // namespace

uint64 host_source::prepare_paths(const path_batch& work, const execution& how) {
    return with_lane(work, [&](const auto& motion, auto* /*output*/, auto lane) {
        // One thread's piece stays in its cache. Several need enough work to share.
        const uint64 bytes = how.workers == 1 ? 1 << 17 : most_path_bytes;
        constexpr uint64 width = width_of<decltype(lane)>;
        const uint64 tiles =
            std::min(divide_up(bytes, motion.length * sizeof lane), divide_up(work.paths, width));
        staging(tiles * 2 * motion.length * sizeof lane / sizeof(uint32));
        return tiles * width;
    });
}

void host_source::build_paths(const path_batch& work, const execution& how) {
    with_lane(work, [&](const auto& motion, auto* output, auto lane) {
        constexpr uint64 width = width_of<decltype(lane)>;
        share_out(divide_up(work.paths, width), work.paths * cost_of(motion), how,
                  [&](uint64 begin, uint64 end) {
                      auto* const tile =
                          reinterpret_cast<decltype(lane)*>(staging(0)) + begin * 2 * motion.length;
                      for (uint64 first = begin * width; first < end * width && !must_stop(how);
                           first += width) {
                          auto* const rows = output + first * motion.length;
                          const uint64 count = std::min(width, work.paths - first);
                          if (count != width) std::fill_n(tile, motion.length, 0);
                          transpose(rows, motion.length, reinterpret_cast<decltype(output)>(tile),
                                    width, count, motion.length);
                          transpose(build_tile(motion, tile), width, rows, motion.length,
                                    motion.length, count);
                      }
                  });
    });
}

void draw_sobol_paths(host_source& source, const sobol_tables<uint32>& tables, uint64 first_point,
                      const path_batch& work, const execution& how) {
    static_assert(sobol_dimensions <= longest_in_lanes);
    work.with_motion([&](const auto& motion, auto* output) {
        using Real = std::remove_pointer_t<decltype(output)>;
        using Lane = path_lane<Real>;
        constexpr uint64 width = width_of<Lane>;
        const uint64 first_run = first_point / width, end = first_point + work.paths;
        const uint64 runs = divide_up(end, width) - first_run;
        // A share is the runs for one thread at the least, and has a tile of its own.
        const uint64 lane_words = uint64{2} * motion.length * sizeof(Lane) / sizeof(uint32);
        const uint64 share_words = lane_words + sobol_runs<width>::words_for(motion.length);
        const uint64 shares =
            std::min(runs, divide_up(most_path_bytes / sizeof(uint32), share_words));
        uint32* const staging = source.staging(shares * share_words);
        share_out(shares, 4 * work.paths * cost_of(motion), how, [&](uint64 begin, uint64 last) {
            uint32* const own = staging + begin * share_words;
            uint64 run = first_run + begin * runs / shares;
            sobol_runs<width> points(tables, motion.length, run, own + lane_words);
            for (; run < first_run + last * runs / shares && !must_stop(how);
                 ++run, points.move_on()) {
                const uint64 first = std::max(run * width, first_point);
                Real* const rows = output + (first - first_point) * motion.length;
                standard_gaussians(points.coordinates(), width * motion.length,
                                   reinterpret_cast<Real*>(own), rows);
                transpose(build_tile(motion, reinterpret_cast<Lane*>(own)) + first % width, width,
                          rows, motion.length, motion.length,
                          std::min((run + 1) * width, end) - first);
            }
        });
    });
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
