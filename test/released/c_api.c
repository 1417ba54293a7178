/* The C API of release 0.1.0, on the GPU if there is one. */
#include <rocrand_laws.h>
#include <stdlib.h>

#include "digest.h"

enum { n = 101 };
static const crossrand_backend where = CROSSRAND_BACKEND_AUTO;
static rocrand_generator g;
static void* out;

static void check(rocrand_status status) {
    if (status == ROCRAND_STATUS_SUCCESS) return;
    printf("%s\n", crossrand_last_error());
    exit(1);
}

static void* copy_of(const void* values, size_t bytes) {
    void* memory = NULL;
    check(crossrand_allocate(where, &memory, bytes, 1));
    check(crossrand_copy(where, memory, values, bytes));
    return memory;
}

/* Calls follow each other, so each line also shows where the last one left the generator. */
static void show(const char* call, rocrand_status status) {
    unsigned char bytes[n * 8];
    check(crossrand_copy(where, bytes, out, sizeof bytes));
    printf("%3d ", (int)status);
    print_digest(call, bytes, sizeof bytes);
}
#define SHOW(function, ...) show(#function, function(g, __VA_ARGS__))

static void draw_rocrands(void) {
    SHOW(rocrand_generate, out, n);
    SHOW(rocrand_generate_char, out, n);
    SHOW(rocrand_generate_short, out, n);
    SHOW(rocrand_generate_long_long, out, n);
    SHOW(rocrand_generate_uniform, out, n);
    SHOW(rocrand_generate_uniform_double, out, n);
    SHOW(rocrand_generate_uniform_half, out, n);
    SHOW(rocrand_generate_normal, out, n, 0.1F, 2);
    SHOW(rocrand_generate_normal_double, out, n, 0.1, 2);
    SHOW(rocrand_generate_log_normal, out, n, 0.1F, 2);
    SHOW(rocrand_generate_log_normal_double, out, n, 0.1, 2);
    SHOW(rocrand_generate_poisson, out, n, 7.5);
    SHOW(crossrand_discard, CROSSRAND_NORMAL_FLOAT, 1001);
    SHOW(crossrand_generate_uniform_bfloat16, out, n);
    SHOW(crossrand_generate_normal_bfloat16, out, n, 0.1F, 2);
    SHOW(crossrand_generate_log_normal_bfloat16, out, n, 0.1F, 2);
}

static void draw_the_others(void) {
    SHOW(crossrand_generate_integers, out, CROSSRAND_INT16, n, -5, 900);
    SHOW(crossrand_generate_unsigned_integers, out, CROSSRAND_UINT64, n, 3, ~0ULL - 1);
    SHOW(crossrand_generate_interval, out, CROSSRAND_HALF, n, -1, 3, CROSSRAND_OPEN_OPEN);
    SHOW(crossrand_generate_bernoulli, out, n, 0.3);
    SHOW(crossrand_generate_packed_bernoulli, out, n, 0.3);
    SHOW(crossrand_generate_exponential, out, CROSSRAND_FLOAT, n, 0.7);
    SHOW(crossrand_generate_gamma, out, CROSSRAND_DOUBLE, n, 2.1, 3);
    SHOW(crossrand_discard, CROSSRAND_KIND(CROSSRAND_GAMMA, CROSSRAND_DOUBLE), 1001);
    SHOW(crossrand_generate_chi_squared, out, CROSSRAND_FLOAT, n, 4.1);
    SHOW(crossrand_generate_beta, out, CROSSRAND_FLOAT, n, 2.1, 5);
    SHOW(crossrand_generate_student_t, out, CROSSRAND_DOUBLE, n, 4.1);
    SHOW(crossrand_generate_cauchy, out, CROSSRAND_FLOAT, n, 0.1, 2);
    SHOW(crossrand_generate_weibull, out, CROSSRAND_FLOAT, n, 1.7, 2);
    SHOW(crossrand_generate_truncated_normal, out, CROSSRAND_DOUBLE, n, 0.1, 2, -1, 3);
    SHOW(crossrand_generate_binomial, out, n, 100, 0.3);
    SHOW(crossrand_generate_geometric, out, CROSSRAND_UINT64, n, 0.01);
    SHOW(crossrand_generate_permutation, out, CROSSRAND_INT32, n);
    SHOW(crossrand_shuffle, out, out, n, 4);
    SHOW(crossrand_generate_gamma, out, CROSSRAND_FLOAT, n, -1, 1);
    SHOW(crossrand_generate_gamma, out, CROSSRAND_HALF, n, 1, 1);
    SHOW(crossrand_generate_integers, out, CROSSRAND_INT8, n, 0, 128);
}

static void draw_from_arrays(void) {
    const double weights[] = {1, 4, 2, 3, 5};
    float reals[n];
    for (int i = 0; i < n; ++i) reals[i] = 1.25F + (float)i;
    void* const array = copy_of(reals, sizeof reals);
    const crossrand_parameter each = {array, 0};
    const crossrand_parameter third = {NULL, 1.0 / 3};
    const crossrand_parameter fifty = {NULL, 50};
    SHOW(crossrand_generate_normal_each, out, CROSSRAND_FLOAT, n, third, each);
    SHOW(crossrand_generate_gamma_each, out, CROSSRAND_FLOAT, n, each, third);
    SHOW(crossrand_generate_poisson_each, out, n, CROSSRAND_FLOAT, each);
    SHOW(crossrand_generate_poisson_each, out, n, CROSSRAND_DOUBLE, fifty);
    SHOW(crossrand_generate_binomial_each, out, n, fifty, CROSSRAND_FLOAT, third);
    check(crossrand_free(where, array));

    rocrand_discrete_distribution table = NULL;
    check(crossrand_create_discrete_distribution(where, weights, 5, 10, &table));
    SHOW(crossrand_generate_discrete, out, n, table);
    check(rocrand_destroy_discrete_distribution(table));
}

int main(void) {
    static const unsigned char zeros[n * 8];
    const rocrand_rng_type engines[] = {
        ROCRAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_PSEUDO_THREEFRY4_64_20,
        ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, ROCRAND_RNG_PSEUDO_XORWOW};
    out = copy_of(zeros, sizeof zeros);
    for (size_t i = 0; i < sizeof engines / sizeof *engines; ++i) {
        check(crossrand_create_generator(&g, engines[i], where));
        check(rocrand_set_seed(g, 42));
        check(rocrand_set_offset(g, 5));
        draw_rocrands();
        /* These streams of xorwow have been corrected since. */
        if (engines[i] != ROCRAND_RNG_PSEUDO_XORWOW) {
            draw_the_others();
            draw_from_arrays();
        }
        check(rocrand_destroy_generator(g));
    }
    check(crossrand_free(where, out));
    return 0;
}
