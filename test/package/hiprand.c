/* Our hiprand.h as plain C, by its older name. */
#include <hiprand.h>

int main(void) {
    hiprandGenerator_t generator = NULL;
    unsigned word = 0;
    const int failed = hiprandCreateGeneratorHost(&generator, HIPRAND_RNG_PSEUDO_MT19937) ||
                       hiprandSetPseudoRandomGeneratorSeed(generator, 5489) ||
                       hiprandSetGeneratorOffset(generator, 9999) ||
                       hiprandGenerate(generator, &word, 1) || hiprandDestroyGenerator(generator);
    /* The C++ standard gives the ten thousandth word. */
    return failed || word != 4123659995;
}
