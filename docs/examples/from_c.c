/* The manual's example of rocrand.h. */
#include <rocrand.h>
#include <stdio.h>
#include <string.h>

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
    return memcmp(words, published, sizeof words) != 0;
}
