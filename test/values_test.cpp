// The values that words become, against the stated formulas in long double and Boost.Math.
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/poisson.hpp>
#include <cmath>

#include "support/fixture.hpp"

namespace {
using namespace support;

SUITE_ON_EACH_BACKEND(Values);

constexpr long double two_pi = 6.283185307179586476925286766559L;

/// Standard normal i of a stream of 32-bit words.
long double box_muller(const std::vector<unsigned>& w, size_t i, size_t value_bytes) {
    const size_t g = i / 2;
    const auto wide = [&](size_t j) { return ((w[j] ^ uint64_t{w[j + 1]} << 21) + 1) * 0x1p-53L; };
    const long double uniform = value_bytes == 2   ? ((w[g] & 0xffff) + 1) * 0x1p-16L
                                : value_bytes == 4 ? (static_cast<float>(w[2 * g]) + 1) * 0x1p-32F
                                                   : wide(4 * g);
    const long double turn = value_bytes == 2   ? ((w[g] >> 16) + 1) * 0x1p-16L
                             : value_bytes == 4 ? (w[2 * g + 1] + 1.0L) * 0x1p-32L
                                                : wide(4 * g + 2);
    const long double angle = two_pi * (turn - std::round(turn));
    return std::sqrt(-2 * std::log(uniform)) * (i % 2 == 0 ? std::sin(angle) : std::cos(angle));
}

void expect_normals(backend where, any_engine& engine, size_t count,
                    const std::function<long double(size_t, size_t)>& standard) {
    for (const draw& distribution : all_draws(0.5F, 1.25F)) {
        if (distribution.kind < CROSSRAND_NORMAL_HALF || distribution.kind == CROSSRAND_POISSON)
            continue;
        engine.offset(0);
        const std::vector<double> values =
            numbers(drawn(where, engine, distribution, count), distribution);
        const bool is_log = distribution.kind >= CROSSRAND_LOG_NORMAL_HALF;
        for (size_t i = 0; i < count; ++i) {
            const long double z = standard(i, distribution.value_bytes);
            const long double expected = is_log ? std::exp(0.5L + 1.25L * z) : 0.5L + 1.25L * z;
            // A few units of the working type; a half is then rounded once.
            const long double slack =
                (distribution.value_bytes == 8 ? 0x1p-51 : 0x1p-22) * (1 + 2 * std::abs(z));
            const long double rounding = distribution.value_bytes == 2
                                             ? std::max(0x1p-11 * std::abs(expected), 0x1p-25L)
                                             : 0;
            ASSERT_LE(std::abs(values[i] - expected), slack * (is_log ? expected : 1) + rounding)
                << distribution.name << " at " << i;
        }
    }
}

TEST_P(Values, NormalsFollowBoxMullerFromTheExtremeWordsOn) {
    any_engine engine = scripted(where(), extreme_words());
    const std::vector<unsigned> words = drawn_words(where(), engine, 100000);
    expect_normals(where(), engine, 50000,
                   [&](size_t i, size_t value_bytes) { return box_muller(words, i, value_bytes); });
}

TEST_P(Values, SobolNormalsInvertTheMiddleOfTheCellFromPointZeroOn) {
    rocrand_cpp::sobol32 engine(where(), 4);
    std::vector<long double> z;
    for (const unsigned word : drawn_words(where(), engine, 20000)) {
        z.push_back(quantile(boost::math::normal(), (word + 0.5) * 0x1p-32));
    }
    expect_normals(where(), engine, z.size(), [&](size_t i, size_t) { return z[i]; });
}

TEST_P(Values, Sobol64NormalsInvertTheMiddleOfTheirOwnCells) {
    rocrand_cpp::sobol64 engine(where(), 4);
    std::vector<long double> z;
    for (const auto word :
         viewed_as<uint64_t>(drawn(where(), engine, draw_named("bits64"), 20000))) {
        z.push_back(
            quantile(boost::math::normal_distribution<long double>(), (word + 0.5L) * 0x1p-64L));
    }
    expect_normals(where(), engine, z.size(), [&](size_t i, size_t) { return z[i]; });
}

TEST_P(Values, AWideWordSplitsLowPartFirstForNormals) {
    rocrand_cpp::threefry2x64 engine(where(), 3);
    const std::vector<unsigned> words = drawn_words(where(), engine, 20000);
    expect_normals(where(), engine, 10000,
                   [&](size_t i, size_t value_bytes) { return box_muller(words, i, value_bytes); });
}

TEST_P(Values, SobolIntegersAndHalvesTakeTheTopBits) {
    rocrand_cpp::sobol32 engine(where(), 2, 12345);
    const std::vector<unsigned> words = drawn_words(where(), engine, 5000);
    for (const char* name : {"bits8", "bits16", "uniform_half"}) {
        const draw distribution = draw_named(name);
        engine.offset(12345);
        const std::vector<double> values =
            numbers(drawn(where(), engine, distribution, words.size()), distribution);
        for (size_t i = 0; i < words.size(); ++i) {
            const unsigned top = words[i] >> (32 - 8 * distribution.value_bytes);
            const bool is_half = distribution.kind == CROSSRAND_UNIFORM_HALF;
            const double expected = is_half ? (top + 1) * 0x1p-16 : top;
            ASSERT_NEAR(values[i], expected, is_half ? expected * 0x1p-11 : 0) << name;
        }
    }
}

TEST_P(Values, UniformsReachOneAndNeverZero) {
    for (const auto& [name, smallest] : {std::pair("uniform_half", 0x1p-16),
                                         {"uniform_float", 0x1p-32},
                                         {"uniform_double", 0x1p-53}}) {
        any_engine engine = scripted(where(), extreme_words());
        const draw distribution = draw_named(name);
        const std::vector<double> values =
            numbers(drawn(where(), engine, distribution, 128), distribution);
        EXPECT_EQ(*std::min_element(values.begin(), values.end()), smallest);
        EXPECT_EQ(*std::max_element(values.begin(), values.end()), 1);
    }
}

TEST_P(Values, PoissonInvertsTheCdfRoundedTo32Bits) {
    std::vector<unsigned> tails;
    for (int bit = 0; bit < 32; ++bit)
        tails.insert(tails.end(), {(1U << bit) - 1, 0 - (1U << bit)});
    for (const double rate : {5e-324, 1e-9, 0.01, 1.0, 10.0, 22.5, 999.9, 1e5, 3e7, 1e9}) {
        any_engine engine = scripted(where(), tails);
        const size_t count = rate > 1e6 ? 150 : 2000;
        const std::vector<unsigned> words = drawn_words(where(), engine, count);
        engine.offset(0);
        const auto values = viewed_as<unsigned>(
            drawn(where(), engine, draw_of("", rocrand_cpp::poisson_distribution<>(rate)), count));
        const auto threshold = [&](double k) {
            return k < 0 ? 0 : std::round(cdf(boost::math::poisson(rate), k) * 0x1p32);
        };
        for (size_t i = 0; i < count; ++i) {
            ASSERT_LE(threshold(values[i] - 1.0), words[i]) << rate;
            ASSERT_LT(words[i], threshold(values[i])) << rate;
        }
    }
}

}  // namespace
