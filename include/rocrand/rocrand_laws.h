/** @file
 * The distributions that rocRAND lacks. docs/distributions.md has their methods and limits.
 *
 * Each call writes n values of `type`. A type that the law lacks is TYPE_ERROR, as is a
 * quasi-random engine where the law has no inversion. A bad parameter is OUT_OF_RANGE. */
#ifndef ROCRAND_LAWS_H_
#define ROCRAND_LAWS_H_

#include "rocrand.h"

#ifdef __cplusplus
extern "C" {
#endif

/** @name Integers in a range
 * Any integer type that holds both ends, which are included.
 * @{ */
ROCRANDAPI rocrand_status crossrand_generate_integers(rocrand_generator generator, void* output,
                                                      crossrand_type type, size_t n,
                                                      long long least, long long most);
ROCRANDAPI rocrand_status crossrand_generate_unsigned_integers(rocrand_generator generator,
                                                               void* output, crossrand_type type,
                                                               size_t n, unsigned long long least,
                                                               unsigned long long most);
/** @} */

/** Uniform, in HALF, BFLOAT16, FLOAT or DOUBLE. No value lies outside the interval. */
ROCRANDAPI rocrand_status crossrand_generate_interval(rocrand_generator generator, void* output,
                                                      crossrand_type type, size_t n, double low,
                                                      double high, crossrand_ends ends);

/** @name Values in bfloat16
 * The float values, each rounded to nearest.
 * @{ */
ROCRANDAPI rocrand_status crossrand_generate_uniform_bfloat16(rocrand_generator generator,
                                                              crossrand_bfloat16* output, size_t n);
ROCRANDAPI rocrand_status crossrand_generate_normal_bfloat16(rocrand_generator generator,
                                                             crossrand_bfloat16* output, size_t n,
                                                             float mean, float stddev);
ROCRANDAPI rocrand_status crossrand_generate_log_normal_bfloat16(rocrand_generator generator,
                                                                 crossrand_bfloat16* output,
                                                                 size_t n, float mean,
                                                                 float stddev);
/** @} */

/** Bytes of 0 or 1, each 1 with probability p. */
ROCRANDAPI rocrand_status crossrand_generate_bernoulli(rocrand_generator generator,
                                                       unsigned char* output, size_t n, double p);
/** n words of 32 trials each. */
ROCRANDAPI rocrand_status crossrand_generate_packed_bernoulli(rocrand_generator generator,
                                                              unsigned int* output, size_t n,
                                                              double p);

/** @name Continuous laws
 * In FLOAT or DOUBLE. A shape, or half the degrees of freedom, is from 1e-20 to 1e20. A scale or
 * rate is from 1e-30 to 1e30 in float, and from 1e-300 to 1e300 in double.
 * @{ */
/** The mean is 1 / rate. */
ROCRANDAPI rocrand_status crossrand_generate_exponential(rocrand_generator generator, void* output,
                                                         crossrand_type type, size_t n,
                                                         double rate);
/** The mean is shape * scale. */
ROCRANDAPI rocrand_status crossrand_generate_gamma(rocrand_generator generator, void* output,
                                                   crossrand_type type, size_t n, double shape,
                                                   double scale);
ROCRANDAPI rocrand_status crossrand_generate_chi_squared(rocrand_generator generator, void* output,
                                                         crossrand_type type, size_t n,
                                                         double degrees);
/** Of shapes a and b. The mean is a / (a + b). */
ROCRANDAPI rocrand_status crossrand_generate_beta(rocrand_generator generator, void* output,
                                                  crossrand_type type, size_t n, double a,
                                                  double b);
ROCRANDAPI rocrand_status crossrand_generate_student_t(rocrand_generator generator, void* output,
                                                       crossrand_type type, size_t n,
                                                       double degrees);
ROCRANDAPI rocrand_status crossrand_generate_cauchy(rocrand_generator generator, void* output,
                                                    crossrand_type type, size_t n, double location,
                                                    double scale);
ROCRANDAPI rocrand_status crossrand_generate_weibull(rocrand_generator generator, void* output,
                                                     crossrand_type type, size_t n, double shape,
                                                     double scale);
/** Kept to [low, high]. The ends are in the values' own units, and may be infinite. */
ROCRANDAPI rocrand_status crossrand_generate_truncated_normal(rocrand_generator generator,
                                                              void* output, crossrand_type type,
                                                              size_t n, double mean, double stddev,
                                                              double low, double high);
/** @} */

/** The successes in `trials` trials, for 0 <= p <= 1. */
ROCRANDAPI rocrand_status crossrand_generate_binomial(rocrand_generator generator,
                                                      unsigned int* output, size_t n,
                                                      unsigned int trials, double p);
/** The failures before the first success, in UINT32 or UINT64. */
ROCRANDAPI rocrand_status crossrand_generate_geometric(rocrand_generator generator, void* output,
                                                       crossrand_type type, size_t n, double p);
/** The tables come from crossrand_create_discrete_distribution(), on the generator's back end. */
ROCRANDAPI rocrand_status crossrand_generate_discrete(rocrand_generator generator,
                                                      unsigned int* output, size_t n,
                                                      rocrand_discrete_distribution tables);

/** @name Parameters for each value
 * Arrays are in the generator's memory, and of `type`: FLOAT or DOUBLE.
 * One may be the output itself. A bad element gives NaN, or a count of 0.
 * @{ */
ROCRANDAPI rocrand_status crossrand_generate_normal_each(rocrand_generator generator, void* output,
                                                         crossrand_type type, size_t n,
                                                         crossrand_parameter mean,
                                                         crossrand_parameter stddev);
ROCRANDAPI rocrand_status crossrand_generate_gamma_each(rocrand_generator generator, void* output,
                                                        crossrand_type type, size_t n,
                                                        crossrand_parameter shape,
                                                        crossrand_parameter scale);
/** It needs no table, and its stream is not rocrand_generate_poisson()'s. */
ROCRANDAPI rocrand_status crossrand_generate_poisson_each(rocrand_generator generator,
                                                          unsigned int* output, size_t n,
                                                          crossrand_type type,
                                                          crossrand_parameter rate);
/** An array of trials is of unsigned int. */
ROCRANDAPI rocrand_status crossrand_generate_binomial_each(rocrand_generator generator,
                                                           unsigned int* output, size_t n,
                                                           crossrand_parameter trials,
                                                           crossrand_type type,
                                                           crossrand_parameter p);
/** @} */

/** 0 to n - 1 in a random order, in any integer type that holds them. To crossrand_discard(), a
 * whole permutation or shuffle is one value of CROSSRAND_PERMUTATION. */
ROCRANDAPI rocrand_status crossrand_generate_permutation(rocrand_generator generator, void* output,
                                                         crossrand_type type, size_t n);
/** output[i] = input[permutation[i]]. If the two overlap, the generator keeps room for a copy. */
ROCRANDAPI rocrand_status crossrand_shuffle(rocrand_generator generator, void* output,
                                            const void* input, size_t n, size_t item_bytes);

#ifdef __cplusplus
}
#endif

#endif
