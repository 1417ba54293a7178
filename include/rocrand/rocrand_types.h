/* The enumerations of the C API. Values from 1000 up are crossrand's own. */
#ifndef ROCRAND_TYPES_H_
#define ROCRAND_TYPES_H_

/* In C++ a fixed base makes every int a legal value, so that a bad one can be refused. */
#ifdef __cplusplus
#define CROSSRAND_ENUM(name) enum name : int
#else
#define CROSSRAND_ENUM(name) enum name
#endif

typedef struct rocrand_generator_base_type* rocrand_generator;

typedef CROSSRAND_ENUM(rocrand_status){
    ROCRAND_STATUS_SUCCESS = 0,
    ROCRAND_STATUS_VERSION_MISMATCH = 100,
    ROCRAND_STATUS_NOT_CREATED = 101,
    ROCRAND_STATUS_ALLOCATION_FAILED = 102,
    ROCRAND_STATUS_TYPE_ERROR = 103,
    ROCRAND_STATUS_OUT_OF_RANGE = 104,
    ROCRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    ROCRAND_STATUS_LAUNCH_FAILURE = 107,
    ROCRAND_STATUS_INTERNAL_ERROR = 108,
    ROCRAND_STATUS_NO_DEVICE = 1000,
} rocrand_status;

typedef CROSSRAND_ENUM(rocrand_rng_type){
    ROCRAND_RNG_PSEUDO_DEFAULT = 400, /* xorwow */
    ROCRAND_RNG_PSEUDO_XORWOW = 401,  ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
    ROCRAND_RNG_PSEUDO_MTGP32 = 403,  ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
    ROCRAND_RNG_QUASI_DEFAULT = 500, /* sobol32 */
    ROCRAND_RNG_QUASI_SOBOL32 = 501,  ROCRAND_RNG_PSEUDO_ALFG = 1000,
    ROCRAND_RNG_PSEUDO_GFSR = 1001,   ROCRAND_RNG_PSEUDO_XORSHIFT128 = 1002,
} rocrand_rng_type;

/* All the pseudo-random orderings give the same stream. */
typedef CROSSRAND_ENUM(rocrand_ordering){
    ROCRAND_ORDERING_PSEUDO_BEST = 100,    ROCRAND_ORDERING_PSEUDO_DEFAULT = 101,
    ROCRAND_ORDERING_PSEUDO_SEEDED = 102,  ROCRAND_ORDERING_PSEUDO_LEGACY = 103,
    ROCRAND_ORDERING_PSEUDO_DYNAMIC = 104, ROCRAND_ORDERING_QUASI_DEFAULT = 201,
} rocrand_ordering;

typedef CROSSRAND_ENUM(rocrand_direction_vector_set){
    ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
} rocrand_direction_vector_set;

/* Where a generator runs, and where the memory that it fills lives. */
typedef CROSSRAND_ENUM(crossrand_backend){
    CROSSRAND_BACKEND_DEFAULT = 1000, /* the GPU in a GPU build, else the CPU */
    CROSSRAND_BACKEND_AUTO = 1001,    /* the GPU if there is one, else the CPU */
    CROSSRAND_BACKEND_GPU = 1002,
    CROSSRAND_BACKEND_CPU = 1003,
} crossrand_backend;

/* A distribution and type: one for each rocrand_generate function. */
typedef CROSSRAND_ENUM(crossrand_distribution){
    CROSSRAND_BITS_8 = 1000,   CROSSRAND_BITS_16,          CROSSRAND_BITS_32,
    CROSSRAND_UNIFORM_HALF,    CROSSRAND_UNIFORM_FLOAT,    CROSSRAND_UNIFORM_DOUBLE,
    CROSSRAND_NORMAL_HALF,     CROSSRAND_NORMAL_FLOAT,     CROSSRAND_NORMAL_DOUBLE,
    CROSSRAND_LOG_NORMAL_HALF, CROSSRAND_LOG_NORMAL_FLOAT, CROSSRAND_LOG_NORMAL_DOUBLE,
    CROSSRAND_POISSON,
} crossrand_distribution;

#endif
