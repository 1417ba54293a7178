// A program written for hipRAND, with nothing of crossrand's in it. It is built against our hipRAND
// headers for every back end, and against Debian's over the drop-in. The expected words are rocRAND
// 3.2's for seed 0, or with CROSSRAND_CURAND_STREAMS cuRAND's.
#include <hip/hip_runtime.h>
#include <hip/hip_version.h>
#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>

#include <cstdio>
#include <cstdlib>
#include <hiprand/hiprand.hpp>
#include <vector>

namespace {

#ifdef CROSSRAND_CURAND_STREAMS
constexpr unsigned first_words[] = {3179217846, 3955638199};
#else
constexpr unsigned first_words[] = {1658062815, 2775040388};
#endif
constexpr unsigned lanes = 256;

void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "FAILED: %s\n", what);
    std::exit(1);
}

/// Thread i has subsequence i, which is also lane i of a bulk fill.
__global__ void draw(unsigned* words, float* normals) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    hiprandState_t state;
    hiprand_init(0, 0, 0, &state);
    skipahead_sequence(i, &state);
    hiprandState_t copy = state;
    words[i] = hiprand(&state);
    normals[2 * i] = hiprand_normal(&copy);
    normals[2 * i + 1] = hiprand_normal(&copy);
}

template <class T>
std::vector<T> fetched(const T* memory, size_t count) {
    std::vector<T> values(count);
    require(
        hipMemcpy(values.data(), memory, count * sizeof(T), hipMemcpyDeviceToHost) == hipSuccess,
        "copying");
    return values;
}

}  // namespace

int main() try {
    unsigned* words = nullptr;
    float* normals = nullptr;
    hiprandGenerator_t host = nullptr;
    std::vector<unsigned> expected(lanes);
    const hiprandStatus_t made = hiprandCreateGeneratorHost(&host, HIPRAND_RNG_PSEUDO_XORWOW);
    // Debian's hipRAND has no host generators.
    if (made != HIPRAND_STATUS_NOT_IMPLEMENTED) {
        require(hiprandGenerate(host, expected.data(), lanes) == HIPRAND_STATUS_SUCCESS,
                "a host draw");
        require(expected[0] == first_words[0] && expected[1] == first_words[1], "the first words");
        require(hiprandDestroyGenerator(host) == HIPRAND_STATUS_SUCCESS, "destroying");
    }
    require(hiprand_cpp::version() == ROCRAND_VERSION, "the version of the library underneath");
    if (hipMalloc(&words, lanes * sizeof *words) != hipSuccess) {
        std::puts("There is no GPU, so only the host part ran.");
        return 0;
    }
    require(hipMalloc(&normals, 2 * sizeof *normals * lanes) == hipSuccess, "allocating");

    hipLaunchKernelGGL(draw, dim3(lanes / 64), dim3(64), 0, 0, words, normals);
    const std::vector<unsigned> kernel_words = fetched(words, lanes);
    const std::vector<float> kernel_normals = fetched(normals, size_t{2} * lanes);
    require(kernel_words[0] == first_words[0] && kernel_words[1] == first_words[1],
            "a kernel's words");

    hiprand_cpp::default_random_engine engine;
    hiprand_cpp::uniform_int_distribution<> integers;
    integers(engine, words, lanes);
    require(fetched(words, lanes) == kernel_words, "bulk words");
    engine.seed(0);
    hiprand_cpp::normal_distribution<float> normal(0, 1);
    normal(engine, normals, size_t{2} * lanes);
    require(fetched(normals, size_t{2} * lanes) == kernel_normals, "bulk normals");
    try {
        hiprand_cpp::poisson_distribution<> poisson(-1.0);
        poisson(engine, words, lanes);
        require(false, "refusing a negative rate");
    } catch (const hiprand_cpp::error& refused) {
        require(refused.error_code() == HIPRAND_STATUS_OUT_OF_RANGE, "the status of a refusal");
    }
    require(hipFree(words) == hipSuccess && hipFree(normals) == hipSuccess, "freeing");
} catch (const std::exception& failure) {
    require(false, failure.what());
}
