// A program written for cuRAND, with nothing of crossrand's in it. It prints what it draws, as far
// as that is to equal cuRAND's, and curand_program.txt is what it printed with cuRAND 13.0 on an
// H200.
#include <cuda_runtime.h>
#include <curand.h>
#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>
#include <vector>

#if defined(__CUDACC__) || defined(__HIP__)
#define LAUNCH(kernel, blocks, threads, stream, ...) \
    kernel<<<blocks, threads, 0, stream>>>(__VA_ARGS__)
#else
#define LAUNCH(kernel, blocks, threads, stream, ...) \
    hipLaunchKernelGGL(kernel, blocks, threads, 0, stream, __VA_ARGS__)
#endif

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): a state's constructor is constexpr.
__device__ curandState states[64];
__constant__ unsigned vectors[32];

namespace {

void require(bool holds, int line) {
    if (holds) return;
    std::fprintf(stderr, "FAILED at line %d\n", line);
    std::exit(1);
}
#define CHECK(call) require((call) == 0, __LINE__)

void print_fills(curandRngType_t type, curandOrdering_t order, cudaStream_t stream) {
    constexpr size_t count = 300000;
    const bool is_quasi = order == CURAND_ORDERING_QUASI_DEFAULT;
    curandGenerator_t generator = nullptr;
    CHECK(curandCreateGenerator(&generator, type));
    CHECK(curandSetStream(generator, stream));
    CHECK(curandSetGeneratorOrdering(generator, order));
    CHECK(is_quasi ? curandSetQuasiRandomGeneratorDimensions(generator, 3)
                   : curandGenerateSeeds(generator));
    std::printf("engine %d, ordering %d: seed %d,", type, order,
                curandSetPseudoRandomGeneratorSeed(generator, 1234));
    CHECK(curandSetGeneratorOffset(generator, 77));

    void* memory = nullptr;
    CHECK(cudaMalloc(&memory, count * sizeof(double)));
    const auto last = [&](auto* values) {
        auto value = std::remove_pointer_t<decltype(values)>();
        CHECK(cudaMemcpyAsync(&value, values + count - 1, sizeof value, cudaMemcpyDeviceToHost,
                              stream));
        CHECK(cudaStreamSynchronize(stream));
        return value;
    };
    auto* const floats = static_cast<float*>(memory);
    auto* const doubles = static_cast<double*>(memory);
    if (type == CURAND_RNG_QUASI_SOBOL64) {
        CHECK(curandGenerateLongLong(generator, static_cast<unsigned long long*>(memory), count));
    } else {
        CHECK(curandGenerate(generator, static_cast<unsigned*>(memory), count));
    }
    std::printf(" %08x", last(static_cast<unsigned*>(memory)));
    CHECK(curandGenerateUniform(generator, floats, count));
    std::printf(" %a", last(floats));
    CHECK(curandGenerateUniformDouble(generator, doubles, count));
    std::printf(" %.9f", last(doubles));
    CHECK(curandGenerateNormal(generator, floats, count, 1, 2));
    std::printf(" %.3f", last(floats));
    CHECK(curandGenerateLogNormalDouble(generator, doubles, count, 0, 0.5));
    std::printf(" %.6f\n", last(doubles));
    CHECK(cudaFree(memory));
    CHECK(curandDestroyGenerator(generator));
}

__global__ void start_states(unsigned long long seed) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    curand_init(seed, i, 5, &states[i]);
}

__global__ void count_hits(unsigned long long* hits) {
    curandState* const state = &states[blockIdx.x * blockDim.x + threadIdx.x];
    for (int point = 0; point < 20000; ++point) {
        const double x = curand_uniform(state), y = curand_uniform(state);
        if (x * x + y * y <= 1) atomicAdd(hits, 1ULL);
    }
}

__global__ void draw_each_kind(double* values) {
    curandStatePhilox4_32_10_t philox;
    curand_init(7, 8, 9, &philox);
    skipahead(3ULL, &philox);
    *values++ = curand4(&philox).w;
    *values++ = curand_uniform4(&philox).z;
    *values++ = curand_uniform_double(&philox);
    *values++ = curand_uniform2_double(&philox).y;
    *values++ = curand_normal4(&philox).y;
    *values++ = curand_log_normal2(&philox, 0, 0.5F).x;
    curandStateMRG32k3a_t mrg;
    curand_init(7, 8, 9, &mrg);
    skipahead_sequence(2, &mrg);
    skipahead_subsequence(3, &mrg);
    *values++ = curand(&mrg);
    *values++ = curand_normal_double(&mrg);
    curandStateSobol32_t sobol;
    curand_init(vectors, 1000, &sobol);
    *values++ = curand(&sobol);
    *values++ = curand_uniform(&sobol);
    *values++ = curand_normal(&sobol);
    curandStateScrambledSobol32_t shifted;
    curand_init(vectors, 0x12345678U, 1000, &shifted);
    *values++ = curand(&shifted);
}

void print_kernels(cudaStream_t stream) {
    cudaEvent_t start = nullptr, stop = nullptr;
    CHECK(cudaEventCreate(&start));
    CHECK(cudaEventCreateWithFlags(&stop, cudaEventBlockingSync));
    unsigned long long* hits = nullptr;
    CHECK(cudaMallocManaged(&hits, sizeof *hits));
    CHECK(cudaMemsetAsync(hits, 0, sizeof *hits, stream));
    CHECK(cudaEventRecord(start, stream));
    LAUNCH(start_states, 8, 8, stream, 1234);
    for (int launch = 0; launch < 3; ++launch) LAUNCH(count_hits, 16, 4, stream, hits);
    CHECK(cudaEventRecord(stop, stream));
    CHECK(cudaEventSynchronize(stop));
    float milliseconds = 0;
    CHECK(cudaEventElapsedTime(&milliseconds, start, stop));
    require(milliseconds > 0, __LINE__);
    std::printf("%llu hits\n", *hits);

    curandDirectionVectors32_t* all = nullptr;
    CHECK(curandGetDirectionVectors32(&all, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    CHECK(cudaMemcpyToSymbol(vectors, all[19999], sizeof vectors));
    CHECK(cudaDeviceSynchronize());
    constexpr int kinds = 12;
    double* pinned = nullptr;
    CHECK(cudaMallocHost(&pinned, kinds * sizeof *pinned));
    LAUNCH(draw_each_kind, 1, 1, stream, pinned);
    CHECK(cudaStreamSynchronize(stream));
    for (int i = 0; i < kinds; ++i) std::printf("%.4f\n", pinned[i]);
    CHECK(cudaFreeHost(pinned));
    CHECK(cudaFree(hits));
    CHECK(cudaEventDestroy(start));
    CHECK(cudaEventDestroy(stop));
}

}  // namespace

int main() {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        std::puts("SKIPPED: there is no GPU");
        return 0;
    }
    cudaDeviceProp properties;
    CHECK(cudaGetDeviceProperties(&properties, 0));
    require(properties.major > 1 && properties.multiProcessorCount > 0, __LINE__);
    cudaStream_t stream = nullptr;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

    for (const auto type :
         {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_PHILOX4_32_10}) {
        for (const auto order : {CURAND_ORDERING_PSEUDO_BEST, CURAND_ORDERING_PSEUDO_DEFAULT,
                                 CURAND_ORDERING_PSEUDO_LEGACY})
            print_fills(type, order, stream);
    }
    for (const auto type : {CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64})
        print_fills(type, CURAND_ORDERING_QUASI_DEFAULT, stream);
    print_kernels(stream);

    curandGenerator_t host = nullptr;
    std::printf("an unknown engine: %d\n",
                curandCreateGeneratorHost(&host, static_cast<curandRngType_t>(110)));
    CHECK(curandCreateGeneratorHost(&host, CURAND_RNG_PSEUDO_MRG32K3A));
    std::vector<unsigned> words(5);
    CHECK(curandGenerate(host, words.data(), words.size()));
    std::printf("with no seed: %08x\n", words.back());
    std::printf("a quasi-random ordering: %d\n",
                curandSetGeneratorOrdering(host, CURAND_ORDERING_QUASI_DEFAULT));
    std::printf("dimensions: %d\n", curandSetQuasiRandomGeneratorDimensions(host, 2));
    std::printf("no generator: %d\n", curandGenerate(nullptr, words.data(), 1));
    CHECK(curandDestroyGenerator(host));
    CHECK(cudaStreamDestroy(stream));
    CHECK(cudaDeviceReset());
}
