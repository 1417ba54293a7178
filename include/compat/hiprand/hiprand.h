/** @file
 * hipRAND's C API, as inline calls of rocrand.h, so that it gives one stream on AMD, NVIDIA and the
 * CPU. That stream is rocRAND's; or, with CROSSRAND_CURAND_STREAMS defined, cuRAND's for xorwow,
 * mrg32k3a and Philox. The drop-in's libhiprand exports the same functions. */
#ifndef HIPRAND_H_
#define HIPRAND_H_

#include <hip/hip_runtime.h>

#include "../../rocrand/rocrand.h"
#include "hiprand_types.h"
#include "hiprand_version.h"

static inline hiprandStatus_t to_hiprand_status(rocrand_status status) {
    if (status == ROCRAND_STATUS_LAUNCH_FAILURE) return HIPRAND_STATUS_LAUNCH_FAILURE;
    if (status == ROCRAND_STATUS_NO_DEVICE) return HIPRAND_STATUS_INITIALIZATION_FAILED;
    /* The rest of those below it have the same numbers. */
    return status < ROCRAND_STATUS_LAUNCH_FAILURE ? (hiprandStatus_t)status
                                                  : HIPRAND_STATUS_INTERNAL_ERROR;
}

static inline rocrand_rng_type crossrand_from_hiprand_type(hiprandRngType_t type) {
    switch (type) {
        case HIPRAND_RNG_PSEUDO_MT19937:
            return ROCRAND_RNG_PSEUDO_MT19937;
        case HIPRAND_RNG_PSEUDO_PHILOX4_32_10:
            return ROCRAND_RNG_PSEUDO_PHILOX4_32_10;
        case HIPRAND_RNG_QUASI_SOBOL64:
            return ROCRAND_RNG_QUASI_SOBOL64;
        case HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64:
            return ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
        default:
            return (rocrand_rng_type)type;
    }
}

static inline rocrand_status crossrand_order_for_hiprand(hiprandGenerator_t generator,
                                                         hiprandOrdering_t order) {
#ifdef CROSSRAND_CURAND_STREAMS
    /* The other engines refuse these orderings, and keep their own stream. */
    if (order >= HIPRAND_ORDERING_PSEUDO_BEST && order <= HIPRAND_ORDERING_PSEUDO_DYNAMIC) {
        const rocrand_status status = rocrand_set_ordering(
            generator, order == HIPRAND_ORDERING_PSEUDO_LEGACY ? CROSSRAND_ORDERING_CURAND_LEGACY
                                                               : CROSSRAND_ORDERING_CURAND_DEFAULT);
        if (status != ROCRAND_STATUS_OUT_OF_RANGE) return status;
    }
#endif
    return rocrand_set_ordering(generator, (rocrand_ordering)order);
}

static inline rocrand_status crossrand_create_for_hiprand(hiprandGenerator_t* generator,
                                                          hiprandRngType_t type,
                                                          crossrand_backend backend) {
    rocrand_status status =
        crossrand_create_generator(generator, crossrand_from_hiprand_type(type), backend);
    if (status == ROCRAND_STATUS_SUCCESS && type < HIPRAND_RNG_QUASI_DEFAULT) {
        status = crossrand_order_for_hiprand(*generator, HIPRAND_ORDERING_PSEUDO_DEFAULT);
        if (status != ROCRAND_STATUS_SUCCESS) rocrand_destroy_generator(*generator);
    }
    return status;
}

/* clang-format off */
#if defined(CROSSRAND_BUILDS_HIPRAND)
#define CROSSRAND_FORWARD(declarator, call) \
    ROCRANDAPI hiprandStatus_t declarator { return to_hiprand_status(call); }
#elif defined(CROSSRAND_LINKS_HIPRAND) && !defined(CROSSRAND_CURAND_STREAMS)
#define CROSSRAND_FORWARD(declarator, call) ROCRANDAPI hiprandStatus_t declarator;
#else
#define CROSSRAND_FORWARD(declarator, call) \
    static inline hiprandStatus_t declarator { return to_hiprand_status(call); }
#endif

#ifdef __cplusplus
extern "C" {
#endif
CROSSRAND_FORWARD(hiprandCreateGenerator(hiprandGenerator_t* generator, hiprandRngType_t rng_type),
                  crossrand_create_for_hiprand(generator, rng_type, CROSSRAND_BACKEND_DEFAULT))
CROSSRAND_FORWARD(hiprandCreateGeneratorHost(
                      hiprandGenerator_t* generator, hiprandRngType_t rng_type),
                  crossrand_create_for_hiprand(generator, rng_type, CROSSRAND_BACKEND_CPU))
CROSSRAND_FORWARD(hiprandSetGeneratorOrdering(
                      hiprandGenerator_t generator, hiprandOrdering_t order),
                  crossrand_order_for_hiprand(generator, order))
CROSSRAND_FORWARD(hiprandDestroyGenerator(hiprandGenerator_t generator),
                  rocrand_destroy_generator(generator))
CROSSRAND_FORWARD(hiprandGenerate(
                      hiprandGenerator_t generator, unsigned int* output_data, size_t n),
                  rocrand_generate(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateChar(
                      hiprandGenerator_t generator, unsigned char* output_data, size_t n),
                  rocrand_generate_char(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateShort(
                      hiprandGenerator_t generator, unsigned short* output_data, size_t n),
                  rocrand_generate_short(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateLongLong(
                      hiprandGenerator_t generator, unsigned long long* output_data, size_t n),
                  rocrand_generate_long_long(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateUniform(
                      hiprandGenerator_t generator, float* output_data, size_t n),
                  rocrand_generate_uniform(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateUniformDouble(
                      hiprandGenerator_t generator, double* output_data, size_t n),
                  rocrand_generate_uniform_double(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateUniformHalf(
                      hiprandGenerator_t generator, half* output_data, size_t n),
                  rocrand_generate_uniform_half(generator, output_data, n))
CROSSRAND_FORWARD(hiprandGenerateNormal(
                      hiprandGenerator_t generator, float* output_data, size_t n,
                      float mean, float stddev),
                  rocrand_generate_normal(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGenerateNormalDouble(
                      hiprandGenerator_t generator, double* output_data, size_t n,
                      double mean, double stddev),
                  rocrand_generate_normal_double(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGenerateNormalHalf(
                      hiprandGenerator_t generator, half* output_data, size_t n,
                      half mean, half stddev),
                  rocrand_generate_normal_half(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGenerateLogNormal(
                      hiprandGenerator_t generator, float* output_data, size_t n,
                      float mean, float stddev),
                  rocrand_generate_log_normal(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGenerateLogNormalDouble(
                      hiprandGenerator_t generator, double* output_data, size_t n,
                      double mean, double stddev),
                  rocrand_generate_log_normal_double(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGenerateLogNormalHalf(
                      hiprandGenerator_t generator, half* output_data, size_t n,
                      half mean, half stddev),
                  rocrand_generate_log_normal_half(generator, output_data, n, mean, stddev))
CROSSRAND_FORWARD(hiprandGeneratePoisson(
                      hiprandGenerator_t generator, unsigned int* output_data, size_t n,
                      double lambda),
                  rocrand_generate_poisson(generator, output_data, n, lambda))
CROSSRAND_FORWARD(hiprandGenerateSeeds(hiprandGenerator_t generator),
                  rocrand_initialize_generator(generator))
CROSSRAND_FORWARD(hiprandSetStream(hiprandGenerator_t generator, hipStream_t stream),
                  rocrand_set_stream(generator, stream))
CROSSRAND_FORWARD(hiprandSetPseudoRandomGeneratorSeed(
                      hiprandGenerator_t generator, unsigned long long seed),
                  rocrand_set_seed(generator, seed))
CROSSRAND_FORWARD(hiprandSetGeneratorOffset(
                      hiprandGenerator_t generator, unsigned long long offset),
                  rocrand_set_offset(generator, offset))
CROSSRAND_FORWARD(hiprandSetQuasiRandomGeneratorDimensions(
                      hiprandGenerator_t generator, unsigned int dimensions),
                  rocrand_set_quasi_random_generator_dimensions(generator, dimensions))
CROSSRAND_FORWARD(hiprandGetVersion(int* version),
                  rocrand_get_version(version))
CROSSRAND_FORWARD(hiprandCreatePoissonDistribution(
                      double lambda, hiprandDiscreteDistribution_t* made),
                  rocrand_create_poisson_distribution(lambda, made))
CROSSRAND_FORWARD(hiprandDestroyDistribution(hiprandDiscreteDistribution_t made),
                  rocrand_destroy_discrete_distribution(made))
CROSSRAND_FORWARD(hiprandGetDirectionVectors32(
                      hiprandDirectionVectors32_t** vectors, hiprandDirectionVectorSet_t set),
                  rocrand_get_direction_vectors32(
                      (const unsigned int**)(void*)vectors, (rocrand_direction_vector_set)set))
CROSSRAND_FORWARD(hiprandGetScrambleConstants32(const unsigned int** constants),
                  rocrand_get_scramble_constants32(constants))
CROSSRAND_FORWARD(hiprandGetDirectionVectors64(
                      hiprandDirectionVectors64_t** vectors, hiprandDirectionVectorSet_t set),
                  rocrand_get_direction_vectors64(
                      (const unsigned long long**)(void*)vectors, (rocrand_direction_vector_set)set))
CROSSRAND_FORWARD(hiprandGetScrambleConstants64(const unsigned long long** constants),
                  rocrand_get_scramble_constants64(constants))
#ifdef __cplusplus
}
#endif
#undef CROSSRAND_FORWARD
/* clang-format on */

#endif
