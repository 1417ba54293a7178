// What hiprand_kernel.h and curand_kernel.h share: states that derive from rocRAND's, and functions
// that forward to its own. The three `skipahead` functions take such states as they are.
#pragma once

#include "../rocrand/rocrand_kernel.h"

namespace crossrand {

/// hipRAND's own functions choose an overload by the base, so ours must not see the derived type.
template <class State>
CROSSRAND_INLINE typename State::base* base_of(State* state) {
    return state;
}

}  // namespace crossrand

// clang-format off
#define CROSSRAND_VENDOR_STATE(name, Base) \
    struct name : Base { using base = Base; }; /* NOLINT(bugprone-macro-parentheses) */ \
    using name##_t = name;

#define CROSSRAND_VENDOR_FUNCTION(name, target)                             \
    template <class State, class... Parameters>                             \
    CROSSRAND_INLINE auto name(State* state, Parameters... parameters) {    \
        return target(crossrand::base_of(state), parameters...);            \
    }
#define CROSSRAND_VENDOR_FORMS(vendor, name)                            \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name, rocrand_##name)          \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name##2, rocrand_##name##2)    \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name##4, rocrand_##name##4)
#define CROSSRAND_VENDOR_REALS(vendor, name)                                        \
    CROSSRAND_VENDOR_FORMS(vendor, name)                                            \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name##_double, rocrand_##name##_double)    \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name##2_double, rocrand_##name##_double2)  \
    CROSSRAND_VENDOR_FUNCTION(vendor##_##name##4_double, rocrand_##name##_double4)

#define CROSSRAND_VENDOR_FUNCTIONS(vendor)                                                          \
    template <class First, class Second, class Third, class State>                                  \
    CROSSRAND_INLINE void vendor##_init(First seed_or_vectors, Second subsequence_or_constant,      \
                                        Third offset, State* state) {                               \
        rocrand_init(seed_or_vectors, subsequence_or_constant, offset, crossrand::base_of(state));  \
    }                                                                                               \
    template <class Word, class State>                                                              \
    CROSSRAND_INLINE void vendor##_init(const Word* vectors, crossrand::math::same<Word> offset,    \
                                        State* state) {                                             \
        rocrand_init(vectors, offset, crossrand::base_of(state));                                   \
    }                                                                                               \
    CROSSRAND_VENDOR_FUNCTION(vendor##4, rocrand4)                                                  \
    CROSSRAND_VENDOR_REALS(vendor, uniform)                                                         \
    CROSSRAND_VENDOR_REALS(vendor, normal)                                                          \
    CROSSRAND_VENDOR_REALS(vendor, log_normal)                                                      \
    CROSSRAND_VENDOR_FORMS(vendor, poisson)                                                         \
    CROSSRAND_VENDOR_FORMS(vendor, discrete)
// clang-format on
