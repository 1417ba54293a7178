/** @file
 * The enumerations of the C API. Values from 1000 up are crossrand's own, and so are the engines
 * from 590, since programs know a quasi-random one by its hundreds. */
#ifndef ROCRAND_TYPES_H_
#define ROCRAND_TYPES_H_

/* In C++ a fixed base makes every int a legal value, so that a bad one can be refused. */
#ifdef __cplusplus
#define CROSSRAND_ENUM(name) enum name : int
#else
#define CROSSRAND_ENUM(name) enum name
#endif

/** An engine with its settings and position, on one back end. */
typedef struct rocrand_generator_base_type* rocrand_generator;

/** What a call returns. crossrand_last_error() names the cause of a failure. */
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
    CROSSRAND_STATUS_BAD_CHECKPOINT = 1001,
    CROSSRAND_STATUS_FILE_ERROR = 1002, /**< It also sets `errno`. */
    CROSSRAND_STATUS_INTERRUPTED = 1003,
} rocrand_status;

/** The engines. Without a stream to keep, choose ROCRAND_RNG_PSEUDO_PHILOX4_32_10. */
typedef CROSSRAND_ENUM(rocrand_rng_type){
    ROCRAND_RNG_PSEUDO_DEFAULT = 400, /**< xorwow */
    ROCRAND_RNG_PSEUDO_XORWOW = 401,          ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
    ROCRAND_RNG_PSEUDO_MTGP32 = 403,          ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
    ROCRAND_RNG_PSEUDO_MRG31K3P = 405,        ROCRAND_RNG_PSEUDO_LFSR113 = 406,
    ROCRAND_RNG_PSEUDO_MT19937 = 407,         ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 = 408,
    ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 = 409, ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 = 410,
    ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 = 411, ROCRAND_RNG_QUASI_DEFAULT = 500, /**< sobol32 */
    ROCRAND_RNG_QUASI_SOBOL32 = 501,          ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
    ROCRAND_RNG_QUASI_SOBOL64 = 504,          ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 505,
    ROCRAND_RNG_PSEUDO_ALFG = 1000,           ROCRAND_RNG_PSEUDO_GFSR = 1001,
    ROCRAND_RNG_PSEUDO_XORSHIFT128 = 1002,    ROCRAND_RNG_PSEUDO_PCG64_DXSM = 1003,
    ROCRAND_RNG_PSEUDO_PHILOX4_32_7 = 1004,   ROCRAND_RNG_PSEUDO_XOSHIRO256PP = 1005,
    ROCRAND_RNG_QUASI_OWEN_SOBOL32 = 590,     ROCRAND_RNG_QUASI_OWEN_SOBOL64 = 591,
} rocrand_rng_type;

/** rocRAND's pseudo-random orderings all give one stream. Two of ours give cuRAND's streams, for
 * xorwow, mrg32k3a and Philox. The last has Sobol write one point after another. */
typedef CROSSRAND_ENUM(rocrand_ordering){
    ROCRAND_ORDERING_PSEUDO_BEST = 100,       ROCRAND_ORDERING_PSEUDO_DEFAULT = 101,
    ROCRAND_ORDERING_PSEUDO_SEEDED = 102,     ROCRAND_ORDERING_PSEUDO_LEGACY = 103,
    ROCRAND_ORDERING_PSEUDO_DYNAMIC = 104,    ROCRAND_ORDERING_QUASI_DEFAULT = 201,
    CROSSRAND_ORDERING_CURAND_DEFAULT = 1000, CROSSRAND_ORDERING_CURAND_LEGACY = 1001,
    CROSSRAND_ORDERING_POINT_MAJOR = 1002,
} rocrand_ordering;

/** Joe and Kuo's direction vectors, plain or with the scramble of seed 0. */
typedef CROSSRAND_ENUM(rocrand_direction_vector_set){
    ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
    ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
    ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
    ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
} rocrand_direction_vector_set;

/** Where a generator runs, and where the memory that it fills lives. */
typedef CROSSRAND_ENUM(crossrand_backend){
    CROSSRAND_BACKEND_DEFAULT = 1000, /**< The GPU in a GPU build, else the CPU. */
    CROSSRAND_BACKEND_AUTO = 1001,    /**< The GPU if there is one, else the CPU. */
    CROSSRAND_BACKEND_GPU = 1002,
    CROSSRAND_BACKEND_CPU = 1003,
} crossrand_backend;

/** A distribution, for crossrand_draw(); or a *kind*, which is a distribution in one type, for
 * crossrand_discard(). crossrand_get_kind() and CROSSRAND_KIND() give the one from the other. */
typedef CROSSRAND_ENUM(crossrand_distribution){
    CROSSRAND_BITS_8 = 1000,
    CROSSRAND_BITS_16,
    CROSSRAND_BITS_32,
    CROSSRAND_UNIFORM_HALF,
    CROSSRAND_UNIFORM_FLOAT,
    CROSSRAND_UNIFORM_DOUBLE,
    CROSSRAND_NORMAL_HALF,
    CROSSRAND_NORMAL_FLOAT,
    CROSSRAND_NORMAL_DOUBLE,
    CROSSRAND_LOG_NORMAL_HALF,
    CROSSRAND_LOG_NORMAL_FLOAT,
    CROSSRAND_LOG_NORMAL_DOUBLE,
    CROSSRAND_BITS_64 = 1013,
    CROSSRAND_UNIFORM_BFLOAT16 = 1050,
    CROSSRAND_NORMAL_BFLOAT16 = 1053,
    CROSSRAND_LOG_NORMAL_BFLOAT16 = 1056,
#include "rocrand_distribution_numbers.inc"
} crossrand_distribution;

/** The type of the values behind a `void*`. */
typedef CROSSRAND_ENUM(crossrand_type){
    CROSSRAND_UINT8, CROSSRAND_UINT16,   CROSSRAND_UINT32, CROSSRAND_UINT64,
    CROSSRAND_INT8,  CROSSRAND_INT16,    CROSSRAND_INT32,  CROSSRAND_INT64,
    CROSSRAND_HALF,  CROSSRAND_BFLOAT16, CROSSRAND_FLOAT,  CROSSRAND_DOUBLE,
} crossrand_type;

/** For crossrand_discard(): `CROSSRAND_KIND(CROSSRAND_GAMMA, CROSSRAND_FLOAT)`. */
#define CROSSRAND_KIND(distribution, type) \
    ((crossrand_distribution)((int)(distribution) + (int)(type)))

/** How a distribution's values come from an engine's words. */
typedef CROSSRAND_ENUM(crossrand_form){
    CROSSRAND_FORM_VALUE,       /**< Each value from its own words. */
    CROSSRAND_FORM_FUSED,       /**< The same, in the engine's own kernel: rocRAND's five. */
    CROSSRAND_FORM_ROW,         /**< The last axis holds one draw, which takes four words. */
    CROSSRAND_FORM_MAP,         /**< The last axis holds a linear map of as many normal values. */
    CROSSRAND_FORM_PERMUTATION, /**< The whole output is one draw. */
} crossrand_form;

/** What a parameter's values are. */
typedef CROSSRAND_ENUM(crossrand_parameter_kind){
    CROSSRAND_PARAMETER_REAL,
    CROSSRAND_PARAMETER_WHOLE,
    CROSSRAND_PARAMETER_TABLE,
} crossrand_parameter_kind;

/** How each element x of an array of parameters is read. */
typedef CROSSRAND_ENUM(crossrand_reading){
    CROSSRAND_AS_GIVEN,
    CROSSRAND_RECIPROCAL, /**< 1 / x in double, for a real number: a scale in a rate's place. */
    CROSSRAND_LESS_ONE,   /**< x - 1, for an end of `integers` that is to be left out. */
} crossrand_reading;

/** [low, high), (low, high] and (low, high). */
typedef CROSSRAND_ENUM(crossrand_ends){
    CROSSRAND_CLOSED_OPEN,
    CROSSRAND_OPEN_CLOSED,
    CROSSRAND_OPEN_OPEN,
} crossrand_ends;

/** One number for all the values, or, unless `each` is null, an array with one for each value. */
typedef struct crossrand_parameter {
    const void* each;
    double all;
} crossrand_parameter;

#endif
