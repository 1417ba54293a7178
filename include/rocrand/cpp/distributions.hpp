/// @file
/// rocRAND's five distributions, and what all the others share with them.
///
/// Each distribution is called as `distribution(engine, output, size)`, where `output` is memory of
/// the engine's back end. Parameters are checked at that call.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "engines.hpp"

namespace rocrand_cpp {

namespace detail {

// Each distribution asserts its type in its constructor. If the class itself did, Clang would add
// an error for every use of it.

/// For a C function of one type. After a failed assertion, it adds no second error.
template <class Wanted>
Wanted* as(void* output) {
    return static_cast<Wanted*>(output);
}

/// The place of a type in each run of three in `crossrand_distribution`, and its C functions. These
/// two stand in for a wrong type, so that a distribution's assertion is the only error.
template <class T>
struct integer_output {
    static constexpr int rank = 0;
    static rocrand_status (*bits())(rocrand_generator, T*, size_t);
};
template <class T>
struct real_output {
    static constexpr int rank = 0;
    using scaled = rocrand_status (*)(rocrand_generator, T*, size_t, T, T);
    static rocrand_status (*uniform())(rocrand_generator, T*, size_t);
    static scaled normal();
    static scaled lognormal();
};

// clang-format off
#define CROSSRAND_INTEGER_OUTPUT(type, place, function)                                     \
    template <> struct integer_output<type> {                                               \
        static constexpr int rank = (place);                                                \
        static constexpr decltype(&(function)) bits() { return function; }                  \
    };
#define CROSSRAND_REAL_OUTPUT(type, place, suffix, finest_step, largest)                    \
    template <> struct real_output<type> {                                                  \
        static constexpr int rank = place;                                                  \
        using scaled = rocrand_status (*)(rocrand_generator, type*, size_t, type, type);    \
        static constexpr decltype(&rocrand_generate_uniform##suffix) uniform() {            \
            return rocrand_generate_uniform##suffix;                                        \
        }                                                                                   \
        static constexpr scaled normal() { return rocrand_generate_normal##suffix; }        \
        static constexpr scaled lognormal() { return rocrand_generate_log_normal##suffix; } \
        static constexpr decltype(largest) step() { return finest_step; }                   \
        static constexpr decltype(largest) max() { return largest; }                        \
    };
// clang-format on
CROSSRAND_INTEGER_OUTPUT(unsigned char, 0, rocrand_generate_char)
CROSSRAND_INTEGER_OUTPUT(unsigned short, 1, rocrand_generate_short)
CROSSRAND_INTEGER_OUTPUT(unsigned int, 2, rocrand_generate)
CROSSRAND_INTEGER_OUTPUT(unsigned long long, CROSSRAND_BITS_64 - CROSSRAND_BITS_8,
                         rocrand_generate_long_long)
CROSSRAND_REAL_OUTPUT(half, 0, _half, 1.0F / (1ULL << 16), 65504.0F)
CROSSRAND_REAL_OUTPUT(float, 1, , 1.0F / (1ULL << 32), std::numeric_limits<float>::max())
CROSSRAND_REAL_OUTPUT(double, 2, _double, 1.0 / (1ULL << 53), std::numeric_limits<double>::max())
#undef CROSSRAND_INTEGER_OUTPUT
#undef CROSSRAND_REAL_OUTPUT

template <>
struct real_output<bfloat16> {
    static constexpr int rank = CROSSRAND_UNIFORM_BFLOAT16 - CROSSRAND_UNIFORM_HALF;
    using scaled = decltype(&crossrand_generate_normal_bfloat16);
    static constexpr decltype(&crossrand_generate_uniform_bfloat16) uniform() {
        return crossrand_generate_uniform_bfloat16;
    }
    static constexpr scaled normal() { return crossrand_generate_normal_bfloat16; }
    static constexpr scaled lognormal() { return crossrand_generate_log_normal_bfloat16; }
    static constexpr float step() { return real_output<float>::step(); }
    static constexpr float max() { return 3.38953139e38F; }
};

/// What every distribution has.
template <class Result, class Parameters, int Kind>
class distribution {
public:
    using result_type = Result;
    using param_type = Parameters;

    static constexpr crossrand_distribution kind() {
        return static_cast<crossrand_distribution>(Kind);
    }
    static void reset() {}
    param_type param() const { return parameters_; }
    void param(const param_type& parameters) { parameters_ = parameters; }

    friend bool operator==(const distribution& a, const distribution& b) {
        return a.parameters_ == b.parameters_;
    }
    friend bool operator!=(const distribution& a, const distribution& b) { return !(a == b); }

private:
    param_type parameters_;
};

/// One whose `param_type` is an array. `Number` is the distribution whose stream it follows.
template <class T, int Number, size_t Count, class Parameter = double>
using plain_distribution = distribution<T, std::array<Parameter, Count>, Number + type_of<T>()>;

template <class T>
void draw_values(any_engine& engine, crossrand_distribution number, T* output, size_t size,
                 std::initializer_list<crossrand_argument> numbers) {
    check(crossrand_draw(engine.handle(), number, output, type_of<T>(), 1, &size, numbers.begin(),
                         numbers.size()));
}

template <class Distribution, class Real, int Count>
class parameters {
public:
    using distribution_type = Distribution;

    friend bool operator==(const parameters& a, const parameters& b) {
        return a.values_ == b.values_;
    }
    friend bool operator!=(const parameters& a, const parameters& b) { return !(a == b); }

protected:
    // Kept as doubles, since a vendor's half may have no comparison on the host.
    template <class... Values>
    explicit parameters(Values... values) : values_{{static_cast<wide>(values)...}} {}
    Real get(size_t index) const { return static_cast<wide>(values_[index]); }

private:
    using wide = typename std::conditional<sizeof(Real) == 8, double, float>::type;
    std::array<double, Count> values_;
};

template <class Distribution>
struct no_parameters : parameters<Distribution, float, 0> {};

template <class Distribution, class Real>
struct normal_parameters : parameters<Distribution, Real, 2> {
    normal_parameters(Real mean = 0.0F, Real stddev = 1.0F)
        : parameters<Distribution, Real, 2>(mean, stddev) {}
    Real mean() const { return this->get(0); }
    Real stddev() const { return this->get(1); }
};

template <class Distribution, class Real>
struct lognormal_parameters : parameters<Distribution, Real, 2> {
    lognormal_parameters(Real m = 0.0F, Real s = 1.0F) : parameters<Distribution, Real, 2>(m, s) {}
    Real m() const { return this->get(0); }
    Real s() const { return this->get(1); }
};

template <class Distribution>
struct poisson_parameters : parameters<Distribution, double, 1> {
    poisson_parameters(double mean = 1.0) : parameters<Distribution, double, 1>(mean) {}
    double mean() const { return this->get(0); }
};

}  // namespace detail

/// Uniform over all of unsigned char, short, int or, from an engine with 64-bit words, long long.
template <class IntType = unsigned int>
class uniform_int_distribution
    : public detail::distribution<IntType, detail::no_parameters<uniform_int_distribution<IntType>>,
                                  CROSSRAND_BITS_8 + detail::integer_output<IntType>::rank> {
public:
    uniform_int_distribution() {
        static_assert(detail::is_one_of<IntType, unsigned char, unsigned short, unsigned int,
                                        unsigned long long>(),
                      "uniform_int_distribution takes unsigned char, short, int or long long; for "
                      "other integers use integer_distribution");
    }
    template <class Low, class High>
    uniform_int_distribution(Low, High) {
        static_assert(sizeof(Low) == 0,
                      "uniform_int_distribution has no range; use integer_distribution(a, b)");
    }

    static constexpr IntType min() { return 0; }
    static constexpr IntType max() { return std::numeric_limits<IntType>::max(); }

    void operator()(any_engine& engine, IntType* output, size_t size) const {
        check(detail::integer_output<IntType>::bits()(engine.handle(), output, size));
    }
};

/// Uniform on (0, 1], in half, bfloat16, float or double.
template <class RealType = float>
class uniform_real_distribution
    : public detail::distribution<RealType,
                                  detail::no_parameters<uniform_real_distribution<RealType>>,
                                  CROSSRAND_UNIFORM_HALF + detail::real_output<RealType>::rank> {
public:
    uniform_real_distribution() {
        static_assert(detail::is_real<RealType>(),
                      "uniform_real_distribution takes half, bfloat16, float or double");
    }
    template <class Low, class High>
    uniform_real_distribution(Low, High) {
        static_assert(sizeof(Low) == 0,
                      "uniform_real_distribution has no range; use interval_distribution(a, b)");
    }

    static constexpr RealType min() { return detail::real_output<RealType>::step(); }
    static constexpr RealType max() { return 1.0F; }

    void operator()(any_engine& engine, RealType* output, size_t size) const {
        check(detail::real_output<RealType>::uniform()(engine.handle(), output, size));
    }
};

/// In half, bfloat16, float or double. Both parameters must be finite, and stddev not negative.
template <class RealType = float>
class normal_distribution
    : public detail::distribution<
          RealType, detail::normal_parameters<normal_distribution<RealType>, RealType>,
          CROSSRAND_NORMAL_HALF + detail::real_output<RealType>::rank> {
public:
    normal_distribution(RealType mean = 0.0F, RealType stddev = 1.0F) {
        static_assert(detail::is_real<RealType>(),
                      "normal_distribution takes half, bfloat16, float or double");
        this->param({mean, stddev});
    }
    explicit normal_distribution(
        const detail::normal_parameters<normal_distribution, RealType>& parameters)
        : normal_distribution(parameters.mean(), parameters.stddev()) {}

    RealType mean() const { return this->param().mean(); }
    RealType stddev() const { return this->param().stddev(); }
    static constexpr RealType min() { return -detail::real_output<RealType>::max(); }
    static constexpr RealType max() { return detail::real_output<RealType>::max(); }

    void operator()(any_engine& engine, RealType* output, size_t size) const {
        check(detail::real_output<RealType>::normal()(engine.handle(), output, size, mean(),
                                                      stddev()));
    }
};

/// exp(m + s * z) for a standard normal z.
template <class RealType = float>
class lognormal_distribution
    : public detail::distribution<
          RealType, detail::lognormal_parameters<lognormal_distribution<RealType>, RealType>,
          CROSSRAND_LOG_NORMAL_HALF + detail::real_output<RealType>::rank> {
public:
    lognormal_distribution(RealType m = 0.0F, RealType s = 1.0F) {
        static_assert(detail::is_real<RealType>(),
                      "lognormal_distribution takes half, bfloat16, float or double");
        this->param({m, s});
    }
    explicit lognormal_distribution(
        const detail::lognormal_parameters<lognormal_distribution, RealType>& parameters)
        : lognormal_distribution(parameters.m(), parameters.s()) {}

    RealType m() const { return this->param().m(); }
    RealType s() const { return this->param().s(); }
    static constexpr RealType min() { return 0.0F; }
    static constexpr RealType max() { return detail::real_output<RealType>::max(); }

    void operator()(any_engine& engine, RealType* output, size_t size) const {
        check(detail::real_output<RealType>::lognormal()(engine.handle(), output, size, m(), s()));
    }
};

/// The Poisson distribution, for 0 < mean <= 1e9.
template <class IntType = unsigned int>
class poisson_distribution
    : public detail::distribution<
          IntType, detail::poisson_parameters<poisson_distribution<IntType>>, CROSSRAND_POISSON> {
public:
    poisson_distribution(double mean = 1.0) {
        static_assert(std::is_same<IntType, unsigned int>::value,
                      "poisson_distribution takes unsigned int");
        this->param(mean);
    }
    explicit poisson_distribution(
        const detail::poisson_parameters<poisson_distribution>& parameters)
        : poisson_distribution(parameters.mean()) {}

    double mean() const { return this->param().mean(); }
    static constexpr IntType min() { return 0; }
    static constexpr IntType max() { return std::numeric_limits<IntType>::max(); }

    void operator()(any_engine& engine, IntType* output, size_t size) const {
        check(rocrand_generate_poisson(engine.handle(), detail::as<unsigned int>(output), size,
                                       mean()));
    }
};

}  // namespace rocrand_cpp
