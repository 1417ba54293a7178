// Prints a checksum for each header-only distribution. It does no real arithmetic of its own, so
// that any difference under fast-math is the library's.
#include <rocrand_kernel.h>

#include <crossrand/crossrand.hpp>
#include <cstdio>
#include <initializer_list>

namespace {
using namespace crossrand;

constexpr int draws = 4000;

/// A number that the compiler cannot fold.
template <class Number>
Number given(Number number) {
    const volatile Number kept = number;
    return kept;
}

template <class Engine, class Draw>
CROSSRAND_FUNCTION uint64 checksum(const Draw& draw) {
    Engine engine(1, 0, 0);
    uint64 sum = 0;
    for (int i = 0; i < draws; ++i) {
        const auto value = draw(engine);
        for (const uint8 byte : leading_bytes<array<uint8, sizeof value>>(value).elements)
            sum = sum * 1099511628211 + byte;
    }
    return sum;
}

#if defined(__CUDACC__)
__managed__ uint64 kernel_sum;

template <class Engine, class Draw>
__global__ void in_kernel(Draw draw) {
    kernel_sum = checksum<Engine>(draw);
}
#endif

/// Under nvcc, the values are drawn in a kernel.
template <class Engine = philox4x32_10, class Draw>
void print(const char* name, const Draw& draw) {
#if defined(__CUDACC__)
    in_kernel<Engine><<<1, 1>>>(draw);
    const uint64 sum = cudaDeviceSynchronize() == cudaSuccess ? kernel_sum : 0;
#else
    const uint64 sum = checksum<Engine>(draw);
#endif
    std::printf("%s in %zu bytes: %llx\n", name, sizeof(typename Draw::result_type), sum);
}

struct rocrand_lognormal {
    using result_type = float;
    float mean;
    float stddev;

    template <class State>
    CROSSRAND_FUNCTION float operator()(State& state) const {
        return rocrand_log_normal(&state, mean, stddev);
    }
};

template <class Real>
void print_reals() {
    const auto x = [](double number) { return given(static_cast<Real>(number)); };
    using layout = math::ieee<Real>;
    const auto infinity = leading_bytes<Real>(given(layout::sign_bit - layout::exponent_unit));
    const auto nan = leading_bytes<Real>(given(layout::sign_bit - 1));
    print("normal", normal<Real>(x(0.1), x(3)));
    print<mrg32k3a>("normal of residues", normal<Real>(x(0.1), x(3)));
    print("lognormal", lognormal<Real>(x(0.1), x(3)));
    print("subnormal lognormal", lognormal<Real>(x(sizeof(Real) == 4 ? -90 : -720), x(9)));
    print("interval", interval<Real>(x(-0.3), x(0.7), ends::neither));
    print("exponential", exponential<Real>(x(0.7)));
    for (const double shape : {0.3, 2.7, 3e5}) {
        print("gamma", crossrand::gamma<Real>(x(shape), x(3)));
        print("beta", beta<Real>(x(shape), x(0.7)));
        print("student_t", student_t<Real>(x(shape)));
        print("weibull", weibull<Real>(x(shape), x(3)));
    }
    print("cauchy", cauchy<Real>(x(0.1), x(3)));
    for (const Real high : {x(1.3), x(9), infinity}) {
        for (const double mean : {-5.1, 1.1})
            print("truncated_normal", truncated_normal<Real>(x(mean), x(0.7), x(0.9), high));
    }
    std::printf("faults %d %d %d\n", normal<Real>(infinity, 1).fault() != nullptr,
                crossrand::gamma<Real>(nan).fault() != nullptr, poisson(nan).fault() != nullptr);
}

}  // namespace

int main() {
    print_reals<float>();
    print_reals<double>();
    print("half normal", normal<float16>(0, given(3.1F)));
    for (const double mean : {0.7, 33.3, 2e7}) {
        print("poisson", poisson(given(mean)));
        print("binomial", binomial(static_cast<uint32>(mean) * 3 + 2, given(0.31)));
    }
    print("geometric", geometric<uint64>(given(1e-16)));
    print<rocrand_state_threefry2x64_20>("rocrand_log_normal, by inversion",
                                         rocrand_lognormal{given(0.1F), given(3.0F)});
}
