/// @file
/// The names of rocRAND's Sobol arrays. Here each stands for a pointer, and is computed at first
/// use.
#pragma once

#include "error.hpp"

#define SOBOL_DIM 20000
#define SCRAMBLED_SOBOL_DIM 20000
#define SOBOL32_N 640000
#define SOBOL64_N 1280000
#define SCRAMBLED_SOBOL32_N 640000
#define SCRAMBLED_SOBOL64_N 1280000

namespace rocrand_cpp {
namespace detail {

template <class Word, class... Set>
const Word* sobol_table(rocrand_status (*get)(const Word**, Set...), Set... set) {
    const Word* table = nullptr;
    check(get(&table, set...));
    return table;
}

}  // namespace detail
}  // namespace rocrand_cpp

#define rocrand_h_sobol32_direction_vectors                           \
    rocrand_cpp::detail::sobol_table(rocrand_get_direction_vectors32, \
                                     ROCRAND_DIRECTION_VECTORS_32_JOEKUO6)
#define rocrand_h_sobol64_direction_vectors                           \
    rocrand_cpp::detail::sobol_table(rocrand_get_direction_vectors64, \
                                     ROCRAND_DIRECTION_VECTORS_64_JOEKUO6)
#define rocrand_h_scrambled_sobol32_direction_vectors                 \
    rocrand_cpp::detail::sobol_table(rocrand_get_direction_vectors32, \
                                     ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6)
#define rocrand_h_scrambled_sobol64_direction_vectors                 \
    rocrand_cpp::detail::sobol_table(rocrand_get_direction_vectors64, \
                                     ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6)
#define h_sobol32_direction_vectors rocrand_h_sobol32_direction_vectors
#define h_scrambled_sobol32_constants \
    rocrand_cpp::detail::sobol_table(rocrand_get_scramble_constants32)
#define h_sobol64_direction_vectors rocrand_h_sobol64_direction_vectors
#define h_scrambled_sobol64_constants \
    rocrand_cpp::detail::sobol_table(rocrand_get_scramble_constants64)
