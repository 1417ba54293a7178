#ifndef ROCRAND_DISCRETE_TYPES_H_
#define ROCRAND_DISCRETE_TYPES_H_

/** A distribution on offset, ..., offset + size - 1, for rocrand_discrete(). Column i of the alias
 * table gives i with `probability[i]` and `alias[i]` otherwise; quasi-random states invert `cdf`
 * instead.
 */
struct rocrand_discrete_distribution_st {
    unsigned int size;
    unsigned int offset;
    unsigned int* alias;
    double* probability;
    double* cdf;
};

typedef struct rocrand_discrete_distribution_st* rocrand_discrete_distribution;

#endif
