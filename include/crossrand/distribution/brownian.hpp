// Brownian paths, as a map of normals. Definition: docs/methods-paths.md.
#pragma once

#include "gaussian.hpp"
#include "map.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// In the order of #crossrand_construction.
enum class path_construction : uint32 { steps, bridge, pca };

/// The start of a table of Brownian motion.
struct path_shape {
    uint32 times;
    uint32 factors;
    path_construction construction;
    uint32 are_increments;
};

/// Fixes the path at one time, between two that earlier levels have fixed. Times go by their index.
template <class Real>
struct bridge_step {
    uint32 time;
    uint32 left;
    uint32 right;
    uint32 level;
    Real left_weight;
    Real right_weight;
    Real deviation;

    template <class Lane>
    CROSSRAND_INLINE Lane alone(const Lane& normal) const {
        return math::fma(normal, deviation, 0);
    }

    template <class Lane>
    CROSSRAND_INLINE Lane between(const Lane& normal, const Lane& at_left,
                                  const Lane& at_right) const {
        return math::fma(at_right, right_weight,
                         math::fma(at_left, left_weight, normal * Lane(deviation)));
    }
};

/// Brownian motion at given times, as float or double. A path is `length` values: each factor at
/// the first time, then each at the next. It takes as many values of `gaussian`.
///
/// The table comes from rocrand_cpp::brownian_motion::table() for the same type. It is not copied,
/// so it must be readable wherever the distribution draws.
///
///     double path[12];
///     const crossrand::brownian<double> motion(table);
///     motion(rng, path);
template <class Value = float>
struct brownian : map_base<brownian<Value>, checked_real<Value>, gaussian>, path_shape {
    using Real = checked_real<Value>;

    uint32 length;

    CROSSRAND_INLINE explicit brownian(const void* table)
        : brownian(*static_cast<const path_shape*>(table), table) {}

    /// For a table that cannot be read here.
    CROSSRAND_INLINE brownian(const path_shape& shape, const void* table)
        : path_shape(shape),
          length(times * factors),
          mixing_(reinterpret_cast<const Real*>(static_cast<const path_shape*>(table) + 1)) {}

    /// The path of the standard normal values that a function returns in turn.
    template <class NextNormal>
    CROSSRAND_INLINE void from(NextNormal&& next_normal, Real* path) const {
        math::with_fma([&] {
            if (construction == path_construction::pca) {
                add_components(next_normal, path);
            } else {
                lay_out(next_normal, path);
            }
            finish(path);
        });
    }

    // The rest is for the library's fills, in which a lane holds one place of several paths.

    /// Independent factors, by steps or by bridge.
    template <class NextNormal, class Lane>
    CROSSRAND_INLINE void lay_out(NextNormal&& next_normal, Lane* path) const {
        for (uint32 rank = 0; rank < times; ++rank) {
            if (construction == path_construction::steps) {
                for (uint32 i = rank * factors; i < (rank + 1) * factors; ++i) {
                    const bool starts = rank == 0 || are_increments != 0;
                    path[i] = stepped(rank, next_normal(), starts ? Lane(0) : path[i - factors]);
                }
                continue;
            }
            const bridge_step<Real>& step = bridge_steps()[rank];
            for (Lane* own = path; own != path + factors; ++own) {
                const Lane normal = next_normal();
                own[step.time * factors] =
                    rank == 0
                        ? step.alone(normal)
                        : step.between(normal, own[step.left * factors], own[step.right * factors]);
            }
        }
    }

    /// Turns independent factors into the result.
    template <class Lane>
    CROSSRAND_INLINE void finish(Lane* path) const {
        if (takes_differences()) {
            for (uint32 i = length - 1; i >= factors; --i) path[i] = path[i] - path[i - factors];
        }
        for (Lane* now = path; factors != 1 && now != path + length; now += factors) {
            // From the last, since a factor depends only on those before it.
            for (uint32 factor = factors; factor-- != 0;)
                now[factor] = correlated<Lane>(factor, [now](uint32 other) { return now[other]; });
        }
    }

    template <class Lane>
    CROSSRAND_INLINE Lane stepped(uint32 time, const Lane& normal, const Lane& before) const {
        return math::fma(normal, weights()[time], before);
    }

    template <class Lane>
    CROSSRAND_INLINE Lane with_component(uint32 rank, uint32 time, const Lane& normal,
                                         const Lane& sum) const {
        return math::fma(normal, weights()[rank * times + time], sum);
    }

    template <class Lane, class Independent>
    CROSSRAND_INLINE Lane correlated(uint32 factor, Independent independent) const {
        Lane sum(0);
        for (uint32 other = 0; other <= factor; ++other)
            sum = math::fma(independent(other), mixing_[factor * factors + other], sum);
        return sum;
    }

    /// The other constructions have increments in their weights.
    CROSSRAND_INLINE bool takes_differences() const {
        return are_increments != 0 && construction == path_construction::bridge;
    }

    CROSSRAND_INLINE const bridge_step<Real>* bridge_steps() const {
        return reinterpret_cast<const bridge_step<Real>*>(weights());
    }

private:
    CROSSRAND_INLINE const Real* weights() const { return mixing_ + uint64{factors} * factors; }

    template <class NextNormal>
    CROSSRAND_INLINE void add_components(NextNormal&& next_normal, Real* path) const {
        for (uint32 i = 0; i < length; ++i) path[i] = 0;
        for (uint32 rank = 0; rank < times; ++rank) {
            for (Real* own = path; own != path + factors; ++own) {
                const Real normal = next_normal();
                for (uint32 time = 0; time < times; ++time)
                    own[time * factors] = with_component(rank, time, normal, own[time * factors]);
            }
        }
    }

    /// A lower triangular factor of the correlation, by rows. The construction's numbers follow it.
    const Real* mixing_;
};

}  // namespace crossrand

CROSSRAND_END_EXACT
