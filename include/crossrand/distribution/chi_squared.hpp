#pragma once

#include "gamma.hpp"

CROSSRAND_BEGIN_EXACT

namespace crossrand {

/// The gamma distribution of shape degrees / 2 and scale 2, with that distribution's stream.
template <class Value = float>
struct chi_squared : gamma<checked_real<Value>> {
    using Real = checked_real<Value>;

    CROSSRAND_INLINE explicit chi_squared(Real degrees = 1) : gamma<Real>(degrees / 2, 2) {}

    CROSSRAND_INLINE constexpr const char* fault() const {
        return gamma<Real>::fault() == nullptr
                   ? nullptr
                   : "the degrees of freedom must be from 2e-20 to 2e20";
    }
};
CROSSRAND_DEDUCE_REAL(chi_squared);

}  // namespace crossrand

CROSSRAND_END_EXACT
