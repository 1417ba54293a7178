// Calls the whole device API and the native one, and records the bits of every result. It needs no
// system header, so the host, GPU and run-time compilers all take it.
#pragma once

#include <rocrand_kernel.h>

#include <crossrand/crossrand.hpp>

namespace support {

inline constexpr int exercise_words = 256;

struct recorder {
    unsigned* next;

    template <class T>
    CROSSRAND_INLINE void operator()(const T& value) {
        const auto words =
            crossrand::leading_bytes<crossrand::array<unsigned, sizeof(T) / 4>>(value);
        for (int i = 0; i < words.size(); ++i) *next++ = words[i];
    }
};

/// Parameters are products, and results feed sums: both invite a compiler to fuse operations.
template <class State>
CROSSRAND_FUNCTION void exercise_draws(State* state, unsigned case_number,
                                       const rocrand_discrete_distribution_st* tables,
                                       unsigned* words) {
    recorder record{words};
    const auto x = static_cast<float>(case_number + 1);
    const double y = x;
    record(rocrand(state));
    record(rocrand2(state));
    record(rocrand4(state));
    record(rocrand_uniform(state) + 0.1F);
    record(rocrand_uniform2(state));
    record(rocrand_uniform4(state));
    record(rocrand_uniform_double(state) + 0.1);
    record(rocrand_uniform_double2(state));
    record(rocrand_uniform_double4(state));
    for (int i = 0; i < 3; ++i) {
        record(rocrand_normal(state) + 0.1F);
        record(rocrand_normal_double(state) + 0.1);
    }
    record(rocrand_normal2(state));
    record(rocrand_normal4(state));
    record(rocrand_normal_double2(state));
    record(rocrand_normal_double4(state));
    record(rocrand_log_normal(state, x * 0.003F, 1) + 0.1F);
    record(rocrand_log_normal2(state, 1, x * 0.3F));
    record(rocrand_log_normal4(state, -80, 9));
    record(rocrand_log_normal_double(state, y * 0.003, 1) + 0.1);
    record(rocrand_log_normal_double2(state, 1, y * 0.3));
    record(rocrand_log_normal_double4(state, -700, 30));
    record(rocrand_poisson(state, y * 0.11));
    record(rocrand_poisson4(state, y * y * 1.7));
    record(rocrand_discrete(state, tables));
    record(rocrand_discrete4(state, tables));

    record(crossrand::normal<float>(x * 0.1F, 1)(*state));
    record(crossrand::normal<double>(y * 0.1, 1).group(*state));
    record(crossrand::lognormal<float>(0, 1)(*state) + 0.1F);
    record(static_cast<float>(crossrand::normal<crossrand::float16>(0, x)(*state)));
    record(static_cast<float>(crossrand::uniform<crossrand::float16>()(*state)));
    record(crossrand::poisson(y * 0.7).log_probability(case_number));
}

template <class State>
CROSSRAND_FUNCTION void exercise(unsigned case_number,
                                 const rocrand_discrete_distribution_st* tables, unsigned* words) {
    State state;
    if constexpr (crossrand::is_same<State, rocrand_state_sobol32>) {
        unsigned vectors[32];
        for (int i = 0; i < 32; ++i)
            vectors[i] = (2 * 0x9e3779b9U * (case_number + i) + 1) << (31 - i);
        rocrand_init(vectors, case_number * 1000003, &state);
    } else if constexpr (crossrand::is_same<State, rocrand_state_scrambled_sobol64>) {
        unsigned long long vectors[64];
        for (int i = 0; i < 64; ++i) {
            vectors[i] = (2 * 0x9e3779b97f4a7c15 * (case_number + i) + 1) << (63 - i);
        }
        rocrand_init(vectors, 0x9e3779b97f4a7c15 * case_number, case_number * 1000003, &state);
    } else {
        rocrand_init(0x9e3779b97f4a7c15 * case_number, case_number % 5 * 1000003, case_number,
                     &state);
        if (case_number % 16 == 1) skipahead_subsequence(3, &state);
        if (case_number % 16 == 2) skipahead_sequence(3, &state);
    }
    skipahead(case_number % 16 == 3 ? 1ULL << 40 : case_number % 7, &state);
    exercise_draws(&state, case_number, tables, words);
}

}  // namespace support
