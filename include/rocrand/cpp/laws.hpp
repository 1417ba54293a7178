/// @file
/// The distributions that rocRAND lacks, called as `distribution(engine, output, size)` like its
/// own. rocrand_laws.h says which types each has.
#pragma once

#include <tuple>

#include "distributions.hpp"

namespace rocrand_cpp {
namespace detail {

template <class T>
constexpr bool is_integer() {
    return std::is_integral<T>::value && sizeof(T) <= 8 && !std::is_same<T, bool>::value;
}

template <class T>
constexpr bool is_float_or_double() {
    return is_one_of<T, float, double>();
}

/// For an integer or a real. Each distribution asserts which of them it takes.
template <class T>
constexpr crossrand_type type_of() {
    return static_cast<crossrand_type>(
        std::is_integral<T>::value ? (std::is_signed<T>::value ? CROSSRAND_INT8 : CROSSRAND_UINT8) +
                                         (sizeof(T) >= 8 ? 3 : sizeof(T) / 2)
        : std::is_same<T, half>::value ? size_t{CROSSRAND_HALF}
                                       : CROSSRAND_BFLOAT16 + (sizeof(T) < 8 ? sizeof(T) / 4 : 2));
}

template <class T, int Law, size_t Count, class Parameter = double>
using law = distribution<T, std::array<Parameter, Count>, Law + type_of<T>()>;

}  // namespace detail

/// Uniform on the integers from a to b, both included.
template <class T = int>
struct integer_distribution : detail::law<T, CROSSRAND_INTEGERS, 2, T> {
    integer_distribution(T a, T b) {
        static_assert(detail::is_integer<T>(),
                      "integer_distribution takes an integer type of up to 64 bits, not bool");
        this->param({{a, b}});
    }
    T a() const { return this->param()[0]; }
    T b() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        const crossrand_type type = detail::type_of<T>();
        check(std::is_signed<T>::value
                  ? crossrand_generate_integers(engine.handle(), output, type, size, a(), b())
                  : crossrand_generate_unsigned_integers(engine.handle(), output, type, size, a(),
                                                         b()));
    }
};

/// Uniform on [a, b), or with other `ends` on (a, b] or (a, b).
template <class T = float>
struct interval_distribution
    : detail::distribution<T, std::tuple<double, double, crossrand_ends>,
                           CROSSRAND_KIND(CROSSRAND_INTERVAL, detail::type_of<T>())> {
    explicit interval_distribution(double a = 0, double b = 1,
                                   crossrand_ends ends = CROSSRAND_CLOSED_OPEN) {
        static_assert(detail::is_real<T>(),
                      "interval_distribution takes half, bfloat16, float or double");
        this->param(std::make_tuple(a, b, ends));
    }
    double a() const { return std::get<0>(this->param()); }
    double b() const { return std::get<1>(this->param()); }
    crossrand_ends ends() const { return std::get<2>(this->param()); }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_interval(engine.handle(), output, detail::type_of<T>(), size, a(),
                                          b(), ends()));
    }
};

/// Bytes of 0 or 1.
template <class T = unsigned char>
struct bernoulli_distribution : detail::law<T, CROSSRAND_BERNOULLI, 1> {
    explicit bernoulli_distribution(double p = 0.5) {
        static_assert(std::is_same<T, unsigned char>::value,
                      "bernoulli_distribution takes unsigned char");
        this->param({{p}});
    }
    double p() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_bernoulli(engine.handle(), detail::as<unsigned char>(output), size,
                                           p()));
    }
};

/// Each value is a word of 32 trials.
template <class T = unsigned int>
struct packed_bernoulli_distribution : detail::law<T, CROSSRAND_PACKED_BERNOULLI, 1> {
    explicit packed_bernoulli_distribution(double p = 0.5) {
        static_assert(std::is_same<T, unsigned int>::value,
                      "packed_bernoulli_distribution takes unsigned int");
        this->param({{p}});
    }
    double p() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_packed_bernoulli(engine.handle(), detail::as<unsigned int>(output),
                                                  size, p()));
    }
};

/// The mean is 1 / lambda.
template <class T = float>
struct exponential_distribution : detail::law<T, CROSSRAND_EXPONENTIAL, 1> {
    explicit exponential_distribution(double lambda = 1) {
        static_assert(detail::is_float_or_double<T>(),
                      "exponential_distribution takes float or double");
        this->param({{lambda}});
    }
    double lambda() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_exponential(engine.handle(), output, detail::type_of<T>(), size,
                                             lambda()));
    }
};

/// The shape is alpha, and the scale beta, as in `<random>`.
template <class T = float>
struct gamma_distribution : detail::law<T, CROSSRAND_GAMMA, 2> {
    explicit gamma_distribution(double alpha = 1, double beta = 1) {
        static_assert(detail::is_float_or_double<T>(), "gamma_distribution takes float or double");
        this->param({{alpha, beta}});
    }
    double alpha() const { return this->param()[0]; }
    double beta() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_gamma(engine.handle(), output, detail::type_of<T>(), size, alpha(),
                                       beta()));
    }
};

/// With n degrees of freedom.
template <class T = float>
struct chi_squared_distribution : detail::law<T, CROSSRAND_GAMMA, 1> {
    explicit chi_squared_distribution(double n = 1) {
        static_assert(detail::is_float_or_double<T>(),
                      "chi_squared_distribution takes float or double");
        this->param({{n}});
    }
    double n() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_chi_squared(engine.handle(), output, detail::type_of<T>(), size,
                                             n()));
    }
};

/// The mean is a / (a + b).
template <class T = float>
struct beta_distribution : detail::law<T, CROSSRAND_BETA, 2> {
    explicit beta_distribution(double a = 1, double b = 1) {
        static_assert(detail::is_float_or_double<T>(), "beta_distribution takes float or double");
        this->param({{a, b}});
    }
    double a() const { return this->param()[0]; }
    double b() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(
            crossrand_generate_beta(engine.handle(), output, detail::type_of<T>(), size, a(), b()));
    }
};

/// With n degrees of freedom.
template <class T = float>
struct student_t_distribution : detail::law<T, CROSSRAND_STUDENT_T, 1> {
    explicit student_t_distribution(double n = 1) {
        static_assert(detail::is_float_or_double<T>(),
                      "student_t_distribution takes float or double");
        this->param({{n}});
    }
    double n() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(
            crossrand_generate_student_t(engine.handle(), output, detail::type_of<T>(), size, n()));
    }
};

/// The location is a, and the scale b.
template <class T = float>
struct cauchy_distribution : detail::law<T, CROSSRAND_CAUCHY, 2> {
    explicit cauchy_distribution(double a = 0, double b = 1) {
        static_assert(detail::is_float_or_double<T>(), "cauchy_distribution takes float or double");
        this->param({{a, b}});
    }
    double a() const { return this->param()[0]; }
    double b() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_cauchy(engine.handle(), output, detail::type_of<T>(), size, a(),
                                        b()));
    }
};

/// The shape is a, and the scale b.
template <class T = float>
struct weibull_distribution : detail::law<T, CROSSRAND_WEIBULL, 2> {
    explicit weibull_distribution(double a = 1, double b = 1) {
        static_assert(detail::is_float_or_double<T>(),
                      "weibull_distribution takes float or double");
        this->param({{a, b}});
    }
    double a() const { return this->param()[0]; }
    double b() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_weibull(engine.handle(), output, detail::type_of<T>(), size, a(),
                                         b()));
    }
};

/// The ends are in the values' own units, and may be infinite.
template <class T = float>
struct truncated_normal_distribution : detail::law<T, CROSSRAND_TRUNCATED_NORMAL, 4> {
    explicit truncated_normal_distribution(double mean, double stddev, double low, double high) {
        static_assert(detail::is_float_or_double<T>(),
                      "truncated_normal_distribution takes float or double");
        this->param({{mean, stddev, low, high}});
    }
    double mean() const { return this->param()[0]; }
    double stddev() const { return this->param()[1]; }
    double low() const { return this->param()[2]; }
    double high() const { return this->param()[3]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_truncated_normal(engine.handle(), output, detail::type_of<T>(),
                                                  size, mean(), stddev(), low(), high()));
    }
};

/// The failures before the first success.
template <class T = unsigned int>
struct geometric_distribution : detail::law<T, CROSSRAND_GEOMETRIC, 1> {
    explicit geometric_distribution(double p = 0.5) {
        static_assert(detail::is_integer<T>() && std::is_unsigned<T>::value && sizeof(T) >= 4,
                      "geometric_distribution takes an unsigned integer of 32 or 64 bits");
        this->param({{p}});
    }
    double p() const { return this->param()[0]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(
            crossrand_generate_geometric(engine.handle(), output, detail::type_of<T>(), size, p()));
    }
};

/// The successes in t trials.
template <class T = unsigned int>
struct binomial_distribution : detail::law<T, CROSSRAND_BINOMIAL, 2> {
    explicit binomial_distribution(unsigned int t = 1, double p = 0.5) {
        static_assert(std::is_same<T, unsigned int>::value,
                      "binomial_distribution takes unsigned int");
        this->param({{static_cast<double>(t), p}});
    }
    unsigned int t() const { return static_cast<unsigned int>(this->param()[0]); }
    double p() const { return this->param()[1]; }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_binomial(engine.handle(), detail::as<unsigned int>(output), size,
                                          t(), p()));
    }
};

/// Gives i in proportion to weight i. It owns tables on one back end, which its copies share.
template <class T = unsigned int>
class discrete_distribution {
public:
    using result_type = T;

    explicit discrete_distribution(const std::vector<double>& weights)
        : discrete_distribution(backend::standard, weights) {}
    discrete_distribution(backend where, const std::vector<double>& weights) {
        static_assert(std::is_same<T, unsigned int>::value,
                      "discrete_distribution takes unsigned int");
        if (weights.empty() || weights.size() > std::numeric_limits<unsigned int>::max()) {
            throw error(ROCRAND_STATUS_OUT_OF_RANGE, "there must be 1 to 2^32 - 1 weights");
        }
        rocrand_discrete_distribution made = nullptr;
        check(crossrand_create_discrete_distribution(
            static_cast<crossrand_backend>(where), weights.data(),
            static_cast<unsigned int>(weights.size()), 0, &made));
        tables_.reset(made, rocrand_destroy_discrete_distribution);
    }

    static constexpr crossrand_distribution kind() {
        return CROSSRAND_KIND(CROSSRAND_DISCRETE, CROSSRAND_UINT32);
    }

    void operator()(any_engine& engine, T* output, size_t size) const {
        check(crossrand_generate_discrete(engine.handle(), detail::as<unsigned int>(output), size,
                                          tables_.get()));
    }

private:
    std::shared_ptr<rocrand_discrete_distribution_st> tables_;
};

namespace detail {

/// A parameter of the functions below: a number, or a pointer to one for each value.
template <class T>
struct each {
    crossrand_parameter given;

    each(double all) : given{nullptr, all} {}
    template <class Element>
    each(const Element* array) : given{array, std::numeric_limits<double>::quiet_NaN()} {
        static_assert(
            std::is_same<Element, T>::value,
            "an array of parameters must have the output's type; of trials, unsigned int");
    }
};

/// Only the output says what T is.
template <class T>
using each_of = typename std::decay<each<T>>::type;

}  // namespace detail

/// Each parameter is a number, or an array in the engine's memory with one for each value. An array
/// may be the output itself. A bad element gives NaN.
template <class T>
void normal_each(any_engine& engine, T* output, size_t size, detail::each_of<T> mean,
                 detail::each_of<T> stddev = 1) {
    static_assert(detail::is_float_or_double<T>(), "normal_each takes float or double");
    check(crossrand_generate_normal_each(engine.handle(), output, detail::type_of<T>(), size,
                                         mean.given, stddev.given));
}

/// Parameters are as for normal_each().
template <class T>
void gamma_each(any_engine& engine, T* output, size_t size, detail::each_of<T> shape,
                detail::each_of<T> scale = 1) {
    static_assert(detail::is_float_or_double<T>(), "gamma_each takes float or double");
    check(crossrand_generate_gamma_each(engine.handle(), output, detail::type_of<T>(), size,
                                        shape.given, scale.given));
}

/// `rates` is an array of float or double in the engine's memory. A bad rate gives 0.
template <class T>
void poisson_each(any_engine& engine, unsigned int* output, size_t size, const T* rates) {
    static_assert(detail::is_float_or_double<T>(), "poisson_each takes rates in float or double");
    check(crossrand_generate_poisson_each(engine.handle(), output, size, detail::type_of<T>(),
                                          detail::each<T>(rates).given));
}

/// `trials` is a number or an array, and `p` an array, in the engine's memory. A bad p gives 0.
template <class T>
void binomial_each(any_engine& engine, unsigned int* output, size_t size,
                   detail::each<unsigned int> trials, const T* p) {
    static_assert(detail::is_float_or_double<T>(),
                  "binomial_each takes probabilities in float or double");
    check(crossrand_generate_binomial_each(engine.handle(), output, size, trials.given,
                                           detail::type_of<T>(), detail::each<T>(p).given));
}

/// With one p for all the values.
inline void binomial_each(any_engine& engine, unsigned int* output, size_t size,
                          detail::each<unsigned int> trials, double p) {
    check(crossrand_generate_binomial_each(engine.handle(), output, size, trials.given,
                                           CROSSRAND_DOUBLE, {nullptr, p}));
}

/// Writes 0 to size - 1 in a random order.
template <class T>
void permutation(any_engine& engine, T* output, size_t size) {
    static_assert(detail::is_integer<T>(),
                  "permutation takes an integer type of up to 64 bits, not bool");
    check(crossrand_generate_permutation(engine.handle(), output, detail::type_of<T>(), size));
}

/// output[i] = input[permutation[i]]. Items are moved as bytes.
template <class T>
void shuffle(any_engine& engine, T* output, const T* input, size_t size) {
    static_assert(std::is_trivially_destructible<T>::value, "a shuffle moves plain values");
    check(crossrand_shuffle(engine.handle(), output, input, size, sizeof(T)));
}

/// In place. The engine keeps room for a copy until it is destroyed.
template <class T>
void shuffle(any_engine& engine, T* values, size_t size) {
    rocrand_cpp::shuffle(engine, values, values, size);
}

}  // namespace rocrand_cpp
