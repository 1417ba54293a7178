/* The manual's examples of rocrand.h. */
#include <rocrand.h>
#include <stdio.h>
#include <string.h>

/* The value that the manual's Python prints. */
static int is_first_wait(float value) { return value > 7.85165F && value < 7.85175F; }

static int draws_by_name(rocrand_generator generator) {
    float waits[1000];
    rocrand_status status =
        crossrand_generate_gamma(generator, waits, CROSSRAND_FLOAT, 1000, 2.5, 3);
    return status == ROCRAND_STATUS_SUCCESS && is_first_wait(waits[0]);
}

static int draws_by_number(rocrand_generator generator) {
    float waits[1000];
    const size_t shape[] = {1000};
    const crossrand_argument arguments[] = {crossrand_real(2.5), crossrand_real(3)};
    rocrand_status status =
        crossrand_draw(generator, CROSSRAND_GAMMA, waits, CROSSRAND_FLOAT, 1, shape, arguments, 2);
    return status == ROCRAND_STATUS_SUCCESS && is_first_wait(waits[0]);
}

static int draws_columns(rocrand_generator generator) {
    const float scales[] = {1, 10, 100};
    float waits[1000][3];
    const size_t shape[] = {1000, 3};
    const crossrand_argument arguments[] = {
        crossrand_real(2.5), crossrand_array(scales, CROSSRAND_FLOAT, 1, &shape[1], NULL)};
    rocrand_status status =
        crossrand_draw(generator, CROSSRAND_GAMMA, waits, CROSSRAND_FLOAT, 2, shape, arguments, 2);
    if (status != ROCRAND_STATUS_SUCCESS) return 0;

    /* A column's sum, over its scale, has the mean 2500 and the standard deviation 50. */
    for (int column = 0; column < 3; ++column) {
        float sum = 0;
        for (int row = 0; row < 1000; ++row) sum += waits[row][column] / scales[column];
        if (sum < 2250 || sum > 2750) return 0;
    }
    return 1;
}

static int draws_waits(void) {
    rocrand_generator generator = NULL;
    rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10);
    const int holds = !rocrand_set_seed(generator, 42) && draws_by_name(generator) &&
                      !rocrand_set_seed(generator, 42) && draws_by_number(generator) &&
                      draws_columns(generator);
    rocrand_destroy_generator(generator);
    return holds;
}

int main(void) {
    rocrand_generator generator = NULL;
    unsigned words[4] = {0};
    if (rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10) ||
        rocrand_set_seed(generator, 0) || rocrand_generate(generator, words, 4)) {
        fprintf(stderr, "%s\n", crossrand_last_error());
    }
    rocrand_destroy_generator(generator);

    /* Random123's known answer for a key and a counter of 0. */
    const unsigned published[4] = {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8};
    return memcmp(words, published, sizeof words) != 0 || !draws_waits();
}
