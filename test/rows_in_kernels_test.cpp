// Rows and maps through the header-only interface, on the host and inside kernels.
#include <crossrand/crossrand.hpp>

#include "support/rows.hpp"

namespace {
using namespace support;

template <class Real>
std::vector<Real> weights_of(const row_call<Real>& call) {
    using correlated = crossrand::multivariate_normal<Real>;
    std::vector<Real> weights(call.covariance.size());
    std::vector<double> work(correlated::work_size(call.vector.size()));
    EXPECT_STREQ(correlated::prepare(call.vector.size(), call.covariance.data(), weights.data(),
                                     work.data()),
                 nullptr);
    return weights;
}

SUITE_ON_EACH_BACKEND(RowsInKernels);

template <class Engine, class Real>
void expect_bulk_values(backend where, const char* name, size_t length, size_t rows) {
    const row_call<Real> shares = mixed_shares<Real>(length);
    const row_call<Real> steps = walk<Real>(length);
    std::vector<Real> expected(rows * length);
    Engine native(6);
    any_engine engine = seeded(where, engine_named(name), 6);
    crossrand::dirichlet<Real>(length, shares.vector.data())(native, expected.data(), rows);
    EXPECT_TRUE(same(shares(engine, rows), expected)) << name << " " << length;

    native = Engine(6);
    engine.seed(6);
    crossrand::multivariate_normal<Real>(length, steps.vector.data(), weights_of(steps).data())(
        native, expected.data(), rows);
    EXPECT_TRUE(same(steps(engine, rows), expected)) << name << " " << length;
}

TEST_P(RowsInKernels, TheHostsDrawsAreThoseOfAFill) {
    for (const size_t length : {1, 2, 7, 15, 16, 31, 32, 257}) {
        const size_t rows = length < 100 ? 301 : 3;
        expect_bulk_values<crossrand::philox4x32_10, float>(where(), "philox4x32_10", length, rows);
        expect_bulk_values<crossrand::pcg64dxsm, double>(where(), "pcg64dxsm", length, rows);
    }
    // A fill of these takes each group from another strand.
    expect_bulk_values<crossrand::xorwow, float>(where(), "xorwow", 2, 1);
    expect_bulk_values<crossrand::mrg31k3p, float>(where(), "mrg31k3p", 2, 1);
}

TEST(RowsOnTheHost, ABadCovarianceGivesNanAndOwnNormalsServe) {
    using correlated = crossrand::multivariate_normal<float>;
    const float mean[] = {10, 20};
    const float normals[] = {1, -1};
    float covariance[] = {4, 2, 2, 10};
    float weights[4];
    float point[2];
    double work[correlated::work_size(2)];
    const correlated distribution(2, mean, weights);
    EXPECT_STREQ(correlated::prepare(2, covariance, weights, work), nullptr);
    distribution.from_normals(normals, point);
    EXPECT_EQ(point[0], 12);
    EXPECT_EQ(point[1], 18);

    covariance[3] = 0.5;
    EXPECT_STRNE(correlated::prepare(2, covariance, weights, work), nullptr);
    distribution.from_normals(normals, point);
    EXPECT_TRUE(std::isnan(point[0]) && std::isnan(point[1]));
}

#if defined(__CUDACC__) || defined(__HIP__)

template <class Distribution>
__global__ void draw_kernel(Distribution distribution, unsigned words,
                            typename Distribution::result_type* rows) {
    crossrand::philox4x32_10 rng(1);
    rng.discard(threadIdx.x * words);
    distribution(rng, rows + threadIdx.x * distribution.length);
}

template <class Real>
__global__ void prepare_kernel(unsigned length, const double* covariance, Real* weights,
                               double* work) {
    crossrand::multivariate_normal<Real>::prepare(length, covariance, weights, work);
}

template <class Real>
void expect_kernels_to_equal_fills() {
    using rocrand_cpp::buffer;
    using correlated = crossrand::multivariate_normal<Real>;
    constexpr unsigned rows = 128;
    const row_call<Real> shares = mixed_shares<Real>(4);
    const buffer<Real> vector(backend::gpu, shares.vector);
    buffer<Real> output(backend::gpu, rows * 4);
    draw_kernel<<<1, rows>>>(crossrand::dirichlet<Real>(4, vector.data()), 4, output.data());
    any_engine engine = philox(backend::cpu);
    EXPECT_TRUE(same(output.to_host(), shares(engine, rows)));

    const row_call<Real> singular{shares.vector,
                                  {5, 10, 1, 0, 10, 20, 2, 0, 1, 2, 10, 3, 0, 0, 3, 7}};
    const buffer<double> covariance(backend::gpu, singular.covariance);
    buffer<Real> weights(backend::gpu, 16);
    buffer<double> work(backend::gpu, correlated::work_size(4));
    prepare_kernel<<<1, 1>>>(4, covariance.data(), weights.data(), work.data());
    draw_kernel<<<1, rows>>>(correlated(4, vector.data(), weights.data()), sizeof(Real),
                             output.data());
    engine.seed(1);
    EXPECT_TRUE(same(output.to_host(), singular(engine, rows)));
}

TEST(RowsOnTheGpu, AKernelsDrawsAreThoseOfAFill) {
    SKIP_WITHOUT_GPU();
    expect_kernels_to_equal_fills<float>();
    expect_kernels_to_equal_fills<double>();
}

TEST(RowsOnTheGpu, AGraphKeepsItsOwnCovariances) {
    SKIP_WITHOUT_GPU();
    constexpr size_t length = 3;
    constexpr size_t rows = 1001;
    const row_call<float> shares = mixed_shares<float>(length);
    const row_call<float> calls[] = {{shares.vector, walk<float>(length).covariance},
                                     shares,
                                     {shares.vector, {5, 10, 1, 10, 20, 2, 1, 2, 10}}};
    const row_call<float> between{shares.vector, {9, 0, 0, 0, 9, 0, 0, 0, 9}};
    const rocrand_cpp::buffer<float> vector(backend::gpu, shares.vector);
    rocrand_cpp::buffer<float> output(backend::gpu, 3 * rows * length);
    hipStream_t stream = nullptr;
    hipGraph_t graph = nullptr;
    hipGraphExec_t replay = nullptr;
    ASSERT_EQ(hipStreamCreate(&stream), hipSuccess);
    {
        any_engine gpu = philox(backend::gpu);
        any_engine cpu = philox(backend::cpu);
        gpu.stream(stream);
        ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), hipSuccess);
        for (size_t i = 0; i < 3; ++i) {
            calls[i].fill(gpu, output.data() + i * rows * length, {rows, length},
                          crossrand_array(vector.data(), CROSSRAND_FLOAT, 1, &length, nullptr));
        }
        ASSERT_EQ(hipStreamEndCapture(stream, &graph), hipSuccess);
        ASSERT_EQ(hipGraphInstantiate(&replay, graph, nullptr, nullptr, 0), hipSuccess);
        for (int turn = 0; turn < 3; ++turn) {
            ASSERT_EQ(hipGraphLaunch(replay, stream), hipSuccess);
            for (size_t i = 0; i < 3; ++i)
                EXPECT_TRUE(
                    same(output.to_host(i * rows * length, rows * length), calls[i](cpu, rows)));
            EXPECT_TRUE(same(between(gpu, 5), between(cpu, 5)));
        }
    }
    EXPECT_EQ(hipGraphExecDestroy(replay), hipSuccess);
    EXPECT_EQ(hipGraphDestroy(graph), hipSuccess);
    EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
}

#endif

}  // namespace
