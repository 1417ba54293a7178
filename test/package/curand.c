/* cuRAND's header in C. The word is cuRAND's first for the seed 0. */
#include <curand.h>

int main(void) {
    curandGenerator_t generator;
    unsigned word = 0;
    if (curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT) != CURAND_STATUS_SUCCESS)
        return 1;
    /* Its numbers are not reproduced. */
    if (curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_SEEDED) !=
        CURAND_STATUS_OUT_OF_RANGE)
        return 2;
    curandGenerate(generator, &word, 1);
    curandDestroyGenerator(generator);
    return word == 3179217846U ? 0 : 3;
}
