#include "laws.hpp"

#include <cstring>

namespace binding {
namespace {

/// Becomes whichever pointer a function takes.
struct any_pointer {
    void* address;

    template <class Value>
    operator Value*() const {
        return static_cast<Value*>(address);
    }
};

double real_in(uint64_t cell) {
    double value = 0;
    std::memcpy(&value, &cell, sizeof value);
    return value;
}

rocrand_status draw_bits(rocrand_generator generator, any_pointer output, crossrand_type type,
                         size_t count) {
    switch (type % CROSSRAND_INT8) {
        case CROSSRAND_UINT8:
            return rocrand_generate_char(generator, output, count);
        case CROSSRAND_UINT16:
            return rocrand_generate_short(generator, output, count);
        case CROSSRAND_UINT32:
            return rocrand_generate(generator, output, count);
        default:
            return rocrand_generate_long_long(generator, output, count);
    }
}

template <class T>
T by_real_type(crossrand_type type, T in_half, T in_bfloat16, T in_float, T in_double) {
    const T choices[] = {in_half, in_bfloat16, in_float, in_double};
    return choices[type % CROSSRAND_INT8];
}

rocrand_status call(rocrand_generator generator, law chosen, const parameters& given,
                    any_pointer out, crossrand_type type, size_t n) {
    const auto [least, most, third, fourth] = given.cells;
    const double a = real_in(least);
    const double b = real_in(most);
    const crossrand_parameter each_a{given.arrays[0], a};
    const crossrand_parameter each_b{given.arrays[1], b};
    const bool has_array = each_a.each != nullptr || each_b.each != nullptr;

    // rocRAND has a function for each type.
    const auto in_type = [&](auto in_half, auto in_bfloat16, auto in_float, auto in_double,
                             auto... values) {
        switch (type) {
            case CROSSRAND_HALF:
                return in_half(generator, out, n, half(static_cast<float>(values))...);
            case CROSSRAND_BFLOAT16:
                return in_bfloat16(generator, out, n, values...);
            case CROSSRAND_FLOAT:
                return in_float(generator, out, n, values...);
            default:
                return in_double(generator, out, n, values...);
        }
    };

    switch (chosen) {
        case law::bits:
            return draw_bits(generator, out, type, n);
        case law::integers:
            if (type < CROSSRAND_INT8) {
                return crossrand_generate_unsigned_integers(generator, out, type, n, least, most);
            }
            return crossrand_generate_integers(generator, out, type, n, static_cast<int64_t>(least),
                                               static_cast<int64_t>(most));
        case law::positive_uniform:
            return in_type(rocrand_generate_uniform_half, crossrand_generate_uniform_bfloat16,
                           rocrand_generate_uniform, rocrand_generate_uniform_double);
        case law::uniform:
            return crossrand_generate_interval(
                generator, out, type, n, a, b,
                static_cast<crossrand_ends>(static_cast<int>(real_in(third))));
        case law::normal:
            if (has_array) {
                return crossrand_generate_normal_each(generator, out, type, n, each_a, each_b);
            }
            return in_type(rocrand_generate_normal_half, crossrand_generate_normal_bfloat16,
                           rocrand_generate_normal, rocrand_generate_normal_double, a, b);
        case law::lognormal:
            return in_type(rocrand_generate_log_normal_half, crossrand_generate_log_normal_bfloat16,
                           rocrand_generate_log_normal, rocrand_generate_log_normal_double, a, b);
        case law::truncated_normal:
            return crossrand_generate_truncated_normal(generator, out, type, n, a, b,
                                                       real_in(third), real_in(fourth));
        case law::exponential:
            return crossrand_generate_exponential(generator, out, type, n, a);
        case law::gamma:
            if (has_array) {
                return crossrand_generate_gamma_each(generator, out, type, n, each_a, each_b);
            }
            return crossrand_generate_gamma(generator, out, type, n, a, b);
        case law::chisquare:
            return crossrand_generate_chi_squared(generator, out, type, n, a);
        case law::beta:
            return crossrand_generate_beta(generator, out, type, n, a, b);
        case law::student_t:
            return crossrand_generate_student_t(generator, out, type, n, a);
        case law::cauchy:
            return crossrand_generate_cauchy(generator, out, type, n, a, b);
        case law::weibull:
            return crossrand_generate_weibull(generator, out, type, n, a, b);
        case law::bernoulli:
            return crossrand_generate_bernoulli(generator, out, n, a);
        case law::packed_bernoulli:
            return crossrand_generate_packed_bernoulli(generator, out, n, a);
        case law::binomial:
            if (has_array) {
                return crossrand_generate_binomial_each(generator, out, n, each_a, given.array_type,
                                                        each_b);
            }
            return crossrand_generate_binomial(generator, out, n, static_cast<unsigned>(a), b);
        case law::geometric:
            return crossrand_generate_geometric(
                generator, out, static_cast<crossrand_type>(type % CROSSRAND_INT8), n, a);
        case law::poisson:
            return rocrand_generate_poisson(generator, out, n, a);
        case law::poisson_each:
            return crossrand_generate_poisson_each(generator, out, n, given.array_type, each_a);
        case law::discrete:
            return crossrand_generate_discrete(generator, out, n, given.table);
        case law::permutation:
            return crossrand_generate_permutation(generator, out, type, n);
    }
    throw std::invalid_argument("there is no such law");
}

}  // namespace

void draw(rocrand_generator generator, law chosen, const parameters& given, void* output,
          crossrand_type type, size_t count) {
    check(call(generator, chosen, given, {output}, type, count));
}

crossrand_distribution kind_of(law chosen, crossrand_type type) {
    const int width = type % CROSSRAND_INT8;
    switch (chosen) {
        case law::bits:
            return width == CROSSRAND_UINT64 ? CROSSRAND_BITS_64
                                             : CROSSRAND_KIND(CROSSRAND_BITS_8, width);
        case law::positive_uniform:
            return by_real_type(type, CROSSRAND_UNIFORM_HALF, CROSSRAND_UNIFORM_BFLOAT16,
                                CROSSRAND_UNIFORM_FLOAT, CROSSRAND_UNIFORM_DOUBLE);
        case law::normal:
            return by_real_type(type, CROSSRAND_NORMAL_HALF, CROSSRAND_NORMAL_BFLOAT16,
                                CROSSRAND_NORMAL_FLOAT, CROSSRAND_NORMAL_DOUBLE);
        case law::lognormal:
            return by_real_type(type, CROSSRAND_LOG_NORMAL_HALF, CROSSRAND_LOG_NORMAL_BFLOAT16,
                                CROSSRAND_LOG_NORMAL_FLOAT, CROSSRAND_LOG_NORMAL_DOUBLE);
        case law::integers:
            return CROSSRAND_KIND(CROSSRAND_INTEGERS, type);
        case law::uniform:
            return CROSSRAND_KIND(CROSSRAND_INTERVAL, type);
        case law::truncated_normal:
            return CROSSRAND_KIND(CROSSRAND_TRUNCATED_NORMAL, type);
        case law::exponential:
            return CROSSRAND_KIND(CROSSRAND_EXPONENTIAL, type);
        case law::gamma:
        case law::chisquare:
            return CROSSRAND_KIND(CROSSRAND_GAMMA, type);
        case law::beta:
            return CROSSRAND_KIND(CROSSRAND_BETA, type);
        case law::student_t:
            return CROSSRAND_KIND(CROSSRAND_STUDENT_T, type);
        case law::cauchy:
            return CROSSRAND_KIND(CROSSRAND_CAUCHY, type);
        case law::weibull:
            return CROSSRAND_KIND(CROSSRAND_WEIBULL, type);
        case law::bernoulli:
            return CROSSRAND_KIND(CROSSRAND_BERNOULLI, CROSSRAND_UINT8);
        case law::packed_bernoulli:
            return CROSSRAND_KIND(CROSSRAND_PACKED_BERNOULLI, CROSSRAND_UINT32);
        case law::binomial:
            return CROSSRAND_KIND(CROSSRAND_BINOMIAL, CROSSRAND_UINT32);
        case law::geometric:
            return CROSSRAND_KIND(CROSSRAND_GEOMETRIC, width);
        case law::poisson:
            return CROSSRAND_POISSON;
        case law::poisson_each:
            return CROSSRAND_KIND(CROSSRAND_POISSON_EACH, CROSSRAND_UINT32);
        case law::discrete:
            return CROSSRAND_KIND(CROSSRAND_DISCRETE, CROSSRAND_UINT32);
        case law::permutation:
            return CROSSRAND_PERMUTATION;
    }
    throw std::invalid_argument("there is no such law");
}

}  // namespace binding
