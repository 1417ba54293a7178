// The two interfaces for kernels of release 0.1.0, run on the host.
#include <rocrand_kernel.h>

#include <crossrand/crossrand.hpp>
#include <crossrand/distribution/law.hpp>

#include "digest.h"

namespace {

template <class Draw>
void show(const char* name, Draw draw) {
    decltype(draw()) values[33];
    for (auto& value : values) value = draw();
    print_digest(name, values, sizeof values);
}

/// A user's own distribution, on the base that the library's have.
struct low_byte : crossrand::law<low_byte, unsigned> {
    template <class Format>
    static constexpr int words = Format::width;
    template <class Format>
    static constexpr int values = 1;

    template <class Format, class Word>
    crossrand::array<Word, 1> map(const Word* given) const {
        return {given[0] & 0xffU};
    }
};

template <class Law>
void show_law(const char* name, const Law& law) {
    crossrand::philox4x32_10 rng(42, 3, 5);
    unsigned long long index = 0;
    printf("%d ", law.fault() == nullptr);
    show(name, [&] { return law(rng); });
    show(name, [&] { return law.at(rng, index += 3); });
}

void show_laws() {
    using namespace crossrand;
    show_law("own", low_byte());
    show_law("bits", bits<unsigned>());
    show_law("uniform", uniform<double>());
    show_law("normal", normal<float>(0.1F, 2));
    show_law("lognormal", lognormal<double>(0.1, 2));
    show_law("poisson", poisson(30));
    show_law("integer", integer<int>(-5, 9));
    show_law("interval", interval<float>(-1, 3));
    show_law("bernoulli", bernoulli(0.3));
    show_law("packed_bernoulli", packed_bernoulli(0.3));
    show_law("exponential", exponential<float>(0.7F));
    show_law("gamma", crossrand::gamma<double>(2.1, 3));
    show_law("chi_squared", chi_squared<float>(4.1F));
    show_law("beta", beta<float>(2.1F, 5));
    show_law("student_t", student_t<float>(4.1F));
    show_law("cauchy", cauchy<double>(0.1, 2));
    show_law("weibull", weibull<float>(1.7F, 2));
    show_law("truncated_normal", truncated_normal<double>(0.1, 2, -1, 3));
    show_law("binomial", binomial(100, 0.3));
    show_law("geometric", geometric<unsigned>(0.1));
    printf("%d\n", crossrand::gamma<float>(-1, 1).fault() == nullptr);
}

template <class Engine>
void show_engine(const char* name) {
    Engine rng(42, 3, 5);
    rng.discard(1001);
    rng.discard_subsequences(2);
    show(name, [&] { return rng(); });
    show(name, [&] { return crossrand::normal<float>().group(rng); });
}

template <class State>
void show_state(const char* name) {
    State state;
    rocrand_init(42, 3, 5, &state);
    skipahead(1001, &state);
    skipahead_subsequence(2, &state);
    printf("%zu ", sizeof state);
    show(name, [&] { return rocrand(&state); });
    show(name, [&] { return rocrand_uniform(&state); });
    show(name, [&] { return rocrand_normal(&state); });
    show(name, [&] { return rocrand_normal_double2(&state); });
    show(name, [&] { return rocrand_log_normal(&state, 0.1F, 2); });
}

}  // namespace

int main() {
    show_laws();
    show_engine<crossrand::xorwow>("xorwow");
    show_engine<crossrand::mrg32k3a>("mrg32k3a");
    show_engine<crossrand::pcg64dxsm>("pcg64dxsm");
    show_state<rocrand_state_philox4x32_10>("philox4x32_10");
    show_state<rocrand_state_xorwow>("xorwow");
    show_state<rocrand_state_mrg31k3p>("mrg31k3p");

    rocrand_state_philox4x32_10 state;
    rocrand_init(42, 3, 5, &state);
    show("uniform4", [&] { return rocrand_uniform4(&state); });
    show("poisson", [&] { return rocrand_poisson(&state, 30); });
}
