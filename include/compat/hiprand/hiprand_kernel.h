/// @file
/// hipRAND's device API over rocrand_kernel.h; hiprand.h says which streams it gives. The three
/// `skipahead` functions are rocRAND's, which take these derived states as they are.
#pragma once

#include "../../rocrand/rocrand_kernel.h"
#include "hiprand.h"

#ifdef CROSSRAND_CURAND_STREAMS
#define CROSSRAND_SEEDED_STATE(name) rocrand_state_curand_##name
#else
#define CROSSRAND_SEEDED_STATE(name) rocrand_state_##name
#endif

// clang-format off
#define CROSSRAND_STATE(name, Base) \
    struct name : Base { using base = Base; }; /* NOLINT(bugprone-macro-parentheses) */ \
    using name##_t = name;
CROSSRAND_STATE(hiprandState, CROSSRAND_SEEDED_STATE(xorwow))
CROSSRAND_STATE(hiprandStateXORWOW, CROSSRAND_SEEDED_STATE(xorwow))
CROSSRAND_STATE(hiprandStatePhilox4_32_10, CROSSRAND_SEEDED_STATE(philox4x32_10))
CROSSRAND_STATE(hiprandStateMRG32k3a, CROSSRAND_SEEDED_STATE(mrg32k3a))
CROSSRAND_STATE(hiprandStateMtgp32, rocrand_state_mtgp32)
CROSSRAND_STATE(hiprandStateSobol32, rocrand_state_sobol32)
CROSSRAND_STATE(hiprandStateScrambledSobol32, rocrand_state_scrambled_sobol32)
CROSSRAND_STATE(hiprandStateSobol64, rocrand_state_sobol64)
CROSSRAND_STATE(hiprandStateScrambledSobol64, rocrand_state_scrambled_sobol64)
#undef CROSSRAND_STATE
#undef CROSSRAND_SEEDED_STATE

using mtgp32_kernel_params_t = mtgp32_params;
using mtgp32_fast_param_t = mtgp32_fast_params;

namespace crossrand {

/// hipRAND's own functions choose an overload by the base, so ours must not see the derived type.
template <class State>
CROSSRAND_INLINE typename State::base* base_of(State* state) { return state; }

}  // namespace crossrand

template <class First, class Second, class Third, class State>
CROSSRAND_INLINE void hiprand_init(First seed_or_vectors, Second subsequence_or_constant,
                                   Third offset, State* state) {
    rocrand_init(seed_or_vectors, subsequence_or_constant, offset, crossrand::base_of(state));
}

template <class Word, class State>
CROSSRAND_INLINE void hiprand_init(const Word* vectors, crossrand::math::same<Word> offset,
                                   State* state) {
    rocrand_init(vectors, offset, crossrand::base_of(state));
}

template <class State>
CROSSRAND_INLINE unsigned int hiprand(State* state) {
    return static_cast<unsigned int>(rocrand(crossrand::base_of(state)));
}

template <class State>
CROSSRAND_INLINE unsigned long long hiprand_long_long(State* state) {
    return rocrand(crossrand::base_of(state));
}

#ifndef CROSSRAND_CURAND_STREAMS
/// hipRAND's sequences are subsequences, even where rocRAND's are longer.
CROSSRAND_INLINE void skipahead_sequence(unsigned long long count, hiprandStateMRG32k3a* state) {
    skipahead_subsequence(count, crossrand::base_of(state));
}
#else
CROSSRAND_INLINE void skipahead_sequence(unsigned long long count, hiprandStateMRG32k3a* state) {
    skipahead_sequence(count, crossrand::base_of(state));
}
#endif

#define CROSSRAND_FORWARD(name, target)                                     \
    template <class State, class... Parameters>                             \
    CROSSRAND_INLINE auto name(State* state, Parameters... parameters) {    \
        return target(crossrand::base_of(state), parameters...);            \
    }
#define CROSSRAND_FORWARD_FORMS(name)                       \
    CROSSRAND_FORWARD(hiprand_##name, rocrand_##name)       \
    CROSSRAND_FORWARD(hiprand_##name##2, rocrand_##name##2) \
    CROSSRAND_FORWARD(hiprand_##name##4, rocrand_##name##4)
#define CROSSRAND_FORWARD_REALS(name)                                     \
    CROSSRAND_FORWARD_FORMS(name)                                         \
    CROSSRAND_FORWARD(hiprand_##name##_double, rocrand_##name##_double)   \
    CROSSRAND_FORWARD(hiprand_##name##2_double, rocrand_##name##_double2) \
    CROSSRAND_FORWARD(hiprand_##name##4_double, rocrand_##name##_double4)
CROSSRAND_FORWARD(hiprand4, rocrand4)
CROSSRAND_FORWARD_REALS(uniform)
CROSSRAND_FORWARD_REALS(normal)
CROSSRAND_FORWARD_REALS(log_normal)
CROSSRAND_FORWARD_FORMS(poisson)
CROSSRAND_FORWARD_FORMS(discrete)
CROSSRAND_FORWARD(hiprand_mtgp32_block_copy, rocrand_mtgp32_block_copy)
CROSSRAND_FORWARD(hiprand_mtgp32_set_params, rocrand_mtgp32_set_params)
#undef CROSSRAND_FORWARD_REALS
#undef CROSSRAND_FORWARD_FORMS
#undef CROSSRAND_FORWARD
// clang-format on
