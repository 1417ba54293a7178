/** @file
 * cuRAND's host API, as inline calls of rocrand.h. xorwow, mrg32k3a, Philox and plain Sobol give
 * cuRAND's numbers, on NVIDIA, AMD and the CPU. docs/port-cuda.md lists what gives others. */
#ifndef CROSSRAND_CURAND_H_
#define CROSSRAND_CURAND_H_

#include <cuda_runtime.h>
#include <library_types.h>

#include "../../rocrand/rocrand.h"
#include "curand_types.h"

#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION (CURAND_VER_MAJOR * 1000 + CURAND_VER_MINOR * 100 + CURAND_VER_PATCH)
#define CURANDAPI

static inline curandStatus_t crossrand_curand_status(rocrand_status status) {
    switch (status) {
        case ROCRAND_STATUS_LAUNCH_FAILURE:
            return CURAND_STATUS_LAUNCH_FAILURE;
        case ROCRAND_STATUS_NO_DEVICE:
            return CURAND_STATUS_INITIALIZATION_FAILED;
        default: /* The rest of rocRAND's have the same numbers. */
            return status < ROCRAND_STATUS_LAUNCH_FAILURE ? (curandStatus_t)status
                                                          : CURAND_STATUS_INTERNAL_ERROR;
    }
}

static inline rocrand_rng_type crossrand_curand_engine(curandRngType_t type) {
    /* clang-format off */
    switch (type) {
        case CURAND_RNG_PSEUDO_DEFAULT:
        case CURAND_RNG_PSEUDO_XORWOW: return ROCRAND_RNG_PSEUDO_XORWOW;
        case CURAND_RNG_PSEUDO_MRG32K3A: return ROCRAND_RNG_PSEUDO_MRG32K3A;
        case CURAND_RNG_PSEUDO_MTGP32: return ROCRAND_RNG_PSEUDO_MTGP32;
        case CURAND_RNG_PSEUDO_MT19937: return ROCRAND_RNG_PSEUDO_MT19937;
        case CURAND_RNG_PSEUDO_PHILOX4_32_10: return ROCRAND_RNG_PSEUDO_PHILOX4_32_10;
        case CURAND_RNG_QUASI_DEFAULT:
        case CURAND_RNG_QUASI_SOBOL32: return ROCRAND_RNG_QUASI_SOBOL32;
        case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32: return ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32;
        case CURAND_RNG_QUASI_SOBOL64: return ROCRAND_RNG_QUASI_SOBOL64;
        case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64: return ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
        default: return (rocrand_rng_type)0;
    }
    /* clang-format on */
}

/** Sets `type`, which stays as it was for a null generator. */
static inline rocrand_status crossrand_curand_type_of(rocrand_generator generator,
                                                      rocrand_rng_type* type) {
    crossrand_settings settings;
    const rocrand_status status = crossrand_get_settings(generator, &settings);
    if (status == ROCRAND_STATUS_SUCCESS) *type = settings.type;
    return status;
}

static inline rocrand_status crossrand_curand_order(rocrand_generator generator,
                                                    curandOrdering_t order) {
    rocrand_rng_type type = ROCRAND_RNG_QUASI_DEFAULT;
    crossrand_curand_type_of(generator, &type);
    if (type != ROCRAND_RNG_PSEUDO_XORWOW && type != ROCRAND_RNG_PSEUDO_MRG32K3A &&
        type != ROCRAND_RNG_PSEUDO_PHILOX4_32_10) {
        return rocrand_set_ordering(generator, (rocrand_ordering)order);
    }
    switch (order) {
        case CURAND_ORDERING_PSEUDO_LEGACY:
            return rocrand_set_ordering(generator, CROSSRAND_ORDERING_CURAND_LEGACY);
        case CURAND_ORDERING_PSEUDO_BEST:
        case CURAND_ORDERING_PSEUDO_DEFAULT:
        case CURAND_ORDERING_PSEUDO_DYNAMIC: /* It promises no particular numbers. */
            return rocrand_set_ordering(generator, CROSSRAND_ORDERING_CURAND_DEFAULT);
        default: /* The seeded ordering does, and they are not reproduced. */
            return ROCRAND_STATUS_OUT_OF_RANGE;
    }
}

static inline rocrand_status crossrand_curand_create(curandGenerator_t* generator,
                                                     curandRngType_t type,
                                                     crossrand_backend backend) {
    rocrand_generator made = NULL; /* NOLINT(modernize-use-nullptr): this is C too. */
    rocrand_status status;
    if (!generator) return ROCRAND_STATUS_OUT_OF_RANGE;
    status = crossrand_create_generator(&made, crossrand_curand_engine(type), backend);
    if (status == ROCRAND_STATUS_SUCCESS && type < CURAND_RNG_QUASI_DEFAULT)
        status = crossrand_curand_order(made, CURAND_ORDERING_PSEUDO_DEFAULT);
    if (status == ROCRAND_STATUS_SUCCESS) {
        *generator = (curandGenerator_t)made;
    } else {
        rocrand_destroy_generator(made);
    }
    return status;
}

/** cuRAND's Sobol has no seed. */
static inline rocrand_status crossrand_curand_seed(rocrand_generator generator,
                                                   unsigned long long seed) {
    rocrand_rng_type type = ROCRAND_RNG_PSEUDO_DEFAULT;
    crossrand_curand_type_of(generator, &type);
    return type >= ROCRAND_RNG_QUASI_DEFAULT ? ROCRAND_STATUS_TYPE_ERROR
                                             : rocrand_set_seed(generator, seed);
}

static inline rocrand_status crossrand_curand_report(int* result, int value) {
    if (!result || value < 0) return ROCRAND_STATUS_OUT_OF_RANGE;
    *result = value;
    return ROCRAND_STATUS_SUCCESS;
}

/* clang-format off */
#define CROSSRAND_CALL(declarator, call) \
    static inline curandStatus_t declarator { return crossrand_curand_status(call); }
#define CROSSRAND_OURS ((rocrand_generator)generator)
#define CROSSRAND_FILL(name, ours, Value)                                             \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                  \
    CROSSRAND_CALL(name(curandGenerator_t generator, Value* output, size_t n),        \
                   ours(CROSSRAND_OURS, output, n))
#define CROSSRAND_SCALED_FILL(name, ours, Real)                                                    \
    /* NOLINTNEXTLINE(bugprone-macro-parentheses) */                                               \
    CROSSRAND_CALL(name(curandGenerator_t generator, Real* output, size_t n, Real mean, Real stddev), \
                   ours(CROSSRAND_OURS, output, n, mean, stddev))

CROSSRAND_CALL(curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type),
               crossrand_curand_create(generator, type, CROSSRAND_BACKEND_DEFAULT))
CROSSRAND_CALL(curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type),
               crossrand_curand_create(generator, type, CROSSRAND_BACKEND_CPU))
CROSSRAND_CALL(curandDestroyGenerator(curandGenerator_t generator),
               generator ? rocrand_destroy_generator(CROSSRAND_OURS) : ROCRAND_STATUS_NOT_CREATED)
CROSSRAND_CALL(curandSetStream(curandGenerator_t generator, cudaStream_t stream),
               rocrand_set_stream(CROSSRAND_OURS, stream))
CROSSRAND_CALL(curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator, unsigned long long seed),
               crossrand_curand_seed(CROSSRAND_OURS, seed))
CROSSRAND_CALL(curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset),
               rocrand_set_offset(CROSSRAND_OURS, offset))
CROSSRAND_CALL(curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order),
               crossrand_curand_order(CROSSRAND_OURS, order))
CROSSRAND_CALL(curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator, unsigned int count),
               rocrand_set_quasi_random_generator_dimensions(CROSSRAND_OURS, count))
CROSSRAND_CALL(curandGenerateSeeds(curandGenerator_t generator),
               rocrand_initialize_generator(CROSSRAND_OURS))

CROSSRAND_FILL(curandGenerate, rocrand_generate, unsigned int)
CROSSRAND_FILL(curandGenerateLongLong, rocrand_generate_long_long, unsigned long long)
CROSSRAND_FILL(curandGenerateUniform, rocrand_generate_uniform, float)
CROSSRAND_FILL(curandGenerateUniformDouble, rocrand_generate_uniform_double, double)
CROSSRAND_SCALED_FILL(curandGenerateNormal, rocrand_generate_normal, float)
CROSSRAND_SCALED_FILL(curandGenerateNormalDouble, rocrand_generate_normal_double, double)
CROSSRAND_SCALED_FILL(curandGenerateLogNormal, rocrand_generate_log_normal, float)
CROSSRAND_SCALED_FILL(curandGenerateLogNormalDouble, rocrand_generate_log_normal_double, double)
CROSSRAND_CALL(curandGeneratePoisson(curandGenerator_t generator, unsigned int* output, size_t n, double lambda),
               rocrand_generate_poisson(CROSSRAND_OURS, output, n, lambda))

CROSSRAND_CALL(curandCreatePoissonDistribution(double lambda, curandDiscreteDistribution_t* made),
               rocrand_create_poisson_distribution(lambda, made))
CROSSRAND_CALL(curandDestroyDistribution(curandDiscreteDistribution_t made),
               rocrand_destroy_discrete_distribution(made))
CROSSRAND_CALL(curandGetDirectionVectors32(curandDirectionVectors32_t** vectors, curandDirectionVectorSet_t set),
               rocrand_get_direction_vectors32((const unsigned int**)(void*)vectors, (rocrand_direction_vector_set)set))
CROSSRAND_CALL(curandGetDirectionVectors64(curandDirectionVectors64_t** vectors, curandDirectionVectorSet_t set),
               rocrand_get_direction_vectors64((const unsigned long long**)(void*)vectors, (rocrand_direction_vector_set)set))
CROSSRAND_CALL(curandGetScrambleConstants32(unsigned int** constants),
               rocrand_get_scramble_constants32((const unsigned int**)(void*)constants))
CROSSRAND_CALL(curandGetScrambleConstants64(unsigned long long** constants),
               rocrand_get_scramble_constants64((const unsigned long long**)(void*)constants))

CROSSRAND_CALL(curandGetVersion(int* version), crossrand_curand_report(version, CURAND_VERSION))
CROSSRAND_CALL(curandGetProperty(libraryPropertyType property, int* value),
               crossrand_curand_report(value, property == MAJOR_VERSION ? CURAND_VER_MAJOR
                                            : property == MINOR_VERSION ? CURAND_VER_MINOR
                                            : property == PATCH_LEVEL   ? CURAND_VER_PATCH : -1))

#undef CROSSRAND_SCALED_FILL
#undef CROSSRAND_FILL
#undef CROSSRAND_OURS
#undef CROSSRAND_CALL
/* clang-format on */

#endif
