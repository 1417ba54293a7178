#pragma once

#include "lane.hpp"

namespace crossrand::math {

/// A sum left unrounded, for a caller that can use the extra precision.
template <class Real>
struct split_sum {
    Real head;
    Real tail;
};

/// first + x * (second + x * (...)).
template <class Real, class... Rest>
CROSSRAND_INLINE Real horner([[maybe_unused]] Real x, element<Real> first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return first;
    } else {
        return math::fma(math::horner(x, rest...), x, first);
    }
}

}  // namespace crossrand::math
