// Turns rows of normals into Brownian paths. A vector holds one place of several paths, so a tile
// of them is transposed on its way in and out.
#include "../../backend/path_batch.hpp"
#include "../threads.hpp"
#include "host_source.hpp"
#include "lanes_in_memory.hpp"

namespace crossrand::cpu::CROSSRAND_TARGET {
namespace {

/// Two registers of either type.
template <class Real>
using path_lane = math::like<Real, words_in<8 / sizeof(Real)>>;

/// Past this a tile would leave the cache, and take more memory than a few paths do.
constexpr uint32 longest_in_lanes = 1 << 15;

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

/// `tile` has room for two paths of lanes.
template <class Real, class Lane>
void build_tile(const brownian<Real> motion, Real* rows, size_t count, Lane* tile) {
    constexpr size_t width = width_of<Lane>;
    const Lane* normals = tile;
    Lane* const path = tile + motion.length;
    if (count != width) std::fill_n(tile, motion.length, Lane(0));
    transpose(rows, motion.length, reinterpret_cast<Real*>(tile), width, count, motion.length);
    if (motion.construction == path_construction::pca) {
        add_components(motion, normals, path);
    } else {
        motion.lay_out([&] { return *normals++; }, path);
    }
    motion.finish(path);
    transpose(reinterpret_cast<Real*>(path), width, rows, motion.length, motion.length, count);
}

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
        const uint64 bytes = how.workers == 1 ? 1 << 17 : 1 << 24;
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
        const uint64 cost =
            motion.length * (1 + uint64{motion.factors} / 16) *
            (motion.construction == path_construction::pca ? 1 + motion.times / 16 : 1);
        share_out(divide_up(work.paths, width), work.paths * cost, how,
                  [&](uint64 begin, uint64 end) {
                      auto* const tile =
                          reinterpret_cast<decltype(lane)*>(staging(0)) + begin * 2 * motion.length;
                      for (uint64 first = begin * width; first < end * width && !must_stop(how);
                           first += width)
                          build_tile(motion, output + first * motion.length,
                                     std::min(width, work.paths - first), tile);
                  });
    });
}

}  // namespace crossrand::cpu::CROSSRAND_TARGET
