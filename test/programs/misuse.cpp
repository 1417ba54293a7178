// For scripts/check_compilers. Each misuse must give one message, with the words above it.
#include <cstdint>
#include <rocrand.hpp>

using namespace rocrand_cpp;

template <class Distribution>
void draw(any_engine& engine, const Distribution& distribution) {
    typename Distribution::result_type value;
    distribution(engine, &value, 1);
}

void use(any_engine& engine, backend where) {
    draw(engine, uniform_int_distribution<unsigned char>());
    draw(engine, integer_distribution<std::int64_t>(-1, 1));
    draw(engine, geometric_distribution<std::uint64_t>());
    draw(engine, interval_distribution<bfloat16>());
    scrambled_sobol32(where, 2).seed(7);
    const scrambled_sobol32 both(where, 2, with_seed(7), with_offset(9));
    const scrambled_sobol64 seeded(2, with_seed(7));
    const scrambled_sobol64 ordered(2, 9, ROCRAND_ORDERING_QUASI_DEFAULT);
    sobol32(where, 2, 9).copy();
    const mtgp32 twister(7, ROCRAND_ORDERING_PSEUDO_DEFAULT);
    lfsr113(where, 7, 9).seed(8);
    const xorwow listed = {7, 9};
}

#ifdef MISUSE
void misuse(any_engine& engine, backend where, int* integers, unsigned* counts, float* floats,
            double* doubles) {
    // Says: uniform_int_distribution takes unsigned char
    draw(engine, uniform_int_distribution<int>());
    // Says: use integer_distribution
    draw(engine, uniform_int_distribution<float>());
    // Says: uniform_int_distribution has no range
    draw(engine, uniform_int_distribution<>(1, 6));
    // Says: uniform_real_distribution takes half
    draw(engine, uniform_real_distribution<unsigned>());
    // Says: uniform_real_distribution has no range
    draw(engine, uniform_real_distribution<>(-1.0, 1.0));
    // Says: normal_distribution takes half
    draw(engine, normal_distribution<int>(0, 1));
    // Says: lognormal_distribution takes half
    draw(engine, lognormal_distribution<long double>());
    // Says: poisson_distribution takes unsigned int
    draw(engine, poisson_distribution<int>(3));
    // Says: integer_distribution takes an integer
    draw(engine, integer_distribution<float>(1, 6));
    // Says: interval_distribution takes half
    draw(engine, interval_distribution<int>());
    // Says: bernoulli_distribution takes unsigned char
    draw(engine, bernoulli_distribution<bool>());
    // Says: packed_bernoulli_distribution takes unsigned int
    draw(engine, packed_bernoulli_distribution<unsigned long>());
    // Says: exponential_distribution takes float or double
    draw(engine, exponential_distribution<int>());
    // Says: gamma_distribution takes float or double
    draw(engine, gamma_distribution<half>());
    // Says: chi_squared_distribution takes float or double
    draw(engine, chi_squared_distribution<bfloat16>());
    // Says: beta_distribution takes float or double
    draw(engine, beta_distribution<long double>());
    // Says: student_t_distribution takes float or double
    draw(engine, student_t_distribution<unsigned>());
    // Says: cauchy_distribution takes float or double
    draw(engine, cauchy_distribution<half>());
    // Says: weibull_distribution takes float or double
    draw(engine, weibull_distribution<long>());
    // Says: truncated_normal_distribution takes
    draw(engine, truncated_normal_distribution<int>(0, 1, 2, 3));
    // Says: geometric_distribution takes an unsigned
    draw(engine, geometric_distribution<int>());
    // Says: binomial_distribution takes unsigned int
    draw(engine, binomial_distribution<int>());
    // Says: discrete_distribution takes unsigned int
    draw(engine, discrete_distribution<int>(std::vector<double>(2, 1)));
    // Says: normal_each takes float or double
    normal_each(engine, integers, 1, 0.0);
    // Says: gamma_each takes float or double
    gamma_each(engine, integers, 1, 2.0);
    // Says: parameters must have the output's type
    gamma_each(engine, floats, 1, doubles);
    // Says: poisson_each takes rates in float
    poisson_each(engine, counts, 1, integers);
    // Says: binomial_each takes probabilities in float
    binomial_each(engine, counts, 1, 9, integers);
    // Says: permutation takes an integer
    permutation(engine, floats, 1);
    // Says: is an offset: write with_seed(n)
    const scrambled_sobol32 narrow(where, 2, 7);
    // Says: is an offset: write with_seed(n)
    const scrambled_sobol64 wide(2, 7);
    // Says: plain Sobol ignores a seed
    sobol32(where, 2).seed(7);
    // Says: plain Sobol has no seed
    sobol64(where, 2, with_seed(7));
}
#endif
