/// @file
/// A map is a distribution of which one draw is a linear function of as many standard normal
/// values. They are those that `normal`, or another that it names, would give in order. A map with
/// a description is made from its `length`, a pointer to its vector of parameters, and one to its
/// weights. It supplies:
///
///     prepare(length, matrix, weights, work)     static: makes the weights, or says why it cannot
///     combine(next_normal, first, count, sums)   the sums for `count` places from `first` on
///     finish(sum, place)                         the value of a place
///     fault()                                    why the vector is invalid, or nullptr
#pragma once

#include "normal.hpp"
#include "sampler.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// Whether an engine's words are the coordinates of one quasi-random point.
template <class Engine, class = void>
inline constexpr bool walks_dimensions = false;
template <class Engine>
inline constexpr bool walks_dimensions<Engine, decltype(void(Engine::walks_dimensions))> = true;

/// The ways to draw from a map, in a kernel or on the host.
template <class Distribution, class Real, template <class> class Normal = normal>
struct map_base {
    using result_type = Real;

    /// Writes `count` draws, one after another, to `rows`. Where normal values are made in pairs,
    /// a call that needs an odd number of them drops one.
    template <class Engine>
    CROSSRAND_INLINE void operator()(Engine& engine, Real* rows, uint64 count = 1) const {
        require_engine<Engine>();
        if constexpr (is_engine<Engine>) {
            constexpr bool suits = !format_of<Engine>::is_quasi_random || walks_dimensions<Engine>;
            static_assert(suits,
                          "a Sobol engine is one dimension: draw from a point of sobol_sequence, "
                          "or call from_normals");
            if constexpr (suits) {
                decltype(Normal<Real>().group(engine)) group{};
                bool has_second = false;
                const auto next_normal = [&] {
                    constexpr int last = decltype(group)::size() - 1;
                    if (has_second) {
                        has_second = false;
                        return group[last];
                    }
                    group = Normal<Real>().group(engine);
                    has_second = last != 0;
                    return group[0];
                };
                for (; count != 0; --count, rows += self().length) self().from(next_normal, rows);
            }
        }
    }

    /// The draw that these standard normal values give. They must not overlap the row.
    CROSSRAND_INLINE void from_normals(const Real* normals, Real* row) const {
        self().from([&] { return *normals++; }, row);
    }

    /// The same, for normal values that a function returns in turn.
    template <class NextNormal>
    CROSSRAND_INLINE void from(NextNormal&& next_normal, Real* row) const {
        math::with_fma([&] {
            self().combine(next_normal, 0, self().length, row);
            for (uint32 i = 0; i < self().length; ++i) row[i] = self().finish(row[i], i);
        });
    }

    /// What invalid parameters give: NaN.
    CROSSRAND_INLINE static Real on_fault() { return sampler<Distribution, Real, 1>::on_fault(); }

private:
    CROSSRAND_INLINE const Distribution& self() const {
        return static_cast<const Distribution&>(*this);
    }
};

}  // namespace crossrand

CROSSRAND_END_EXACT
