// rocrand.hpp of release 0.1.0, in C++11, on the GPU if there is one.
#include <cpp/laws.hpp>
#include <cstdint>
#include <rocrand.hpp>

#include "digest.h"

using namespace rocrand_cpp;

namespace {

const backend where = backend::automatic;
const size_t n = 101;

template <class T>
void show(const char* name, const buffer<T>& values) {
    print_digest(name, values.to_host().data(), values.size() * sizeof(T));
}

template <class Distribution>
void draw(any_engine& engine, const char* name, const Distribution& distribution) {
    buffer<typename Distribution::result_type> values(where, n);
    engine.discard(distribution, 7);
    distribution(engine, values.data(), n);
    constexpr crossrand_distribution kind = Distribution::kind();
    printf("%d ", static_cast<int>(kind));
    show(name, values);
}

/// `other` takes the parameters of `distribution`, and draws in its place.
template <class Distribution>
void draw(any_engine& engine, const char* name, const Distribution& distribution,
          Distribution other) {
    const typename Distribution::param_type parameters = distribution.param();
    printf("%d ", other != distribution);
    other.param(parameters);
    other.reset();
    printf("%d ", other == distribution);
    draw(engine, name, other);
}

template <class T>
void draw_reals(any_engine& engine) {
    draw(engine, "uniform", uniform_real_distribution<T>());
    draw(engine, "normal", normal_distribution<T>(0.1F, 2.0F), {});
    draw(engine, "lognormal", lognormal_distribution<T>(0.1F, 2.0F), {});
    draw(engine, "interval", interval_distribution<T>(-1, 3, CROSSRAND_OPEN_CLOSED),
         interval_distribution<T>());
}

template <class T>
void draw_wide_reals(any_engine& engine) {
    draw_reals<T>(engine);
    draw(engine, "exponential", exponential_distribution<T>(0.7), exponential_distribution<T>());
    draw(engine, "gamma", gamma_distribution<T>(2.1, 3), gamma_distribution<T>());
    draw(engine, "chi_squared", chi_squared_distribution<T>(4.1), chi_squared_distribution<T>());
    draw(engine, "beta", beta_distribution<T>(2.1, 5), beta_distribution<T>());
    draw(engine, "student_t", student_t_distribution<T>(4.1), student_t_distribution<T>());
    draw(engine, "cauchy", cauchy_distribution<T>(0.1, 2), cauchy_distribution<T>());
    draw(engine, "weibull", weibull_distribution<T>(1.7, 2), weibull_distribution<T>());
    draw(engine, "truncated_normal", truncated_normal_distribution<T>(0.1, 2, -1, 3),
         truncated_normal_distribution<T>(0, 1, 2, 3));

    buffer<T> values(where, n);
    buffer<unsigned> counts(where, n);
    interval_distribution<T>(1, 30)(engine, values.data(), n);
    poisson_each(engine, counts.data(), n, values.data());
    show("poisson_each", counts);
    gamma_each(engine, values.data(), n, values.data(), 0.1);
    show("gamma_each", values);
    normal_each(engine, values.data(), n, 0.1, values.data());
    show("normal_each", values);
    uniform_real_distribution<T>()(engine, values.data(), n);
    binomial_each(engine, counts.data(), n, counts.data(), values.data());
    binomial_each(engine, counts.data(), n, counts.data(), 0.9);
    show("binomial_each", counts);
}

void draw_integers(any_engine& engine) {
    draw(engine, "bits", uniform_int_distribution<unsigned char>());
    draw(engine, "bits", uniform_int_distribution<>());
    draw(engine, "poisson", poisson_distribution<>(7.5), {});
    draw(engine, "integer", integer_distribution<>(-5, 9), {0, 1});
    draw(engine, "integer", integer_distribution<std::uint64_t>(1, ~0ULL - 1));
    draw(engine, "bernoulli", bernoulli_distribution<>(0.3), bernoulli_distribution<>());
    draw(engine, "packed_bernoulli", packed_bernoulli_distribution<>(0.3),
         packed_bernoulli_distribution<>());
    draw(engine, "binomial", binomial_distribution<>(100, 0.3), binomial_distribution<>());
    draw(engine, "geometric", geometric_distribution<>(0.1), geometric_distribution<>());
    draw(engine, "geometric", geometric_distribution<unsigned long>(1e-12));
    draw(engine, "geometric", geometric_distribution<unsigned long long>(1e-12));
    draw(engine, "discrete", discrete_distribution<>(where, {1, 4, 2, 3, 5}));

    buffer<short> order(where, n);
    permutation(engine, order.data(), n);
    shuffle(engine, order.data(), n);
    show("permutation", order);
}

void print(std::initializer_list<double> numbers) {
    for (const double number : numbers) printf(" %g", number);
    puts("");
}

void print_getters() {
    print({exponential_distribution<>().lambda(), chi_squared_distribution<>().n(),
           student_t_distribution<>().n()});
    print({bernoulli_distribution<>().p(), packed_bernoulli_distribution<>().p(),
           geometric_distribution<>().p()});
    print({gamma_distribution<>().alpha(), gamma_distribution<>(2).alpha(),
           gamma_distribution<>(2).beta()});
    print({beta_distribution<>().a(), beta_distribution<>(2).a(), beta_distribution<>(2).b()});
    print(
        {cauchy_distribution<>().a(), cauchy_distribution<>(2).a(), cauchy_distribution<>(2).b()});
    print({weibull_distribution<>().a(), weibull_distribution<>(2).a(),
           weibull_distribution<>(2).b()});
    const truncated_normal_distribution<> truncated(1, 2, 3, 4);
    const std::array<double, 4> parameters = truncated.param();
    print({truncated.mean(), truncated.stddev(), truncated.low(), truncated.high(), parameters[3]});
    const binomial_distribution<> binomial;
    printf("%u %g %d %d\n", binomial.t(), binomial.p(), integer_distribution<>(1, 6).b(),
           static_cast<int>(interval_distribution<>().ends()));
}

}  // namespace

int main() {
    philox4x32_10 philox(where, 42);
    mrg32k3a mrg(where, 42, 5);
    for (any_engine* engine : std::vector<any_engine*>{&philox, &mrg}) {
        draw_reals<half>(*engine);
        draw_reals<bfloat16>(*engine);
        draw_wide_reals<float>(*engine);
        draw_wide_reals<double>(*engine);
        draw_integers(*engine);
    }
    any_engine restored = any_engine::restore(where, mrg.save());
    scrambled_sobol64 sobol(where, 1);
    sobol.seed(7);
    draw_reals<float>(restored);
    draw_reals<double>(sobol);
    print_getters();
    try {
        draw(philox, "refused", gamma_distribution<>(-1));
    } catch (const error& refusal) {
        printf("%d\n", static_cast<int>(refusal.error_code()));
    }
}
