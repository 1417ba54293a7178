/** @file
 * The C API: rocRAND's functions, and crossrand's additions.
 *
 * A *generator* holds an engine, a seed and a position in that seed's stream. It runs on one *back
 * end*, the CPU or a GPU, and fills that one's memory.
 *
 *     rocrand_generator generator;
 *     float values[1000];
 *     rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10);
 *     rocrand_set_seed(generator, 42);
 *     if (rocrand_generate_normal(generator, values, 1000, 0, 1)) puts(crossrand_last_error());
 *     rocrand_destroy_generator(generator);
 *
 * A call that fails leaves the output and the generator as they were, and crossrand_last_error()
 * names the cause. One thread at a time may use a generator.
 *
 * A `generate` function writes exactly n values to memory of the generator's back end; on a GPU,
 * asynchronously in its GPU stream. Consecutive calls to one of them continue exactly, so the way a
 * request is cut into calls changes nothing. For Sobol, n is a multiple of the dimensions. */
#ifndef ROCRAND_H_
#define ROCRAND_H_

#include <stddef.h>

#include "rocrand_discrete_types.h"
#include "rocrand_generic.h"
#include "rocrand_half.h"
#include "rocrand_keys.h"
#include "rocrand_qmc.h"
#include "rocrand_types.h"
#include "rocrand_version.h"
#include "rocrandapi.h"

#define ROCRAND_DEFAULT_MAX_BLOCK_SIZE 256

#ifdef __cplusplus
extern "C" {
#endif

/** A generator that fills the memory of the current GPU; in the CPU-only build, host memory. It
 * starts with the seed 0. Release it with rocrand_destroy_generator(). */
ROCRANDAPI rocrand_status rocrand_create_generator(rocrand_generator* generator,
                                                   rocrand_rng_type rng_type);
/** A generator that fills host memory, with the same values. Each call has finished when it
 * returns. Once a GPU stream is set, calls first wait for the work already in it. */
ROCRANDAPI rocrand_status rocrand_create_generator_host(rocrand_generator* generator,
                                                        rocrand_rng_type rng_type);
/** As rocrand_create_generator_host(), but it never waits for a GPU stream. */
ROCRANDAPI rocrand_status rocrand_create_generator_host_blocking(rocrand_generator* generator,
                                                                 rocrand_rng_type rng_type);
/** Releases a generator and its memory. Destroying a null generator succeeds. */
ROCRANDAPI rocrand_status rocrand_destroy_generator(rocrand_generator generator);

/** @name Random bits
 * Uniform over the whole type.
 * @{ */
ROCRANDAPI rocrand_status rocrand_generate(rocrand_generator generator, unsigned int* output_data,
                                           size_t n);
ROCRANDAPI rocrand_status rocrand_generate_char(rocrand_generator generator,
                                                unsigned char* output_data, size_t n);
ROCRANDAPI rocrand_status rocrand_generate_short(rocrand_generator generator,
                                                 unsigned short* output_data, size_t n);
/** Only for the engines with 64-bit words; the others give TYPE_ERROR. */
ROCRANDAPI rocrand_status rocrand_generate_long_long(rocrand_generator generator,
                                                     unsigned long long* output_data, size_t n);
/** @} */

/** @name Uniform values
 * On (0, 1].
 * @{ */
ROCRANDAPI rocrand_status rocrand_generate_uniform(rocrand_generator generator, float* output_data,
                                                   size_t n);
ROCRANDAPI rocrand_status rocrand_generate_uniform_double(rocrand_generator generator,
                                                          double* output_data, size_t n);
ROCRANDAPI rocrand_status rocrand_generate_uniform_half(rocrand_generator generator,
                                                        half* output_data, size_t n);
/** @} */

/** @name Normal values
 * The mean and the deviation must be finite, and the deviation not negative.
 * @{ */
ROCRANDAPI rocrand_status rocrand_generate_normal(rocrand_generator generator, float* output_data,
                                                  size_t n, float mean, float stddev);
ROCRANDAPI rocrand_status rocrand_generate_normal_double(rocrand_generator generator,
                                                         double* output_data, size_t n, double mean,
                                                         double stddev);
ROCRANDAPI rocrand_status rocrand_generate_normal_half(rocrand_generator generator,
                                                       half* output_data, size_t n, half mean,
                                                       half stddev);
/** @} */

/** @name Log-normal values
 * exp(mean + stddev * z) for a standard normal z.
 * @{ */
ROCRANDAPI rocrand_status rocrand_generate_log_normal(rocrand_generator generator,
                                                      float* output_data, size_t n, float mean,
                                                      float stddev);
ROCRANDAPI rocrand_status rocrand_generate_log_normal_double(rocrand_generator generator,
                                                             double* output_data, size_t n,
                                                             double mean, double stddev);
ROCRANDAPI rocrand_status rocrand_generate_log_normal_half(rocrand_generator generator,
                                                           half* output_data, size_t n, half mean,
                                                           half stddev);
/** @} */

/** Poisson counts of mean 0 < lambda <= 1e9. The generator keeps a table for its latest mean; for
 * many means, give crossrand_draw() an array of them. */
ROCRANDAPI rocrand_status rocrand_generate_poisson(rocrand_generator generator,
                                                   unsigned int* output_data, size_t n,
                                                   double lambda);

/** Allocates now what the first draw would. Optional. */
ROCRANDAPI rocrand_status rocrand_initialize_generator(rocrand_generator generator);
/** Queues later work in this GPU stream. The position stays, and no synchronisation is needed
 * between the old GPU stream and the new. */
ROCRANDAPI rocrand_status rocrand_set_stream(rocrand_generator generator, hipStream_t stream);

/** @name Settings
 * Each of these restarts the generator, and keeps the other settings.
 * @{ */
/** The default is 0. A scrambled Sobol generator takes its scramble from the seed; a plain one
 * accepts a seed and ignores it. */
ROCRANDAPI rocrand_status rocrand_set_seed(rocrand_generator generator, unsigned long long seed);
/** For lfsr113. A word below 2, 8, 16 or 128, in turn, is raised by that much. */
ROCRANDAPI rocrand_status rocrand_set_seed_uint4(rocrand_generator generator, uint4 seed);
/** Starts that many of the engine's words further on; for Sobol, points. mtgp32 has no offset. To
 * count in values, use crossrand_discard(). */
ROCRANDAPI rocrand_status rocrand_set_offset(rocrand_generator generator,
                                             unsigned long long offset);
/** Only cuRAND's orderings change the stream, and #CROSSRAND_ORDERING_POINT_MAJOR its layout. */
ROCRANDAPI rocrand_status rocrand_set_ordering(rocrand_generator generator, rocrand_ordering order);
/** For Sobol: 1 to 20000; crossrand_set_dimensions() has more. By default a call then writes one
 * dimension after another, so with 2 dimensions six values are x0, x1, x2, y0, y1, y2. */
ROCRANDAPI rocrand_status rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator,
                                                                        unsigned int dimensions);
/** @} */

/** The library's #ROCRAND_VERSION. */
ROCRANDAPI rocrand_status rocrand_get_version(int* version);

/** @name Tables of discrete distributions
 * For rocrand_discrete(), in the memory that rocrand_create_generator() would fill.
 * @{ */
/** Gives offset + i in proportion to probability i. These are weights in host memory: finite, not
 * negative and not all zero.
 *
 *     const double weights[] = {1, 1, 1, 1, 1, 2};  // a loaded die
 *     rocrand_discrete_distribution die;
 *     rocrand_create_discrete_distribution(weights, 6, 1, &die);
 */
ROCRANDAPI rocrand_status rocrand_create_discrete_distribution(
    const double* probabilities, unsigned int size, unsigned int offset,
    rocrand_discrete_distribution* discrete_distribution);
/** Gives Poisson counts of mean 0 < lambda <= 1e9. */
ROCRANDAPI rocrand_status rocrand_create_poisson_distribution(
    double lambda, rocrand_discrete_distribution* discrete_distribution);
/** For tables on any back end. Null, or tables already destroyed, give OUT_OF_RANGE. */
ROCRANDAPI rocrand_status
rocrand_destroy_discrete_distribution(rocrand_discrete_distribution discrete_distribution);
/** @} */

/** @name Tables for Sobol states
 * Host memory that the library owns: [20000][32] and [20000][64] vectors, and 20000 constants. The
 * scrambled ones are those of seed 0.
 * @{ */
ROCRANDAPI rocrand_status rocrand_get_direction_vectors32(const unsigned int** vectors,
                                                          rocrand_direction_vector_set set);
ROCRANDAPI rocrand_status rocrand_get_direction_vectors64(const unsigned long long** vectors,
                                                          rocrand_direction_vector_set set);
ROCRANDAPI rocrand_status rocrand_get_scramble_constants32(const unsigned int** constants);
ROCRANDAPI rocrand_status rocrand_get_scramble_constants64(const unsigned long long** constants);
/** @} */

/* ---- crossrand's additions ---- */

/** The cause of the latest failure on this thread. */
ROCRANDAPI const char* crossrand_last_error(void);

/** The name and type of engine 0, 1, ...; null past the last.
 *
 *     rocrand_rng_type type;
 *     const char* name;
 *     for (size_t i = 0; (name = crossrand_get_engine(i, &type)); ++i) puts(name);
 */
ROCRANDAPI const char* crossrand_get_engine(size_t index, rocrand_rng_type* rng_type);

/** Turns DEFAULT and AUTO into GPU or CPU. Fails with NO_DEVICE for a GPU that is not there. */
ROCRANDAPI rocrand_status crossrand_resolve_backend(crossrand_backend backend,
                                                    crossrand_backend* resolved);
/** Such as "NVIDIA H200" or "CPU (avx2)"; valid until this thread's next call. */
ROCRANDAPI rocrand_status crossrand_get_device_name(crossrand_backend backend, const char** name);

/** A generator on the back end of your choice. Release it with rocrand_destroy_generator(). */
ROCRANDAPI rocrand_status crossrand_create_generator(rocrand_generator* generator,
                                                     rocrand_rng_type rng_type,
                                                     crossrand_backend backend);
/** Where the generator runs: GPU or CPU. */
ROCRANDAPI rocrand_status crossrand_get_backend(rocrand_generator generator,
                                                crossrand_backend* backend);

/** Leaves the generator as drawing n values would, in O(log n) time; mtgp32 takes O(n).
 * `distribution` names the type too. A worker that fills values `first` onwards of a shared array:
 *
 *     crossrand_discard(generator, CROSSRAND_NORMAL_FLOAT, first);
 *     rocrand_generate_normal(generator, share, count, 0, 1);
 */
ROCRANDAPI rocrand_status crossrand_discard(rocrand_generator generator,
                                            crossrand_distribution distribution,
                                            unsigned long long n);

/** Restarts with words in place of a seed: 127 for alfg and gfsr, 4 for lfsr113, and for pcg64dxsm
 * 8: NumPy's `state` and then its `inc`, low words first. */
ROCRANDAPI rocrand_status crossrand_set_seed_words(rocrand_generator generator,
                                                   const unsigned int* words, size_t count);

/** @name Checkpoints
 * Checkpoints hold the engine, its settings and its position, and load on any back end. Saving and
 * loading wait for the generator's GPU work. The GPU stream and the workers are not saved.
 *
 *     size_t size;
 *     crossrand_save(generator, NULL, 0, &size);
 *     void* bytes = malloc(size);
 *     crossrand_save(generator, bytes, size, &size);
 *     crossrand_restore_generator(&twin, bytes, size, CROSSRAND_BACKEND_CPU);
 *
 * @{ */
/** Sets `*size` to the bytes needed, and writes them unless `bytes` is null. */
ROCRANDAPI rocrand_status crossrand_save(rocrand_generator generator, void* bytes, size_t capacity,
                                         size_t* size);
/** The generator must be of the checkpoint's engine. */
ROCRANDAPI rocrand_status crossrand_load(rocrand_generator generator, const void* bytes,
                                         size_t size);
/** An existing file is replaced only once the new one is whole. A link is followed, and stays. */
ROCRANDAPI rocrand_status crossrand_save_file(rocrand_generator generator, const char* path);
/** crossrand_load(), from a file. */
ROCRANDAPI rocrand_status crossrand_load_file(rocrand_generator generator, const char* path);
/** Makes a generator of whichever engine was saved. */
ROCRANDAPI rocrand_status crossrand_restore_generator(rocrand_generator* generator,
                                                      const void* bytes, size_t size,
                                                      crossrand_backend backend);
/** Makes a generator that goes on as `original` would. DEFAULT means the original's back end; on
 * that one, the copy also has its device, GPU stream and workers. */
ROCRANDAPI rocrand_status crossrand_copy_generator(rocrand_generator* copy,
                                                   rocrand_generator original,
                                                   crossrand_backend backend);
/** @} */

/** The most CPU threads or GPU blocks that a fill may use; 0 is automatic. No value changes. */
ROCRANDAPI rocrand_status crossrand_set_workers(rocrand_generator generator, unsigned int workers);

/** Runs `calls(context)`, which makes any calls of a generator on the CPU, and returns its status.
 * Meanwhile it calls `should_stop(context)` on this thread: about ten times a second, and at the
 * end. An answer other than 0 stops the work with CROSSRAND_STATUS_INTERRUPTED. After that or any
 * other failure the generator is as it was before `calls`, but outputs may be partly written.
 *
 * `should_stop` may only save or copy this generator, and finds it as it was before `calls`. */
ROCRANDAPI rocrand_status crossrand_run_interruptibly(rocrand_generator generator,
                                                      rocrand_status (*calls)(void* context),
                                                      int (*should_stop)(void* context),
                                                      void* context);

/** rocrand_create_discrete_distribution(), on a back end of your choice. */
ROCRANDAPI rocrand_status crossrand_create_discrete_distribution(
    crossrand_backend backend, const double* probabilities, unsigned int size, unsigned int offset,
    rocrand_discrete_distribution* discrete_distribution);
/** rocrand_create_poisson_distribution(), on a back end of your choice. */
ROCRANDAPI rocrand_status crossrand_create_poisson_distribution(
    crossrand_backend backend, double lambda, rocrand_discrete_distribution* discrete_distribution);

/** Uninitialised memory that the back end's generators can fill; null for a size of 0.
 *
 *     void* memory;
 *     crossrand_allocate(backend, &memory, n, sizeof(float));
 *     rocrand_generate_uniform(generator, (float*)memory, n);
 *     crossrand_copy(backend, on_host, memory, n * sizeof(float));
 *     crossrand_free(backend, memory);
 */
ROCRANDAPI rocrand_status crossrand_allocate(crossrand_backend backend, void** memory, size_t count,
                                             size_t element_size);
/** Releases memory from crossrand_allocate() on the same back end. */
ROCRANDAPI rocrand_status crossrand_free(crossrand_backend backend, void* memory);
/** Copies between a back end's memory and the host's, in either direction, after all pending GPU
 * work. */
ROCRANDAPI rocrand_status crossrand_copy(crossrand_backend backend, void* destination,
                                         const void* source, size_t bytes);

#ifdef __cplusplus
}
#endif

#include "rocrand_special_distributions.h"

#endif
