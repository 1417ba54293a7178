// The examples of qmc.md.
#include <hip/hip_runtime.h>

#include <crossrand/qmc.hpp>
#include <cstdio>
#include <rocrand.hpp>

#include "require.hpp"

constexpr size_t dates = 12;
constexpr size_t count = 4096;

__host__ __device__ double payoff_of(const double* path) {
    namespace math = crossrand::math;
    double sum = 0;
    for (size_t i = 0; i < dates; ++i)
        sum += math::exp(math::fma(0.2, path[i], 0.0025 * static_cast<double>(i + 1)));
    return math::max(math::fma(sum, 100.0 / dates, -100.0), 0) * math::exp(-0.05);
}

std::vector<double> payoffs_of(const std::vector<double>& paths) {
    std::vector<double> payoffs(paths.size() / dates);
    for (size_t i = 0; i < payoffs.size(); ++i) payoffs[i] = payoff_of(&paths[i * dates]);
    return payoffs;
}

__global__ void draw_payoffs(unsigned long long seed, const void* table, double* payoffs) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    auto rng = crossrand::sobol_sequence<>(crossrand::scramble::owen, seed).point(i);
    double path[dates];
    const crossrand::brownian<double> motion(table);
    motion(rng, path);
    payoffs[i] = payoff_of(path);
}

int main() {
    const auto where = rocrand_cpp::backend::automatic;

    const rocrand_cpp::brownian_motion<double> motion(rocrand_cpp::even_times(dates));
    const rocrand_cpp::owen_sobol32 sobol(where, motion.length(), rocrand_cpp::with_seed(1));
    rocrand_cpp::buffer<double> paths(where, count * motion.length());
    const crossrand_estimate price =
        rocrand_cpp::estimate(sobol, 32, [&](rocrand_cpp::any_engine& replicate) {
            motion(replicate, paths.data(), count);
            return payoffs_of(paths.to_host());  // a number, a std::vector or a buffer
        });
    require(std::abs(price.mean - 6.15604) < 4 * price.standard_error, "the price by quadrature");
    require(price.standard_error < 1e-3, "the error");

#if defined(__CUDACC__) || defined(__HIP__)
    if (paths.where() == rocrand_cpp::backend::cpu) return std::puts("SKIPPED: no GPU") < 0;
#endif
    const auto table = motion.table(where);
    rocrand_cpp::buffer<double> payoffs(where, count);
    hipLaunchKernelGGL(draw_payoffs, dim3(count / 256), dim3(256), 0, nullptr, 1, table.data(),
                       payoffs.data());
    auto engine = sobol.copy();
    motion(engine, paths.data(), count);
    require(payoffs.to_host() == payoffs_of(paths.to_host()), "the kernel's payoffs");
}
