/** @file
 * Quasi-Monte Carlo: blocks of Sobol's dimensions, Brownian paths, and error bars. docs/qmc.md
 * shows their use.
 *
 *     const double times[] = {0.25, 0.5, 0.75, 1};
 *     const crossrand_brownian motion = {times, 4, NULL, 1, CROSSRAND_BY_BRIDGE, 0};
 *     crossrand_set_dimensions(sobol, 0, 4);
 *     crossrand_generate_brownian(sobol, paths, CROSSRAND_DOUBLE, 1024, &motion);
 */
#ifndef ROCRAND_QMC_H_
#define ROCRAND_QMC_H_

#include <stddef.h>

#include "rocrand_types.h"
#include "rocrandapi.h"

#ifdef __cplusplus
extern "C" {
#endif

/** For Sobol: draws `count` dimensions from `first` on, out of 21201. They are as in a generator
 * that draws them all, so with an offset this gives any block of the points. It restarts the
 * generator. */
ROCRANDAPI rocrand_status crossrand_set_dimensions(rocrand_generator generator, unsigned int first,
                                                   unsigned int count);
/** 0 unless crossrand_set_dimensions() has set another. */
ROCRANDAPI rocrand_status crossrand_get_first_dimension(rocrand_generator generator,
                                                        unsigned int* first);

/** How normal values become a path. All give the same distribution. The last two put most of a
 * path's variance in its first values, where Sobol points are the most even. */
typedef CROSSRAND_ENUM(crossrand_construction){
    CROSSRAND_BY_STEPS,  /**< From each time to the next. */
    CROSSRAND_BY_BRIDGE, /**< The last time, and then the middle of each gap. */
    CROSSRAND_BY_PCA,    /**< By principal components, the largest first; up to 2048 times. */
} crossrand_construction;

/** Standard Brownian motion, which is 0 at time 0. Its arrays are in host memory. A path has
 * `time_count * factors` values, at most 2^20. */
typedef struct crossrand_brownian {
    /** From 0 to 1e30, and none before the one that it follows. */
    const double* times;
    size_t time_count;
    /** A positive semidefinite matrix of `factors` by `factors`, with ones on its diagonal; or null
     * for independent factors. */
    const double* correlation;
    /** From 1 to 1024. */
    size_t factors;
    crossrand_construction construction;
    /** Unless it is 0, each value is the change since the time before, or since time 0. */
    int are_increments;
} crossrand_brownian;

/** Writes a row-major array of shape (paths, times, factors), as float or double. It moves the
 * generator as that many values of `gaussian` do. A Sobol generator has a dimension for each value
 * of a path, and makes a path from each point. A key's part has the axes before the times. */
ROCRANDAPI rocrand_status crossrand_generate_brownian(rocrand_generator generator, void* output,
                                                      crossrand_type type, size_t paths,
                                                      const crossrand_brownian* motion);

/** The same for standard normal values of your own, which become the paths where they lie. They are
 * in the generator's memory. It lends its GPU stream or its threads, and does not move. */
ROCRANDAPI rocrand_status crossrand_brownian_from_normals(rocrand_generator generator, void* values,
                                                          crossrand_type type, size_t paths,
                                                          const crossrand_brownian* motion);

/** The table from which `crossrand::brownian` draws in a kernel, to be kept aligned to 8 bytes. It
 * sets `size` to the table's bytes; with a null `table`, that is all. */
ROCRANDAPI rocrand_status crossrand_get_brownian_table(const crossrand_brownian* motion,
                                                       crossrand_type type, void* table,
                                                       size_t capacity, size_t* size);

/** What independent replicates tell of their expected value. */
typedef struct crossrand_estimate {
    double mean;
    double standard_error;
    /** The 95% confidence interval, by Student's t distribution. */
    double low;
    double high;
} crossrand_estimate;

/** The mean of one or more values in host memory. They are summed in pairs, in one fixed order, so
 * the result has the same bits on every machine. */
ROCRANDAPI rocrand_status crossrand_mean(const double* values, size_t count, double* mean);
/** The estimate from two or more replicates in host memory, with the same bits on every machine. */
ROCRANDAPI rocrand_status crossrand_summarize(const double* replicates, size_t count,
                                              crossrand_estimate* estimate);

#ifdef __cplusplus
}
#endif

#endif
