// Every distribution of the C API behind one call.
#pragma once

#include <array>

#include "failure.hpp"

namespace binding {

enum class law {
    bits,
    integers,
    positive_uniform,
    uniform,
    normal,
    lognormal,
    truncated_normal,
    exponential,
    gamma,
    chisquare,
    beta,
    student_t,
    cauchy,
    weibull,
    bernoulli,
    packed_bernoulli,
    binomial,
    geometric,
    poisson,
    poisson_each,
    discrete,
    permutation,
};

struct parameters {
    static constexpr size_t most = 4;

    /// The bits of a double; for `integers`, of a 64-bit integer.
    std::array<uint64_t, most> cells{};
    /// Where not null, an array with a parameter for each value.
    std::array<const void*, most> arrays{};
    /// Of the arrays of reals.
    crossrand_type array_type = CROSSRAND_DOUBLE;
    rocrand_discrete_distribution table = nullptr;
};

void draw(rocrand_generator generator, law chosen, const parameters& given, void* output,
          crossrand_type type, size_t count);

/// What `crossrand_discard` calls the law.
crossrand_distribution kind_of(law chosen, crossrand_type type);

}  // namespace binding
