/* rocrand.h as plain C, before or after the GPU runtime's own header. */
#ifdef RUNTIME_LAST
#include <rocrand/rocrand.h>
#endif

#if defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_runtime_api.h>
#elif !defined(CROSSRAND_NO_CUDA_HEADERS)
#include <cuda_runtime_api.h>
#endif

#include <rocrand.h>

int main(void) {
    rocrand_generator generator = NULL;
    unsigned word = 0;
    const half two = {0x4000};
    const half zero = {0};
    half value = zero;
    const int failed = rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_DEFAULT) ||
                       rocrand_generate(generator, &word, 1) ||
                       rocrand_generate_normal_half(generator, &value, 1, two, zero) ||
                       rocrand_destroy_generator(generator);
    return failed || word != 1658062815 || value.bits != two.bits;
}
