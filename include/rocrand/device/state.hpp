// Every rocrand_state_* is one template around a core engine, so each function is written once. A
// function takes `state<Core>*`: that accepts a derived state, and is a closer match than the
// templates that hipRAND declares under the same names.
#pragma once

#include "../../crossrand/distribution/distribution.hpp"
#include "../../crossrand/runtime.h"
#include "../rocrand_seeds.h"
#include "../rocrand_version.h"

namespace rocrand_device {

/// What rocRAND's class for one engine has beyond the common members.
template <class Core>
struct particulars {
    static constexpr unsigned long long default_seed = 0;
};

/// An engine from which rocRAND takes one word for a single uniform double, normal or discrete
/// value, as from a quasi-random one.
template <class Engine>
struct word_by_word : Engine {
    using Engine::Engine;

    CROSSRAND_INLINE void discard_subsequence(unsigned long long count) {
        this->discard_subsequences(count);
    }
};

namespace detail {

/// The formats for draws that may take one word, and for those that take several.
template <class Core>
struct formats {
    using single = typename Core::format;
    using paired = typename Core::format;
};

template <class Engine>
struct formats<word_by_word<Engine>> {
    using single = crossrand::conditional<Engine::format::width == 2, crossrand::wide_quasi_format,
                                          crossrand::quasi_format>;
    using paired = typename Engine::format;
};

template <class Core>
inline constexpr bool is_word_by_word = false;
template <class Engine>
inline constexpr bool is_word_by_word<word_by_word<Engine>> = true;

}  // namespace detail

/// One thread's engine, with the spare of its last pair of normals. Start it with rocrand_init().
/// It is a plain value: store it in memory to go on in a later kernel.
// The first test also keeps our overloads out of the way of cuRAND's, which have the same names.
template <class Core,
          bool IsInverting = Core::format::is_quasi_random || detail::is_word_by_word<Core>>
class state : public Core, public particulars<Core> {
public:
    /// A constant for the engines that hipRAND has, so that their states may be __device__
    /// variables.
    CROSSRAND_INLINE constexpr state() : Core(particulars<Core>::default_seed) {}
    CROSSRAND_INLINE state(unsigned long long seed, unsigned long long subsequence,
                           unsigned long long offset)
        : Core(seed, subsequence, offset) {}

    /// Starts again, with no spare.
    CROSSRAND_INLINE void seed(unsigned long long value, unsigned long long subsequence = 0,
                               unsigned long long offset = 0) {
        *this = state(value, subsequence, offset);
    }

    CROSSRAND_INLINE auto next() { return (*this)(); }
    CROSSRAND_INLINE void discard_subsequence(unsigned long long count) {
        this->discard_subsequences(count);
    }

    /// The second of a Box-Muller pair waits here for the next call.
    template <class Real, class MakePair>
    CROSSRAND_INLINE Real one_of_a_pair(MakePair make_pair) {
        if constexpr (sizeof(Real) == 4) {
            return one_of_a_pair(has_float_, float_, make_pair);
        } else {
            return one_of_a_pair(has_double_, double_, make_pair);
        }
    }

private:
    /// From rocRAND 4 on, the states of xorwow and the MRGs take 40 bytes, and no longer 48.
    using flag = crossrand::conditional<ROCRAND_VERSION >= 400000 && sizeof(Core) == 24 &&
                                            alignof(Core) == 4,
                                        unsigned short, unsigned int>;

    template <class Real, class MakePair>
    CROSSRAND_INLINE static Real one_of_a_pair(flag& has_spare, Real& spare, MakePair make_pair) {
        if (has_spare != 0) {
            has_spare = 0;
            return spare;
        }
        const crossrand::array<Real, 2> pair = make_pair();
        has_spare = 1;
        spare = pair[1];
        return pair[0];
    }

    // These types, in this order, give the sizes that programs hard-code.
    flag has_float_ = 0;
    flag has_double_ = 0;
    float float_ = 0;
    double double_ = 0;
};

/// Its normals come one from each word, so it keeps no spare.
template <class Core>
class state<Core, true> : public Core {
public:
    using Core::Core;

    CROSSRAND_INLINE auto next() { return (*this)(); }
};

}  // namespace rocrand_device
